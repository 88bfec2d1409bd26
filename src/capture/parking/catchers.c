#include "capture/parking/catchers.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "base/thread.h"
#include "capture/loading/loader.h"
#include "capture/parking/catcher.h"
#include "capture/parking/helper.h"
#include "capture/process/proc.h"
#include "capture/stream/queue.h"

/* How long letting go waits for threads to get to their stops. */
#define PATIENCE WEIR_SECOND

struct weir_catchers {
	struct weir_holder holder;
	struct weir_parking_maps maps;
	struct weir_marks *marks;
	struct weir_desk *desk;
	size_t desk_size;
	pid_t helper;
	int news_fd;
	struct weir_waitlist *waitlist;
	bool has_told_refusal;
};

struct trial {
	cpu_set_t cpus; /* all that a thread of weir can get */
	int failure;
};

static void *try_being_a_catcher(void *argument)
{
	struct trial *trial = argument;

	memset(&trial->cpus, ~0, sizeof(trial->cpus));
	if (sched_setaffinity(0, sizeof(trial->cpus), &trial->cpus) ||
	    sched_getaffinity(0, sizeof(trial->cpus), &trial->cpus) ||
	    !weir_catcher_raise_priority())
		trial->failure = errno;
	return NULL;
}

static struct weir_error *find_cpus(const struct weir_target *target, cpu_set_t *cpus)
{
	struct trial trial = {};
	pthread_t thread;

	if (!weir_loader_has_capability(CAP_SYS_PTRACE))
		return weir_error_with_errno(EPERM, "catchers need CAP_SYS_PTRACE");
	int failure = weir_thread_start(&thread, try_being_a_catcher, &trial);

	if (failure)
		return weir_error_from_errno(failure, "cannot start a thread");
	pthread_join(thread, NULL);
	if (trial.failure)
		return weir_error_from_errno(
			trial.failure,
			"catchers need real-time priority: grant CAP_SYS_NICE, and a cpu.rt_runtime_us if weir's cgroup has that file");
	*cpus = trial.cpus;
	for (size_t i = 0; i < target->id_count; i++) {
		cpu_set_t both;

		if (sched_getaffinity(target->ids[i], sizeof(both), &both))
			continue;
		CPU_OR(&both, &both, cpus);
		if (!CPU_EQUAL(&both, cpus))
			return weir_error_create(
				"catchers need the CPUs of process %d: widen weir's cpuset",
				target->ids[i]);
	}
	return NULL;
}

struct weir_error *weir_catchers_check(const struct weir_target *target)
{
	cpu_set_t cpus;

	return find_cpus(target, &cpus);
}

static struct weir_error *create_maps(struct weir_catchers *catchers)
{
	struct weir_parking_maps *maps = &catchers->maps;
	WEIR_AUTO_CLOSE int bell =
		bpf_map_create(BPF_MAP_TYPE_RINGBUF, NULL, 0, 0, WEIR_BELL_SIZE, NULL);
	LIBBPF_OPTS(bpf_map_create_opts, of_bells, .inner_map_fd = bell);
	LIBBPF_OPTS(bpf_map_create_opts, mappable, .map_flags = BPF_F_MMAPABLE);

	maps->bells_fd = bpf_map_create(BPF_MAP_TYPE_ARRAY_OF_MAPS, "bells", sizeof(__u32),
					sizeof(__u32), CPU_SETSIZE, &of_bells);
	maps->marks_fd = bpf_map_create(BPF_MAP_TYPE_ARRAY, "marks", sizeof(__u32),
					sizeof(struct weir_marks), 1, &mappable);
	if (maps->bells_fd < 0 || maps->marks_fd < 0)
		return weir_error_from_errno(errno, "cannot make the catchers' BPF maps");
	return weir_kernel_map_marks(maps->marks_fd, &catchers->marks);
}

static struct weir_error *create_desk(struct weir_catchers *catchers, const cpu_set_t *cpus)
{
	size_t size = sizeof(struct weir_desk) +
		      sizeof(struct weir_catcher_tray) * CPU_COUNT(cpus) * WEIR_CATCHERS_PER_CPU;
	void *desk = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	if (desk == MAP_FAILED)
		return weir_error_no_memory();
	catchers->desk = desk;
	catchers->desk_size = size;
	catchers->desk->cpus = *cpus;
	return NULL;
}

