#include "capture/supervisor/guardian.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "bpf/shared.h"

enum {
	PARKS_FD = 0,
	LATE_PARK_MILLISECONDS = 100,
};

static void continue_parked_threads(void)
{
	struct weir_park_mark mark;
	__u32 tid;

	while (!bpf_map_get_next_key(PARKS_FD, NULL, &tid)) {
		if (!bpf_map_lookup_elem(PARKS_FD, &tid, &mark) && mark.signal == SIGSTOP &&
		    !(mark.flags & (WEIR_PARK_MERGED | WEIR_PARK_ABSORBED)))
			tgkill((pid_t)mark.pid, (pid_t)tid, SIGCONT);
		if (bpf_map_delete_elem(PARKS_FD, &tid))
			break;
	}
}

static void close_all_from(int first)
{
	if (close_range(first, ~0U, 0)) {
		for (long fd = sysconf(_SC_OPEN_MAX) - 1; fd >= first; fd--)
			close((int)fd);
	}
}

/* Returns once weir has died. All signals are blocked, and SIGCONT says that the alarm has moved.
 */
static void keep_time(_Atomic uint64_t *alarm, int weir)
{
	struct signalfd_siginfo received;
	sigset_t nudge;

	sigemptyset(&nudge);
	sigaddset(&nudge, SIGCONT);
	struct pollfd watched[] = { { weir, POLLIN },
				    { signalfd(-1, &nudge, SFD_NONBLOCK), POLLIN } };

	kill(getpid(), SIGSTOP);
	while (!watched[0].revents) {
		uint64_t time = *alarm;
		uint64_t now = weir_now();
		struct timespec left = weir_timespec(time - now);

		if (time && time <= now) {
			if (atomic_compare_exchange_strong(alarm, &time, 0))
				kill(getpid(), SIGSTOP);
		} else if (ppoll(watched, WEIR_COUNT(watched), time ? &left : NULL, NULL) > 0 &&
			   read(watched[1].fd, &received, sizeof(received)) < 0 &&
			   errno != EAGAIN) {
			break;
		}
	}
}

static _Noreturn void guard(_Atomic uint64_t *alarm, int parks_fd, pid_t weir)
{
	const struct timespec pause = weir_timespec(LATE_PARK_MILLISECONDS * WEIR_MILLISECOND);
	bool guards = parks_fd >= 0;

	setsid();
	prctl(PR_SET_NAME, "weir-guardian");
	/* It may be stopped at that moment. */
	prctl(PR_SET_PDEATHSIG, guards ? SIGCONT : SIGKILL);
	if (guards)
		dup2(parks_fd, PARKS_FD);
	/* Holding a link would keep the probes attached after weir's death. */
	close_all_from(guards);
	int watched = guards ? (int)syscall(SYS_pidfd_open, weir, 0) : -1;

	if (getppid() == weir)
		keep_time(alarm, watched);
	if (guards) {
		continue_parked_threads();
		nanosleep(&pause, NULL);
		continue_parked_threads();
	}
	_exit(0);
}

struct weir_error *weir_guardian_start(struct weir_guardian *guardian, int parks_fd)
{
	pid_t weir = getpid();

	if (!guardian->alarm) {
		void *shared = mmap(NULL, sizeof(*guardian->alarm), PROT_READ | PROT_WRITE,
				    MAP_SHARED | MAP_ANONYMOUS, -1, 0);

		if (shared == MAP_FAILED)
			return weir_error_no_memory();
		guardian->alarm = shared;
	}
	/* With no exit signal, a wait for any child elsewhere in the program passes it over. */
	pid_t pid = (pid_t)syscall(SYS_clone, CLONE_UNTRACED, NULL, NULL, NULL, NULL);

	if (pid < 0)
		return weir_error_from_errno(errno, "cannot start the guardian process");
	if (!pid)
		guard(guardian->alarm, parks_fd, weir);
	guardian->pid = pid;
	return NULL;
}

/* The pid must not be rung once it can be another process's. */
static void reap(struct weir_guardian *guardian)
{
	guardian->doorbell = 0;
	while (guardian->ringers)
		sched_yield();
	waitpid(guardian->pid, NULL, __WALL);
	guardian->pid = 0;
}

void weir_guardian_end(struct weir_guardian *guardian)
{
	if (guardian->pid) {
		kill(guardian->pid, SIGKILL);
		reap(guardian);
	}
	if (guardian->alarm)
		munmap(WEIR_TAKE(guardian->alarm), sizeof(*guardian->alarm));
}

bool weir_guardian_answer(struct weir_guardian *guardian, const siginfo_t *report)
{
	if (report->si_code != CLD_STOPPED) {
		reap(guardian);
		return false;
	}
	/* Its first stop says that it is ready, and stands in for any ring before that. */
	guardian->doorbell = guardian->pid;
	kill(guardian->pid, SIGCONT);
	return true;
}

void weir_guardian_set_alarm(struct weir_guardian *guardian, uint64_t time)
{
	uint64_t set = *guardian->alarm;

	if (set && set <= time)
		return;
	*guardian->alarm = time;
	/* SIGCONT would undo a ring, so this is one too: the answer continues the process. */
	weir_guardian_ring(guardian);
}

void weir_guardian_ring(struct weir_guardian *guardian)
{
	guardian->ringers++;
	pid_t pid = guardian->doorbell;

	if (pid)
		kill(pid, SIGSTOP);
	guardian->ringers--;
}
