/*
 * The process is a bare clone of one that has other threads, so nothing here may allocate or take a
 * lock of the C library. Its threads are bare clones too, and share one errno.
 */
#include "capture/parking/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/bpf.h>
#include <poll.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "capture/parking/catcher.h"

enum {
	BELLS_FD,
	NEWS_FD,
	KEPT_FDS,
};

enum {
	STACK_SIZE = 128 * 1024,
	THREAD_FLAGS = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD |
		       CLONE_SYSVSEM | CLONE_UNTRACED,
	SIGNAL_STOP_POLLS = 20,
};

struct catcher_thread {
	char stack[STACK_SIZE];
	struct weir_catcher catcher;
	int bell_fd;
};

static _Noreturn void fail(struct weir_desk *desk)
{
	desk->failure = errno ?: EINVAL;
	_exit(EXIT_FAILURE);
}

static void *allocate(struct weir_desk *desk, size_t size)
{
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

	if (memory == MAP_FAILED)
		fail(desk);
	return memory;
}

/* That waits for a grace period of RCU, so all CPUs do it at once. */
static bool hang_bell(const struct catcher_thread *thread)
{
	union bpf_attr update;

	memset(&update, 0, sizeof(update));
	update.map_fd = BELLS_FD;
	update.key = (uintptr_t)&thread->catcher.cpu;
	update.value = (uintptr_t)&thread->bell_fd;
	return !syscall(SYS_bpf, BPF_MAP_UPDATE_ELEM, &update, sizeof(update));
}

static int run_catcher(void *argument)
{
	struct catcher_thread *thread = argument;
	struct weir_catcher *catcher = &thread->catcher;
	struct weir_desk *desk = catcher->desk;

	desk->trays[catcher->number].tid = gettid();
	if (!weir_catcher_raise_priority() ||
	    (catcher->number % WEIR_CATCHERS_PER_CPU && !hang_bell(thread)))
		fail(desk);
	/* The CPU may just have gone offline. */
	weir_catcher_pin(catcher->cpu);
	if ((uint32_t)++desk->ready == weir_desk_catchers(desk))
		(void)!write(NEWS_FD, "", 1);
	weir_catcher_serve(catcher);
}

static int create_bell(void)
{
	union bpf_attr ring;

	memset(&ring, 0, sizeof(ring));
	ring.map_type = BPF_MAP_TYPE_RINGBUF;
	ring.max_entries = WEIR_BELL_SIZE;
	return (int)syscall(SYS_bpf, BPF_MAP_CREATE, &ring, sizeof(ring));
}

/* `model` has all that the catchers of one CPU share but the bell, and the number of the first. */
static void guard_cpu(struct weir_catcher *model)
{
	struct epoll_event rung = { EPOLLIN | EPOLLET };
	int bell_fd = create_bell();

	model->waiting_fd = epoll_create1(0);
	if (bell_fd < 0 || model->waiting_fd < 0 ||
	    !weir_bell_map(&model->bell, bell_fd, WEIR_BELL_SIZE) ||
	    epoll_ctl(model->waiting_fd, EPOLL_CTL_ADD, bell_fd, &rung))
		fail(model->desk);
	for (int i = 0; i < WEIR_CATCHERS_PER_CPU; i++, model->number++) {
		struct catcher_thread *thread = allocate(model->desk, sizeof(*thread));

		thread->catcher = *model;
		thread->bell_fd = bell_fd;
		if (clone(run_catcher, thread->stack + STACK_SIZE, THREAD_FLAGS, thread) < 0)
			fail(model->desk);
	}
}

static void start_catchers(struct weir_desk *desk, struct weir_marks *marks)
{
	struct weir_catcher model = {
		desk,
		marks,
		allocate(desk, WEIR_MAX_MARKS * sizeof(*model.repairs)),
		.news_fd = NEWS_FD,
	};

	for (model.cpu = 0; model.cpu < CPU_SETSIZE; model.cpu++) {
		if (!CPU_ISSET(model.cpu, &desk->cpus))
			continue;
		marks->spare_bell = model.cpu;
		guard_cpu(&model);
	}
}