static struct weir_error *start_helper(struct weir_catchers *catchers)
{
	int ends[2];

	weir_cleanup_close(&catchers->news_fd);
	if (pipe2(ends, O_CLOEXEC | O_NONBLOCK))
		return weir_error_from_errno(errno, "cannot start the catchers");
	WEIR_AUTO_CLOSE int writing_end = ends[1];
	pid_t pid = weir_helper_start(catchers->desk, catchers->marks, catchers->maps.bells_fd,
				      writing_end);

	catchers->news_fd = ends[0];
	if (pid < 0)
		return weir_error_from_errno(errno, "cannot start the catchers");
	catchers->helper = pid;
	return NULL;
}

static void end_helper(struct weir_catchers *catchers)
{
	if (!catchers->helper)
		return;
	kill(catchers->helper, SIGKILL);
	while (waitpid(catchers->helper, NULL, __WALL) < 0 && errno == EINTR)
		;
	catchers->helper = 0;
}

static bool is_parked(struct weir_holder *holder, const struct weir_waiter *waiter)
{
	struct weir_catchers *catchers = WEIR_CONTAINER_OF(holder, struct weir_catchers, holder);
	const struct weir_mark *mark = weir_marks_find(catchers->marks, waiter->tid);

	return mark && weir_mark_state(mark, waiter->tid) == WEIR_PARKED &&
	       mark->stopped_at == waiter->since;
}

static void kick(struct weir_holder *holder, const struct weir_waiter *waiter)
{
	struct weir_catchers *catchers = WEIR_CONTAINER_OF(holder, struct weir_catchers, holder);
	struct weir_mark *mark = weir_marks_find(catchers->marks, waiter->tid);

	if (mark && weir_mark_step(mark, waiter->tid, WEIR_KICK))
		weir_desk_order(catchers->desk, catchers->marks, mark);
}

WEIR_DEFINE_CLEANUP(struct weir_catchers, weir_catchers_destroy)

struct weir_error *weir_catchers_create(const struct weir_target *target,
					struct weir_catchers **created)
{
	cpu_set_t cpus;

	WEIR_TRY(find_cpus(target, &cpus));
	WEIR_CLEANUP(weir_catchers_destroy_at)
	struct weir_catchers *catchers = malloc(sizeof(*catchers));

	if (!catchers)
		return weir_error_no_memory();
	*catchers = (struct weir_catchers){ { is_parked, kick }, { -1, -1 }, .news_fd = -1 };
	WEIR_TRY(create_maps(catchers));
	WEIR_TRY(create_desk(catchers, &cpus));
	WEIR_TRY(start_helper(catchers));
	*created = WEIR_TAKE(catchers);
	return NULL;
}

void weir_catchers_destroy(struct weir_catchers *catchers)
{
	if (!catchers)
		return;
	end_helper(catchers);
	if (catchers->desk)
		munmap(catchers->desk, catchers->desk_size);
	if (catchers->marks)
		munmap(catchers->marks, sizeof(*catchers->marks));
	weir_cleanup_close(&catchers->news_fd);
	weir_cleanup_close(&catchers->maps.bells_fd);
	weir_cleanup_close(&catchers->maps.marks_fd);
	free(catchers);
}

struct weir_parking_maps weir_catchers_maps(const struct weir_catchers *catchers)
{
	return catchers->maps;
}

int weir_catchers_fd(const struct weir_catchers *catchers)
{
	return catchers->news_fd;
}

/* Returns false if the helper has died. */
static bool clear_news(const struct weir_catchers *catchers)
{
	char bytes[PIPE_BUF];

	return read(catchers->news_fd, bytes, sizeof(bytes));
}

static struct weir_error *await_catchers(const struct weir_catchers *catchers)
{
	struct weir_desk *desk = catchers->desk;

	while ((uint32_t)desk->ready < weir_desk_catchers(desk)) {
		poll(&(struct pollfd){ catchers->news_fd, POLLIN }, 1, -1);
		if (!clear_news(catchers))
			return weir_error_from_errno(desk->failure ?: ESRCH,
						     "cannot start the catchers");
	}
	return NULL;
}

struct weir_error *weir_catchers_employ(struct weir_catchers *catchers,
					struct weir_waitlist *waitlist)
{
	catchers->waitlist = waitlist;
	waitlist->holder = &catchers->holder;
	return await_catchers(catchers);
}

