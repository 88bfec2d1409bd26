/* A thread that runs has no registers in /proc, so one sample of perf says where it is. */
#include <errno.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include <asm/perf_regs.h>
#include <linux/perf_event.h>

#include "base/clock.h"
#include "why/stacks.h"
#include "why/threads.h"
#include "why/wait.h"

/* For one thread to get a CPU and use it for a period, and for all threads together. */
#define LONGEST_SAMPLE (250 * WEIR_MILLISECOND)
#define LONGEST_SAMPLING (400 * WEIR_MILLISECOND)
#define PERIOD WEIR_MILLISECOND

enum {
	PAGE = 4096,
	RING_SIZE = 16 * PAGE,
	STACK_SIZE = 15 * PAGE,
	STEP_MILLISECONDS = 5,
};

struct sample {
	struct perf_event_header header;
	uint64_t abi;
	uint64_t bp, sp, ip;
	uint64_t stack_size;
	uint8_t stack[STACK_SIZE];
	uint64_t copied;
};

static int open_event(pid_t tid, bool only_user)
{
	struct perf_event_attr attributes = {
		.type = PERF_TYPE_SOFTWARE,
		.size = sizeof(attributes),
		.config = PERF_COUNT_SW_TASK_CLOCK,
		.sample_period = PERIOD,
		.sample_type = PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER,
		.sample_regs_user =
			1 << PERF_REG_X86_BP | 1 << PERF_REG_X86_SP | 1 << PERF_REG_X86_IP,
		.sample_stack_user = STACK_SIZE,
		.wakeup_events = 1,
		.disabled = true,
		.exclude_kernel = only_user,
	};

	return syscall(SYS_perf_event_open, &attributes, tid, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

/* Renews the look if the thread has blocked. */
static bool has_blocked(struct weir_why_thread *thread)
{
	struct weir_why_look look;

	if (!weir_why_look_at(thread->tid, &look) || look.state == 'R' || look.is_refused)
		return false;
	thread->look = look;
	return true;
}

static void unwind_sample(struct weir_why *why, struct weir_why_thread *thread,
			  const struct sample *sample)
{
	const struct weir_snapshot head = { .registers = { [WEIR_REGISTER_BP] = sample->bp,
							   [WEIR_REGISTER_SP] = sample->sp,
							   [WEIR_REGISTER_IP] = sample->ip } };

	if (sample->header.type == PERF_RECORD_SAMPLE && sample->header.size == sizeof(*sample))
		weir_why_unwind_sample(why, thread, &head, sample->stack,
				       WEIR_MIN(sample->copied, (uint64_t)STACK_SIZE));
}

static void take_sample(struct weir_why *why, struct weir_why_thread *thread)
{
	WEIR_AUTO_CLOSE int fd = open_event(thread->tid, false);

	/* Seeing a thread inside the kernel takes more permission. */
	if (fd < 0)
		fd = open_event(thread->tid, true);
	char *ring =
		fd < 0 ? MAP_FAILED
		       : mmap(NULL, PAGE + RING_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	const struct perf_event_mmap_page *control = (const void *)ring;
	struct pollfd ready = { fd, POLLIN };
	uint64_t start = weir_now();

	if (ring == MAP_FAILED) {
		if (errno != ESRCH)
			weir_why_note(why,
				      "where threads run could not be seen: perf_event_open: %m");
		return;
	}
	/* The event switches itself off after one sample. */
	ioctl(fd, PERF_EVENT_IOC_REFRESH, 1);
	while (!poll(&ready, 1, STEP_MILLISECONDS) && !has_blocked(thread) &&
	       weir_now() - start < LONGEST_SAMPLE)
		;
	why->sampling_time += weir_now() - start;
	/* Pairs with the barrier before the kernel's store to data_head. */
	if (thread->look.state == 'R' && __atomic_load_n(&control->data_head, __ATOMIC_ACQUIRE))
		unwind_sample(why, thread, (const void *)(ring + PAGE));
	munmap(ring, PAGE + RING_SIZE);
}

struct weir_why_wait *weir_why_running(struct weir_why *why, struct weir_why_thread *thread)
{
	if (has_blocked(thread))
		return NULL;
	if (why->sampling_time >= LONGEST_SAMPLING)
		weir_why_note(why, "there was no time to see where each of the running threads is");
	else if (!thread->process->is_kernel)
		take_sample(why, thread);
	if (thread->look.state != 'R')
		return NULL;
	struct weir_why_wait *wait = weir_why_new_wait(why, WEIR_WHY_RUNNING);

	wait->verb = "is running";
	return wait;
}