static void pass_on_stop(struct weir_desk *desk, struct weir_marks *marks, pid_t tid)
{
	const struct weir_mark *mark = weir_marks_find(marks, tid);

	if (mark) {
		weir_desk_order(desk, marks, mark);
		return;
	}
	/* An exec has given the id to another thread, just as a catcher seized it. */
	desk->stray = tid;
	for (uint32_t catcher = 0; catcher < weir_desk_catchers(desk); catcher++)
		weir_desk_wake(desk, catcher);
}

static bool is_signal_stop(const siginfo_t *report)
{
	return report->si_code == CLD_TRAPPED && report->si_status < NSIG;
}

/*
 * Reaps the threads that have died, which an exec may be waiting for, and passes stops on. That of
 * a signal is left in place for a while: if the helper dies then, the thread still gets the signal.
 */
static void collect_reports(struct weir_desk *desk, struct weir_marks *marks)
{
	const struct timespec pause = weir_timespec(50 * WEIR_MICROSECOND);
	const int flags = WEXITED | WNOHANG | __WALL;

	for (int polls = 0;;) {
		siginfo_t report = {};

		if (waitid(P_ALL, 0, &report, flags | WNOWAIT) || !report.si_pid)
			return;
		pid_t tid = report.si_pid;

		if (is_signal_stop(&report) && polls++ < SIGNAL_STOP_POLLS) {
			pass_on_stop(desk, marks, tid);
			nanosleep(&pause, NULL);
			continue;
		}
		polls = 0;
		if (!waitid(P_PID, tid, &report, flags) && report.si_code == CLD_TRAPPED)
			pass_on_stop(desk, marks, tid);
	}
}

/* The pipe has no reader once weir has made an exec. */
static _Noreturn void keep_watch(struct weir_desk *desk, struct weir_marks *marks, int weir_fd)
{
	struct signalfd_siginfo received;
	sigset_t children;

	sigemptyset(&children);
	sigaddset(&children, SIGCHLD);
	struct pollfd watched[] = {
		{ signalfd(-1, &children, SFD_NONBLOCK), POLLIN },
		{ weir_fd, POLLIN },
		{ NEWS_FD },
	};

	if (watched[0].fd < 0)
		fail(desk);
	start_catchers(desk, marks);
	while (!watched[1].revents && !watched[2].revents) {
		(void)!read(watched[0].fd, &received, sizeof(received));
		collect_reports(desk, marks);
		poll(watched, WEIR_COUNT(watched), -1);
	}
	_exit(EXIT_SUCCESS);
}

static void do_nothing(int signal)
{
}

/* It keeps nothing of weir's or the program's open, and no mount busy. */
static bool cut_ties(int bells_fd, int news_fd)
{
	struct rlimit limit;

	if (!getrlimit(RLIMIT_NOFILE, &limit))
		setrlimit(RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max });
	news_fd = fcntl(news_fd, F_DUPFD, KEPT_FDS);
	return dup2(bells_fd, BELLS_FD) >= 0 && dup2(news_fd, NEWS_FD) >= 0 &&
	       !close_range(KEPT_FDS, ~0U, 0) && !chdir("/") && setsid() >= 0;
}

static _Noreturn void run_helper(struct weir_desk *desk, struct weir_marks *marks, pid_t weir)
{
	int weir_fd = (int)syscall(SYS_pidfd_open, weir, 0);

	if (weir_fd < 0 || getppid() != weir)
		fail(desk);
	prctl(PR_SET_NAME, "weir-catchers");
	desk->helper = getpid();
	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL }, NULL);
	sigaction(WEIR_ORDER_SIGNAL, &(struct sigaction){ .sa_handler = do_nothing }, NULL);
	keep_watch(desk, marks, weir_fd);
}

pid_t weir_helper_start(struct weir_desk *desk, struct weir_marks *marks, int bells_fd, int news_fd)
{
	pid_t weir = getpid();
	sigset_t all;
	sigset_t before;

	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	pid_t pid = (pid_t)syscall(SYS_clone, CLONE_UNTRACED, NULL, NULL, NULL, NULL);

	if (!pid && !cut_ties(bells_fd, news_fd))
		fail(desk);
	if (!pid)
		run_helper(desk, marks, weir);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return pid;
}