static void list_thread(void *context, uint32_t number)
{
	struct weir_catchers *catchers = context;
	struct weir_mark *mark = &catchers->marks->slots[number];
	pid_t tid = (pid_t)weir_mark_tid(mark);

	if (!weir_mark_step(mark, tid, WEIR_LIST))
		return;
	const struct weir_waiter waiter = {
		tid, (pid_t)mark->pid, mark->reasons, .since = mark->stopped_at, mark->time,
	};

	if (mark->flags & WEIR_MARK_AT_TRAP &&
	    weir_config_mends_trap(catchers->waitlist->parts->config, tid, mark->trap_address))
		__sync_fetch_and_or(&mark->flags, WEIR_MARK_MENDED);
	weir_waitlist_add(catchers->waitlist, &waiter);
}

/* A thread that has ended or has met a debugger is no news: neither will ask again. */
static void explain_refusal(struct weir_catchers *catchers, pid_t tid)
{
	const struct weir_parts *parts = catchers->waitlist->parts;
	pid_t pid = (pid_t)weir_proc_number(tid, "status", "Tgid");
	const __u32 never = WEIR_NEVER_PARKED;

	if (pid <= 0 || weir_proc_may_trace(tid) != EPERM)
		return;
	bpf_map_update_elem(parts->kernel->exempt_fd, &pid, &never, BPF_ANY);
	parts->shown->gave_up = true;
	if (!catchers->has_told_refusal)
		weir_queue_notice(
			parts->queue,
			"the kernel does not let weir ptrace process %d, so weir cannot hold it; "
			"its events are now dropped and counted when there is no room",
			pid);
	catchers->has_told_refusal = true;
}

/* The kernel has let its threads go. Those that are still asking get new catchers. */
static struct weir_error *replace_helper(struct weir_catchers *catchers)
{
	struct weir_desk *desk = catchers->desk;

	end_helper(catchers);
	desk->ready = 0;
	for (uint32_t catcher = 0; catcher < weir_desk_catchers(desk); catcher++)
		desk->trays[catcher].has_orders = false;
	WEIR_TRY(start_helper(catchers));
	WEIR_TRY(await_catchers(catchers));
	for (struct weir_mark *mark = catchers->marks->slots;
	     mark < catchers->marks->slots + WEIR_MAX_MARKS; mark++) {
		pid_t tid = (pid_t)weir_mark_tid(mark);

		if (tid && weir_proc_number(tid, "status", "TracerPid") <= 0)
			weir_mark_step(mark, tid, WEIR_RELEASE);
	}
	return NULL;
}

struct weir_error *weir_catchers_serve(struct weir_catchers *catchers)
{
	if (!clear_news(catchers))
		WEIR_TRY(replace_helper(catchers));
	pid_t refused = atomic_exchange(&catchers->desk->refused, 0);

	if (refused)
		explain_refusal(catchers, refused);
	weir_mark_set_drain(&catchers->desk->stopped, list_thread, catchers);
	return NULL;
}

/* Returns whether any thread is still ptraced. */
static bool order_all(struct weir_catchers *catchers)
{
	bool found = false;

	for (struct weir_mark *mark = catchers->marks->slots;
	     mark < catchers->marks->slots + WEIR_MAX_MARKS; mark++) {
		if (weir_mark_state(mark, weir_mark_tid(mark)) > WEIR_ASKED) {
			weir_desk_order(catchers->desk, catchers->marks, mark);
			found = true;
		}
	}
	return found;
}

/* The helper's death would do it too, but would leave a repair half done. */
void weir_catchers_let_go(struct weir_catchers *catchers)
{
	const struct timespec pause = weir_timespec(200 * WEIR_MICROSECOND);
	uint64_t deadline = weir_now() + PATIENCE;

	catchers->desk->is_closing = catchers->waitlist->is_closing = true;
	while (catchers->helper && clear_news(catchers)) {
		weir_mark_set_drain(&catchers->desk->stopped, list_thread, catchers);
		weir_waitlist_review(catchers->waitlist);
		if (!order_all(catchers) || weir_now() >= deadline)
			break;
		nanosleep(&pause, NULL);
	}
	end_helper(catchers);
}
