/*
 * Starting processes and waiting for them.
 *
 * Also with: -X verbose
 * Also with: -X raw
 * Also with: -y -s 2
 * Also with: -e verbose=none
 */
#include <asm/ldt.h>
#include <fcntl.h>
#include <linux/kcmp.h>
#include <linux/sched.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "process.h"

static void exec_calls(void)
{
	char **words =
		EDGE_ARRAY(char *, "first", "a word that is longer than the limit", BAD, NULL);
	char **unterminated = EDGE_ARRAY(char *, "A=1", "B=2");
	char **many = edge(NULL, 41 * sizeof(char *));

	for (int i = 0; i < 40; i++)
		many[i] = "word";
	CALL(execve, "missing", words, words);
	CALL(execve, edge_string("missing"), unterminated, unterminated);
	CALL(execve, "missing", many, many + 39);
	CALL(execve, "", many + 40, many + 40);
	CALL(execve, NULL, NULL, NULL);
	CALL(execve, BAD, BAD, BAD);
	CALL(execveat, AT_FDCWD, "missing", words, NULL, AT_SYMLINK_NOFOLLOW | AT_EMPTY_PATH);
	CALL(execveat, -1, BAD, unterminated, words, 1);
	PRETEND(execve);
	CALL(execve, "pretended", words, NULL);
}

static void wait_calls(void)
{
	int *status = edge(NULL, sizeof(int));
	void *usage = pattern(sizeof(struct rusage));
	siginfo_t *info = edge(NULL, sizeof(*info));

	CALL(wait4, in_parent(CALL(fork), 3), status, 0, usage);
	CALL(waitid, P_PID, in_parent(CALL(fork), 255), info, WEXITED, usage);
	long child = CALL(fork);

	if (!child)
		_exit(pause());
	CALL(wait4, child, status, WNOHANG, usage);
	CALL(waitid, P_ALL, 0, info, WEXITED | WNOHANG, NULL);
	CALL(kill, child, SIGSTOP);
	CALL(wait4, -1, status, WUNTRACED | __WALL, NULL);
	CALL(kill, child, SIGCONT);
	CALL(wait4, child, status, WCONTINUED, NULL);
	CALL(kill, child, SIGKILL);
	CALL(waitid, P_PIDFD, CALL(pidfd_open, child, 0), info, WEXITED | WNOWAIT, NULL);
	CALL(waitpid, child, status, WNOWAIT);
	CALL(wait4, child, status, 0, NULL);
	CALL(wait4, -1, BAD, -1, BAD);
	CALL(waitpid, NO_PID, NULL, 0x10);
	CALL(waitid, P_PGID, NO_PID, BAD, -1, BAD);
	CALL(waitid, 9, -5, NULL, 0, NULL);
	if (NR_waitpid >= 0)
		CALL(waitpid, in_parent(CALL(fork), 0), status, 0);
}

static void clone_calls(void)
{
	int *written = edge(NULL, sizeof(int));
	struct user_desc *segment = EDGE(struct user_desc, 12, 0x1000, 0xfffff, 1, 2, 1, 0, 1);

	in_parent(CALL(clone, SIGCHLD), 0);
	in_parent(CALL(clone, 0), 0);
	in_parent(CALL(clone, CLONE_PARENT_SETTID | CLONE_FS | SIGCHLD, 0, written), 0);
	in_parent(CALL(clone, CLONE_PIDFD, 0, written), 0);
	in_parent(CALL(clone, CLONE_CHILD_SETTID | SIGCHLD, 0, 0, written, written), 0);
	while (CALL(wait4, -1, NULL, __WALL) > 0)
		compare(false);
	compare(true);
	PRETEND_FAILURE(vfork, EAGAIN);
	CALL(vfork);
	PRETEND(clone);
	CALL(clone, CLONE_SETTLS | CLONE_CHILD_CLEARTID, BAD, 0, segment, segment);
	CALL(clone, CLONE_DETACHED | 200, 0, 0, 0, 0);
	CALL(clone, CLONE_PIDFD, 0, BAD);
	PRETEND_FAILURE(clone, EINVAL);
	CALL(clone, -1, 1, written, segment, written);
}

