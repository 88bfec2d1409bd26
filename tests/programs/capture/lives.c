/* The ways in which threads and processes begin, change and end. */
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <spawn.h>
#include <stddef.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>

#include "scenes.h"

static char *const again[] = { "again", "marks", NULL };

static void marks(void)
{
	mark(2);
}

static void *exec_self(void *unused)
{
	mark(1);
	execv("/proc/self/exe", again);
	CHECK(0);
}

static void *sleep_on(void *unused)
{
	for (;;)
		pause();
}

static void exec_from_thread(void)
{
	pthread_t thread;

	CHECK(!pthread_create(&thread, NULL, sleep_on, NULL));
	CHECK(!pthread_create(&thread, NULL, exec_self, NULL));
	sleep_on(NULL);
}

static void *outlive(void *leader)
{
	pthread_join(*(pthread_t *)leader, NULL);
	mark(2);
	return NULL;
}

static void leader_first(void)
{
	static pthread_t leader;
	pthread_t thread;

	leader = pthread_self();
	CHECK(!pthread_create(&thread, NULL, outlive, &leader));
	mark(1);
	pthread_exit(NULL);
}

static void with_vfork(void)
{
	mark(1);
	pid_t child = vfork();

	if (!child) {
		execv("/proc/self/exe", again);
		_exit(1);
	}
	expect_success_of(child);
}

static void with_spawn(void)
{
	pid_t child;

	mark(1);
	CHECK(!posix_spawn(&child, "/proc/self/exe", NULL, NULL, again, environ));
	expect_success_of(child);
}

static void as_daemon(void)
{
	mark(1);
	CHECK(!daemon(1, 1));
	usleep(50000);
	mark(2);
}

static void namespace_init(void)
{
	mark(1);
	CHECK(!unshare(CLONE_NEWPID));
	pid_t child = fork();

	if (!child) {
		CHECK(getpid() == 1);
		mark(2);
		_exit(0);
	}
	printf("%d\n", child);
	expect_success_of(child);
}

static void untraced_child(void)
{
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	mark(1);
	pid_t child = (pid_t)syscall(SYS_clone, CLONE_UNTRACED | SIGCHLD, 0, 0, 0, 0);

	if (!child) {
		mark(2);
		_exit(0);
	}
	expect_success_of(child);
}

/* Each round's calls are numbered in the order of cause and effect, across two CPUs. */
static void causes(void)
{
	for (long round = 0; round < number_argument(0); round++) {
		int ends[2];
		char byte;

		CHECK(!pipe(ends));
		mark(3 * round);
		pid_t child = fork();

		if (!child) {
			mark(3 * round + 1);
			_exit(write(ends[1], "x", 1) != 1);
		}
		CHECK(!fcntl(ends[0], F_SETFL, O_NONBLOCK));
		while (read(ends[0], &byte, 1) != 1)
			sched_yield();
		mark(3 * round + 2);
		expect_success_of(child);
		close(ends[0]);
		close(ends[1]);
	}
}

static void int80(void)
{
	enum {
		I386_GETPID = 20
	};
	long result = I386_GETPID;

	__asm__ volatile("int $0x80" : "+a"(result) : : "memory");
	CHECK(result == getpid());
}

static void denied(void)
{
	struct sock_filter rules[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_chdir, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};

	CHECK(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
	CHECK(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){ 4, rules }));
	CHECK(chdir("/denied") < 0 && errno == EACCES);
}

static void reused_descriptor(void)
{
	for (long i = 0; i < number_argument(0); i++) {
		int fd = open(i % 2 ? "/dev/zero" : "/dev/null", O_RDONLY);

		syscall(SYS_lseek, fd, i, SEEK_SET);
		close(fd);
	}
}

static void odd_name(void)
{
	CHECK(!prctl(PR_SET_NAME, "\"<\033[31m\xff\n"));
	mark(1);
}

static void *read_input(void *unused)
{
	char byte;

	CHECK(read(0, &byte, 1) == 0);
	dprintf(1, "unharmed\n");
	_exit(0);
}

static void *wait_for_events(void *unused)
{
	struct epoll_event event;

	while (epoll_wait(epoll_create1(0), &event, 1, -1) < 0)
		dprintf(1, "interrupted\n");
	return NULL;
}

/* Three threads, each asleep in another call until standard input ends. */
static void hung(void)
{
	pthread_t thread;

	prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
	CHECK(!pthread_create(&thread, NULL, read_input, NULL));
	CHECK(!pthread_create(&thread, NULL, wait_for_events, NULL));
	sleep_on(NULL);
}

static void attaches_child(void)
{
	int status;
	pid_t child = fork();

	if (!child)
		sleep_on(NULL);
	CHECK(!ptrace(PTRACE_ATTACH, child, NULL, NULL));
	CHECK(waitpid(child, &status, 0) == child && WIFSTOPPED(status));
	CHECK(!kill(child, SIGKILL) && waitpid(child, &status, 0) == child);
}

int main(int argc, char **argv)
{
	static const struct scene scenes[] = {
		{ "marks", marks },
		{ "exec-from-thread", exec_from_thread },
		{ "leader-first", leader_first },
		{ "vfork", with_vfork },
		{ "spawn", with_spawn },
		{ "daemon", as_daemon },
		{ "namespace-init", namespace_init },
		{ "untraced-child", untraced_child },
		{ "causes", causes },
		{ "int80", int80 },
		{ "denied", denied },
		{ "reused-descriptor", reused_descriptor },
		{ "odd-name", odd_name },
		{ "hung", hung },
		{ "attaches-child", attaches_child },
		{ NULL },
	};

	return play_scene(scenes, argv);
}
