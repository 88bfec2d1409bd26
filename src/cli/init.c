#include "cli/init.h"

#include <errno.h>
#include <sys/wait.h>

#include "cli/inherited.h"
#include "cli/interrupt.h"

static void reap_all(pid_t weir)
{
	int status;

	for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG | __WALL)) > 0;) {
		if (pid == weir && WIFSIGNALED(status))
			interrupt_die(WTERMSIG(status));
		if (pid == weir)
			_exit(WEXITSTATUS(status));
	}
}

static _Noreturn void be_init(pid_t weir, const sigset_t *all)
{
	siginfo_t info;

	inherited_close(-1);
	for (;;) {
		if (sigwaitinfo(all, &info) < 0)
			continue;
		if (info.si_signo == SIGCHLD)
			reap_all(weir);
		/* The terminal signals the whole group, but tells only the leader of a hangup. */
		else if (info.si_code != SI_KERNEL || info.si_signo == SIGHUP)
			kill(weir, info.si_signo);
	}
}

struct weir_error *init_split_off(void)
{
	struct sigaction inherited;
	sigset_t usual;
	sigset_t all;

	if (getpid() != 1)
		return NULL;
	sigfillset(&all);
	sigprocmask(SIG_SETMASK, &all, &usual);
	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL }, &inherited);
	pid_t weir = fork();

	if (weir < 0)
		return weir_error_from_errno(errno, "cannot fork");
	if (weir)
		be_init(weir, &all);
	sigaction(SIGCHLD, &inherited, NULL);
	sigprocmask(SIG_SETMASK, &usual, NULL);
	return NULL;
}