static void clone3_calls(void)
{
	int *written = EDGE_ARRAY(int, 0, 0);
	uintptr_t tids = (uintptr_t)EDGE_ARRAY(int, 1, -2, 3);
	struct clone_args *arguments =
		EDGE(struct clone_args, CLONE_PIDFD | CLONE_PARENT_SETTID, (uintptr_t)written, 0,
		     (uintptr_t)(written + 1), SIGCHLD);
	uint64_t *longer = edge(NULL, 160);

	CALL(wait4, in_parent(CALL(clone3, arguments, sizeof(*arguments)), 0), NULL, 0);
	CALL(clone3, arguments, 63);
	CALL(clone3, NULL, 88);
	PRETEND(clone3);
	CALL(clone3, EDGE(struct clone_args, 0, 1, 2, 3, 4, 5, 6, 7, tids, 3, 9), 88);
	CALL(clone3, EDGE(struct clone_args, CLONE_INTO_CGROUP, .set_tid = tids, 4), 88);
	CALL(clone3, EDGE(struct clone_args, CLONE_INTO_CGROUP, .set_tid = tids, 33), 80);
	CALL(clone3, EDGE(struct clone_args, 1ULL << 60, .exit_signal = -1, .set_tid = tids), 88);
	CALL(clone3, EDGE(struct clone_args, CLONE_SETTLS, .tls = (uintptr_t)pattern(16)), 64);
	CALL(clone3, EDGE(struct clone_args, CLONE_PIDFD, 0xbad0), 88);
	PRETEND_FAILURE(clone3, EINVAL);
	CALL(clone3, EDGE(struct clone_args, 0x3ffffffff, 1, 2, 3, 65, 5, 6, 7), 64);
	CALL(clone3, arguments, 96);
	CALL(clone3, longer, 160);
	longer[11] = 0x1234;
	CALL(clone3, longer, 96);
	CALL(clone3, longer, 160);
}

static void identity_calls(void)
{
	long self = CALL(getpid);
	long pidfd = CALL(pidfd_open, self, O_NONBLOCK);

	CALL(getppid);
	CALL(gettid);
	CALL(getpgrp);
	CALL(getpgid, 0);
	CALL(getsid, NO_PID);
	CALL(setpgid, NO_PID, -1);
	PRETEND(setsid);
	CALL(setsid);
	CALL(pidfd_open, -1, 0x10000000);
	CALL(pidfd_getfd, pidfd, 99, 0);
	CALL(pidfd_getfd, -1, -1, -1);
	for (int type = KCMP_VM; type < KCMP_EPOLL_TFD; type++)
		CALL(kcmp, self, self, type, 1, 2);
	CALL(kcmp, self, self, KCMP_FILE, 98, -1);
	CALL(kcmp, NO_PID, -1, KCMP_EPOLL_TFD, 98, pattern(12));
	CALL(kcmp, NO_PID, -1, KCMP_EPOLL_TFD, 98, pattern(11));
	CALL(kcmp, NO_PID, -1, 99, 1, -1);
}

static void namespace_calls(void)
{
	CALL(unshare, CLONE_FS | CLONE_FILES);
	CALL(unshare, 0);
	CALL(unshare, 1);
	CALL(unshare, 0xffefffff);
	CALL(setns, -1, CLONE_NEWNET);
	CALL(setns, STDIN_FILENO, -1);
	CALL(setns, -1, 0);
	CALL(setns, -1, 1);
	CALL(personality, 0xffffffff);
	CALL(personality, ADDR_NO_RANDOMIZE | PER_LINUX32);
	CALL(personality, ADDR_NO_RANDOMIZE | 0x55);
	CALL(personality, 0);
	CALL(personality, 0);
	PRETEND(personality);
	for (int type = 1; type <= PER_HPUX; type++)
		CALL(personality, type);
	CALL(personality, PER_SVR4);
	CALL(personality, PER_SVR4 | ADDR_NO_RANDOMIZE);
	CALL(personality, PER_LINUX_32BIT);
	CALL(personality, 0xfffffffe);
}

static void calls(void)
{
	block_child_signal();
	exec_calls();
	wait_calls();
	clone3_calls();
	clone_calls();
	identity_calls();
	namespace_calls();
	CALL(restart_syscall);
	CALL(exit, 0);
}
