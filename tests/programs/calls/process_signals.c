/*
 * Signals. Each goes to the program itself, or to nobody. -X verbose is left out, because
 * strace 6.1 ends with an error on a long set.
 *
 * Also with: -X raw
 * Also with: --decode-pids=comm
 * Also with: -e verbose=none
 */
#include <sys/signalfd.h>
#include <time.h>

#include "process.h"

struct action {
	unsigned long handler, flags, restorer;
	uint32_t mask[2];
	char more[128]; /* strace reads as much as the C library's struct has */
};

static void on_signal(int signal)
{
	(void)signal;
}

static void action_calls(void)
{
	struct action *old = edge(NULL, sizeof(*old));
	stack_t *stack = EDGE(stack_t, edge(NULL, 65536), 1U << 31, 65536);

	CALL(rt_sigaction, SIGUSR2, EDGE(struct action, 1, SA_RESTART, 0, { 6, 1 }), old, 8);
	CALL(rt_sigaction, SIGUSR2, EDGE(struct action, 0, -1, 0xbad0, { -1, -1 }), old, 8);
	CALL(rt_sigaction, 64, EDGE(struct action, -1, 0x100), NULL, 8);
	CALL(rt_sigaction, 0, pattern(sizeof(*old)), old, 8);
	CALL(rt_sigaction, 65, pattern(19), BAD, 4);
	CALL(rt_sigaction, SIGKILL, old, old, 16);
	expect_with(
		"-X raw",
		"rt_sigaction(0, {sa_handler=0, sa_mask=[], sa_flags=0}, NULL, 8) = -1 EINVAL *");
	expect_with("-e verbose=none", "rt_sigaction(0, 0x*, NULL, 8) = -1 EINVAL *");
	expect("rt_sigaction(0, {sa_handler=SIG_DFL, sa_mask=[], sa_flags=0}, NULL, 8) = -1 EINVAL *");
	CALL(rt_sigaction, 0, edge(NULL, offsetof(struct action, more)), NULL, 8);
	CALL(sigaction, SIGUSR2, EDGE_ARRAY(long, 1, 0x4002, SA_NODEFER, 0), edge(NULL, 16));
	CALL(sigaction, SIGUSR2, pattern(16), edge(NULL, 16));
	CALL(sigaction, -1, pattern(15), BAD);
	CALL(signal, SIGUSR2, SIG_IGN);
	CALL(signal, SIGUSR2, SIG_DFL);
	CALL(signal, SIGUSR2, SIG_ERR);
	CALL(signal, SIGUSR2, SIG_DFL);
	CALL(signal, 99, BAD);
	CALL(sigaltstack, stack, edge(NULL, sizeof(*stack)));
	CALL(sigaltstack, EDGE(stack_t, NULL, SS_DISABLE), stack);
	CALL(sigaltstack, pattern(sizeof(*stack)), BAD);
	CALL(sigaltstack, BAD, NULL);
}

static void mask_calls(void)
{
	uint64_t *old = edge(NULL, sizeof(*old));

	for (int count = 0; count <= 64; count += count < 40 || count > 43 ? 4 : 1)
		CALL(rt_sigprocmask, 9, EDGE(uint64_t, count ? UINT64_MAX << (64 - count) : 0), 0,
		     8);
	for (int size = 0; size <= 9; size++) {
		CALL(rt_sigprocmask, 9, EDGE(uint64_t, 0x8000000fffffffff), old, size);
		CALL(rt_sigpending, old, size);
	}
	CALL(rt_sigprocmask, SIG_SETMASK, EDGE(uint64_t, 0x8000000000004001), old, 8);
	CALL(rt_sigprocmask, SIG_UNBLOCK, old, old, 8);
	CALL(rt_sigprocmask, SIG_BLOCK, pattern(7), BAD, 8);
	CALL(rt_sigpending, BAD, 8);
	CALL(sigprocmask, SIG_BLOCK, EDGE(int, 6), edge(NULL, 4));
	CALL(sigprocmask, 9, EDGE(int, -2), BAD);
	CALL(sigpending, edge(NULL, 4));
	CALL(sigpending, NULL);
	CALL(sgetmask);
	CALL(ssetmask, -2);
	CALL(ssetmask, 0);
	CALL(sgetmask);
	CALL(signalfd, -1, EDGE(uint64_t, SIGNAL_BIT(SIGHUP)), 8);
	CALL(signalfd, 99, BAD, 4);
	CALL(signalfd4, -1, EDGE(uint64_t, -1), 8, SFD_CLOEXEC | SFD_NONBLOCK);
	CALL(signalfd4, -1, NULL, 0, 1);
}

