/* Preloaded into a tracer, it makes sockets of NETLINK_USERSOCK seem to be of PROTOCOL. */
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <linux/netlink.h>
#include <linux/netlink_diag.h>
#include <linux/sock_diag.h>

#ifndef PROTOCOL
#define PROTOCOL NETLINK_CRYPTO
#endif

/* How strace asks. */
ssize_t recvmsg(int fd, struct msghdr *message, int flags)
{
	ssize_t size = syscall(SYS_recvmsg, fd, message, flags), left = size;

	for (struct nlmsghdr *header = message->msg_iov->iov_base; NLMSG_OK(header, left);
	     header = NLMSG_NEXT(header, left)) {
		struct netlink_diag_msg *socket = NLMSG_DATA(header);

		if (header->nlmsg_type == SOCK_DIAG_BY_FAMILY &&
		    socket->ndiag_protocol == NETLINK_USERSOCK)
			socket->ndiag_protocol = PROTOCOL;
	}
	return size;
}

/* How the ptrace back end asks. */
int getsockopt(int fd, int level, int optname, void *optval, socklen_t *optlen)
{
	int result = syscall(SYS_getsockopt, fd, level, optname, optval, optlen);

	if (!result && level == SOL_SOCKET && optname == SO_PROTOCOL &&
	    *(int *)optval == NETLINK_USERSOCK)
		*(int *)optval = PROTOCOL;
	return result;
}
