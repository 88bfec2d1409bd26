#include "capture/ptrace/guardian.h"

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

#define LONGEST_STOP (500 * WEIR_MILLISECOND)

/* Leaves the marks that lack `needed_flags`. */
static void continue_parked_threads(__u32 needed_flags)
{
	struct weir_park_mark mark;
	__u32 tid;
	__u32 kept;

	for (__u32 *after = NULL; !bpf_map_get_next_key(PARKS_FD, after, &tid);) {
		if (bpf_map_lookup_elem(PARKS_FD, &tid, &mark) || needed_flags & ~mark.flags) {
			kept = tid;
			after = &kept;
			continue;
		}
		if (mark.signal == SIGSTOP &&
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

/*
 * Stops until the supervisor answers. The SIGCONT of weir's death may have come just before, so a
 * timer ends the stop now and then, for a look at `weir`.
 */
static void ring_own_bell(struct pollfd *weir)
{
	struct sigevent wake = { .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT };
	const struct itimerspec later = { .it_value = weir_timespec(LONGEST_STOP) };
	struct itimerspec left = {};
	timer_t timer;

	if (timer_create(CLOCK_MONOTONIC, &wake, &timer)) {
		kill(getpid(), SIGSTOP);
		return;
	}
	while (!left.it_value.tv_nsec && poll(weir, 1, 0) <= 0) {
		timer_settime(timer, 0, &later, NULL);
		kill(getpid(), SIGSTOP);
		timer_settime(timer, 0, &(struct itimerspec){}, &left);
	}
	timer_delete(timer);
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

	ring_own_bell(&watched[0]);
	while (!watched[0].revents) {
		uint64_t time = *alarm;
		uint64_t now = weir_now();
		struct timespec left = weir_timespec(time - now);

		if (time && time <= now) {
			if (atomic_compare_exchange_strong(alarm, &time, 0))
				ring_own_bell(&watched[0]);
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
		/* A SIGCONT that came before the stop would not undo it. */
		continue_parked_threads(WEIR_PARK_QUEUED);
		nanosleep(&pause, NULL);
		continue_parked_threads(0);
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
