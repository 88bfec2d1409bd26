/* Makes calls that name a child, a group and a parent, while each of them is sure to exist. */
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <linux/kcmp.h>

int main(void)
{
	int ready[2];
	sigset_t ended;
	char byte;

	sigemptyset(&ended);
	sigaddset(&ended, SIGCHLD);
	sigprocmask(SIG_BLOCK, &ended, NULL);
	if (pipe(ready))
		return 1;
	pid_t child = fork();

	if (!child) {
		setpgid(0, 0);
		prctl(PR_SET_NAME, "a <child>");
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		dup2(STDIN_FILENO, ready[1] + 1);
		dup2(open("/dev/zero", O_RDONLY), STDIN_FILENO);
		close(ready[1]);
		pause();
	}
	close(ready[1]);
	if (read(ready[0], &byte, 1))
		return 1;
	getpgid(child);
	kill(-child, 0);
	syscall(SYS_kcmp, getpid(), child, KCMP_FILE, STDIN_FILENO, ready[1] + 1);
	syscall(SYS_pidfd_getfd, syscall(SYS_pidfd_open, child, 0), STDIN_FILENO, 0);
	kill(child, SIGKILL);
	waitid(P_PID, child, NULL, WEXITED | WNOWAIT);
	sigprocmask(SIG_UNBLOCK, &ended, NULL);
	return 0;
}