static void siginfo_calls(void)
{
	static const int signals[] = { 0,	SIGHUP,	 SIGILL, SIGTRAP, SIGBUS, SIGFPE,
				       SIGSEGV, SIGCHLD, SIGIO,	 SIGSYS,  99 };
	siginfo_t *info = pattern(sizeof(*info));

	for (size_t i = 0; i < COUNT(signals); i++) {
		for (int code = -8; code < 8; code++) {
			info->si_signo = signals[i];
			info->si_code = code == -8 ? SI_KERNEL : code;
			info->si_errno = code == 1 ? 5000 : code == 2 ? EPERM : 0;
			CALL(rt_sigqueueinfo, NO_PID, signals[i], info);
		}
	}
	CALL(rt_sigqueueinfo, NO_PID, 0, pattern(127));
	CALL(rt_tgsigqueueinfo, NO_PID, NO_PID, SIGRTMIN, info);
	CALL(rt_tgsigqueueinfo, NO_PID, NO_PID, -1, NULL);
	CALL(pidfd_send_signal, -1, SIGTERM, info, 0);
	CALL(pidfd_send_signal, CALL(pidfd_open, getpid(), 0), 0, NULL, 0);
	CALL(kill, NO_PID, 65);
	CALL(kill, -NO_PID, 0);
	CALL(tkill, NO_PID, 33);
	CALL(tgkill, NO_PID, NO_PID, -1);
}

static void delivery_calls(void)
{
	uint64_t *usr1 = EDGE(uint64_t, SIGNAL_BIT(SIGUSR1));
	long self = getpid();

	/* On i386, these two kinds of handler return through different calls. */
	sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = on_signal }, NULL);
	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = on_signal, .sa_flags = SA_SIGINFO },
		  NULL);
	CALL(rt_sigprocmask, SIG_SETMASK, EDGE(uint64_t, 0x8000000100000003), NULL, 8);
	CALL(kill, self, SIGUSR1);
	CALL(tkill, self, SIGALRM);
	CALL(rt_sigprocmask, SIG_BLOCK, usr1, NULL, 8);
	CALL(tgkill, self, self, SIGUSR1);
	CALL(rt_sigpending, edge(NULL, 8), 8);
	CALL(rt_sigsuspend, EDGE(uint64_t, 1), 8);
	CALL(rt_sigsuspend, usr1, 7);
	CALL(kill, self, SIGUSR1);
	CALL(sigsuspend, 1, 2, 4);
	CALL(kill, self, SIGUSR1);
	CALL(rt_sigtimedwait, usr1, edge(NULL, 128), NULL, 8);
	CALL(kill, self, SIGUSR1);
	CALL(rt_sigtimedwait, usr1, NULL, EDGE(struct timespec, 1), 8);
	CALL(rt_sigtimedwait, usr1, edge(NULL, 128), EDGE(struct timespec, 0, 1), 8);
	CALL(rt_sigtimedwait, BAD, BAD, BAD, 8);
	CALL(rt_sigtimedwait_time64, usr1, BAD, pattern(16), 8);
	CALL(rt_sigtimedwait_time64, usr1, NULL, pattern(16), 4);
	PRETEND_FAILURE(pause, EINTR);
	CALL(pause);
}

static void calls(void)
{
	action_calls();
	mask_calls();
	siginfo_calls();
	delivery_calls();
}
