#include "capture/ptrace/doorbell.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "base/clock.h"

enum {
	RING_FD = 0,
};

static void close_all_from(int first)
{
	if (close_range(first, ~0U, 0)) {
		for (long fd = sysconf(_SC_OPEN_MAX) - 1; fd >= first; fd--)
			close((int)fd);
	}
}

/* All signals are blocked, and SIGCONT says that the alarm may have moved. */
static _Noreturn void keep_time(_Atomic uint64_t *alarm, int entries)
{
	struct signalfd_siginfo received;
	struct epoll_event entry;
	sigset_t nudge;

	sigemptyset(&nudge);
	sigaddset(&nudge, SIGCONT);
	struct pollfd watched[] = { { entries, POLLIN },
				    { signalfd(-1, &nudge, SFD_NONBLOCK), POLLIN } };

	for (bool rings = true;;) {
		if (rings)
			kill(getpid(), SIGSTOP);
		(void)!read(watched[1].fd, &received, sizeof(received));
		uint64_t time = *alarm;
		uint64_t now = weir_now();
		struct timespec left = weir_timespec(time - now);

		if (time && time <= now) {
			rings = atomic_compare_exchange_strong(alarm, &time, 0);
		} else {
			ppoll(watched, WEIR_COUNT(watched), time ? &left : NULL, NULL);
			rings = watched[0].revents && epoll_wait(entries, &entry, 1, 0) > 0;
		}
	}
}

static _Noreturn void run(_Atomic uint64_t *alarm, int ring_fd, pid_t weir)
{
	bool has_ring = ring_fd >= 0;

	setsid();
	prctl(PR_SET_NAME, "weir-doorbell");
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	if (getppid() != weir || (has_ring && dup2(ring_fd, RING_FD) < 0))
		_exit(EXIT_FAILURE);
	close_all_from(has_ring);
	int entries = has_ring ? epoll_create1(0) : -1;

	/* Only the supervisor empties the ring. */
	epoll_ctl(entries, EPOLL_CTL_ADD, RING_FD, &(struct epoll_event){ EPOLLIN | EPOLLET });
	keep_time(alarm, entries);
}

struct weir_error *weir_doorbell_start(struct weir_doorbell *doorbell, int ring_fd)
{
	pid_t weir = getpid();

	if (!doorbell->alarm) {
		void *shared = mmap(NULL, sizeof(*doorbell->alarm), PROT_READ | PROT_WRITE,
				    MAP_SHARED | MAP_ANONYMOUS, -1, 0);

		if (shared == MAP_FAILED)
			return weir_error_no_memory();
		doorbell->alarm = shared;
	}
	/* With no exit signal, a wait for any child elsewhere in the program passes it over. */
	pid_t pid = (pid_t)syscall(SYS_clone, CLONE_UNTRACED, NULL, NULL, NULL, NULL);

	if (pid < 0)
		return weir_error_from_errno(errno, "cannot start the doorbell process");
	if (!pid)
		run(doorbell->alarm, ring_fd, weir);
	doorbell->pid = pid;
	return NULL;
}

/* The pid must not be rung once it can be another process's. */
static void reap(struct weir_doorbell *doorbell)
{
	doorbell->ready_pid = 0;
	while (doorbell->ringers)
		sched_yield();
	waitpid(doorbell->pid, NULL, __WALL);
	doorbell->pid = 0;
}

void weir_doorbell_end(struct weir_doorbell *doorbell)
{
	if (doorbell->pid) {
		kill(doorbell->pid, SIGKILL);
		reap(doorbell);
	}
	if (doorbell->alarm)
		munmap(WEIR_TAKE(doorbell->alarm), sizeof(*doorbell->alarm));
}

bool weir_doorbell_answer(struct weir_doorbell *doorbell, const siginfo_t *report)
{
	if (report->si_code != CLD_STOPPED) {
		reap(doorbell);
		return false;
	}
	/* Its first stop says that it is ready, and stands in for any ring before that. */
	doorbell->ready_pid = doorbell->pid;
	kill(doorbell->pid, SIGCONT);
	return true;
}

void weir_doorbell_set_alarm(struct weir_doorbell *doorbell, uint64_t time)
{
	uint64_t set = *doorbell->alarm;

	if (set && set <= time)
		return;
	*doorbell->alarm = time;
	/* SIGCONT would undo a ring, so this is one too: the answer continues the process. */
	weir_doorbell_ring(doorbell);
}

void weir_doorbell_ring(struct weir_doorbell *doorbell)
{
	doorbell->ringers++;
	pid_t pid = doorbell->ready_pid;

	if (pid)
		kill(pid, SIGSTOP);
	doorbell->ringers--;
}
