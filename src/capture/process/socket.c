/* The socket is borrowed for a moment and asked itself, which works in any network namespace. */
#include "capture/process/socket.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/xattr.h>

#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <linux/unix_diag.h>

#include "capture/process/borrow.h"
#include "capture/process/proc.h"

union address {
	struct sockaddr any;
	struct sockaddr_in inet;
	struct sockaddr_in6 inet6;
	struct sockaddr_un local;
	struct sockaddr_nl netlink;
};

static bool is_netlink(const char *path)
{
	static const char wanted[] = "NETLINK";
	char name[sizeof(wanted)];

	return getxattr(path, "system.sockprotoname", name, sizeof(name)) == sizeof(name) &&
	       !memcmp(name, wanted, sizeof(name));
}

static int option_of(int socket, int name)
{
	int value = 0;

	getsockopt(socket, SOL_SOCKET, name, &value, &(socklen_t){ sizeof(value) });
	return value;
}

static uint16_t split_address(const union address *address, __u8 *bytes)
{
	if (address->any.sa_family == AF_INET)
		memcpy(bytes, &address->inet.sin_addr, sizeof(struct in_addr));
	else
		memcpy(bytes, &address->inet6.sin6_addr, sizeof(struct in6_addr));
	return ntohs(address->inet.sin_port);
}

/* Unlike getpeername(), SO_PEERNAME answers while a connection is being made, and after it. */
static void describe_inet(int socket, const union address *local, socklen_t size,
			  struct weir_socket *described)
{
	union address remote = { 0 };

	described->inet.local_port = split_address(local, described->inet.local);
	if (!getsockopt(socket, SOL_SOCKET, SO_PEERNAME, &remote, &size))
		described->inet.remote_port = split_address(&remote, described->inet.remote);
}

/* Only sock_diag knows it, and only in weir's own network namespace. */
static uint32_t unix_peer_of(uint32_t inode)
{
	const struct {
		struct nlmsghdr header;
		struct unix_diag_req body;
	} request = { { sizeof(request), SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST },
		      { AF_UNIX, .udiag_ino = inode, .udiag_show = UDIAG_SHOW_PEER,
			.udiag_cookie = { ~0U, ~0U } } };
	struct {
		struct nlmsghdr header;
		struct unix_diag_msg body;
		struct nlattr attribute;
		uint32_t peer;
	} reply;
	WEIR_AUTO_CLOSE int diag = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);

	if (send(diag, &request, sizeof(request), 0) < 0 ||
	    recv(diag, &reply, sizeof(reply), MSG_DONTWAIT) != sizeof(reply))
		return 0;
	bool has_peer = reply.header.nlmsg_type == SOCK_DIAG_BY_FAMILY &&
			reply.attribute.nla_type == UNIX_DIAG_PEER;

	return has_peer ? reply.peer : 0;
}

static void describe_endpoints(int socket, struct weir_socket *described)
{
	union address local = { 0 };
	socklen_t size = sizeof(local);

	if (getsockname(socket, &local.any, &size))
		return;
	if (described->family == AF_INET || described->family == AF_INET6) {
		describe_inet(socket, &local, size, described);
	} else if (described->family == AF_NETLINK) {
		described->netlink.port = local.netlink.nl_pid;
	} else if (described->family == AF_UNIX) {
		described->path_size = WEIR_MIN(size - sizeof(sa_family_t), WEIR_SOCKET_PATH_SIZE);
		memcpy(described->local.path, local.local.sun_path, described->path_size);
		described->local.peer_inode = unix_peer_of(described->inode);
	}
}

bool weir_socket_describe(pid_t tid, int fd, bool endpoints, struct weir_socket *described)
{
	const char *path = WEIR_PROC_PATH(tid, "fd/%d", fd);
	struct stat theirs, ours;

	if ((!endpoints && !is_netlink(path)) || stat(path, &theirs) || !S_ISSOCK(theirs.st_mode))
		return false;
	WEIR_AUTO_CLOSE int socket = weir_borrow_descriptor(tid, fd);

	/* The leader, through which older kernels lend it, may have other descriptors. */
	if (fstat(socket, &ours) || ours.st_ino != theirs.st_ino)
		return false;
	memset(described, 0, sizeof(*described));
	described->inode = ours.st_ino;
	described->family = option_of(socket, SO_DOMAIN);
	described->type = option_of(socket, SO_TYPE);
	described->protocol = option_of(socket, SO_PROTOCOL);
	describe_endpoints(socket, described);
	return true;
}

bool weir_socket_may_time_out(pid_t tid, int fd, bool sending)
{
	WEIR_AUTO_CLOSE int socket = weir_borrow_descriptor(tid, fd);
	struct timeval timeout = {};

	getsockopt(socket, SOL_SOCKET, sending ? SO_SNDTIMEO : SO_RCVTIMEO, &timeout,
		   &(socklen_t){ sizeof(timeout) });
	return socket < 0 || timeout.tv_sec || timeout.tv_usec;
}
