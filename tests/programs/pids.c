/* Makes calls that name a child, a group and a parent, while each of them is sure to exist. */
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <linux/kcmp.h>
#include <linux/netlink.h>

enum {
	LINGER_MICROSECONDS = 20000
};

static void name_group(pid_t group)
{
	getpgid(group);
	kill(-group, 0);
	setpgid(group, group);
	getpriority(PRIO_PGRP, group);
	fcntl(-1, F_SETOWN, -group);
	ioctl(-1, TIOCSPGRP, &group);
	waitid(P_PGID, group, NULL, WEXITED | WNOHANG);
}

static void ask_for_peer(void)
{
	int pair[2];
	struct ucred peer;

	socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
	getsockopt(pair[0], SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){ sizeof(peer) });
}

/* The kernel acknowledges each message, with its header. */
static void name_port(pid_t port)
{
	int fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
	struct sockaddr_nl address = { AF_NETLINK, .nl_pid = getpid() };
	struct nlmsghdr request = { sizeof(request), NLMSG_NOOP, NLM_F_REQUEST | NLM_F_ACK, 1,
				    port };
	char answer[64];
	struct iovec data = { &request, sizeof(request) };
	struct msghdr message = { &address, sizeof(address), &data, 1 };

	if (bind(fd, (void *)&address, sizeof(address)))
		_exit(1);
	send(fd, &request, sizeof(request), 0);
	recv(fd, answer, sizeof(answer), 0);
	address.nl_pid = 0;
	sendmsg(fd, &message, 0);
	data = (struct iovec){ answer, sizeof(answer) };
	if (recvmsg(fd, &message, 0) < 0)
		_exit(1);
}

int main(void)
{
	int ready[2];
	sigset_t ended;
	char byte;

	sigemptyset(&ended);
	sigaddset(&ended, SIGCHLD);
	sigaddset(&ended, SIGUSR1);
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
		sigwaitinfo(&ended, NULL);
		/* So that the parent is most likely in its wait, which leaves the child unreaped.
		 */
		usleep(LINGER_MICROSECONDS);
		_exit(0);
	}
	close(ready[1]);
	if (read(ready[0], &byte, 1))
		return 1;
	name_group(child);
	/* That is under -f. Without it, weir would leave the thread to the tracer that is named. */
	if (getpid() == 1)
		prctl(PR_SET_PTRACER, child, 0, 0, 0);
	ask_for_peer();
	name_port(child);
	syscall(SYS_kcmp, getpid(), child, KCMP_FILE, STDIN_FILENO, ready[1] + 1);
	syscall(SYS_pidfd_getfd, syscall(SYS_pidfd_open, child, 0), STDIN_FILENO, 0);
	kill(child, SIGUSR1);
	waitid(P_PID, child, NULL, WEXITED | WNOWAIT);
	sigprocmask(SIG_UNBLOCK, &ended, NULL);
	return 0;
}
