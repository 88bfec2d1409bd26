#include "model/sockets.h"

#include <arpa/inet.h>
#include <string.h>

#include "record/piece.h"
#include "syscall/net/generated/socket.h"

enum {
	ANY = -1
};

struct protocol_name {
	int family;
	int type;
	int protocol;
	const char *name;
};

static const struct protocol_name protocol_names[] = {
	{ AF_INET, SOCK_STREAM, IPPROTO_TCP, "TCP" },
	{ AF_INET6, SOCK_STREAM, IPPROTO_TCP, "TCPv6" },
	{ AF_UNIX, SOCK_STREAM, ANY, "UNIX-STREAM" },
	{ AF_UNIX, ANY, ANY, "UNIX" },
	{ AF_INET, SOCK_RAW, ANY, "RAW" },
	{ AF_INET6, SOCK_RAW, ANY, "RAWv6" },
	{ AF_INET, ANY, IPPROTO_UDP, "UDP" },
	{ AF_INET6, ANY, IPPROTO_UDP, "UDPv6" },
	{ AF_NETLINK, ANY, ANY, "NETLINK" },
	{ AF_PACKET, ANY, ANY, "PACKET" },
	{ AF_INET, ANY, IPPROTO_ICMP, "PING" },
	{ AF_INET6, ANY, IPPROTO_ICMPV6, "PINGv6" },
	{ AF_INET, ANY, IPPROTO_MPTCP, "MPTCP" },
	{ AF_INET6, ANY, IPPROTO_MPTCP, "MPTCPv6" },
	{ AF_INET, ANY, IPPROTO_SCTP, "SCTP" },
	{ AF_INET6, ANY, IPPROTO_SCTP, "SCTPv6" },
	{ AF_INET, ANY, IPPROTO_UDPLITE, "UDP-Lite" },
	{ AF_INET6, ANY, IPPROTO_UDPLITE, "UDPLITEv6" },
};

static const char *name_protocol(const struct weir_socket *socket)
{
	for (size_t i = 0; i < WEIR_COUNT(protocol_names); i++) {
		const struct protocol_name *each = &protocol_names[i];

		if (each->family == socket->family &&
		    (each->type == ANY || each->type == socket->type) &&
		    (each->protocol == ANY || each->protocol == socket->protocol))
			return each->name;
	}
	return NULL;
}

void weir_format_endpoint(char text[WEIR_ENDPOINT_SIZE], int family, const void *address,
			  uint16_t port)
{
	char host[INET6_ADDRSTRLEN];

	snprintf(text, WEIR_ENDPOINT_SIZE, family == AF_INET ? "%s:%u" : "[%s]:%u",
		 inet_ntop(family, address, host, sizeof(host)), port);
}

static void format_endpoint(char *text, int family, const void *address, uint16_t port)
{
	if (port)
		weir_format_endpoint(text, family, address, port);
}

static void format_netlink_port(char *text, const struct weir_socket *socket)
{
	const char *name = weir_constant_name(&weir_netlink_protocols, socket->protocol);

	if (name)
		snprintf(text, WEIR_ENDPOINT_SIZE, "%s:%u", name + strlen("NETLINK_"),
			 socket->netlink.port);
	else
		snprintf(text, WEIR_ENDPOINT_SIZE, "%u:%u", socket->protocol, socket->netlink.port);
}

static void view_path(const struct weir_socket *socket, struct weir_socket_view *view)
{
	size_t size = WEIR_MIN(socket->path_size, WEIR_SOCKET_PATH_SIZE);

	if (!size)
		return;
	view->abstract = !socket->local.path[0];
	view->path = socket->local.path + view->abstract;
	view->path_size = view->abstract ? size - 1 : strnlen(view->path, size);
}

bool weir_socket_view(const struct weir_piece *piece, struct weir_socket_view *view)
{
	const struct weir_socket *socket = WEIR_PIECE_AS(struct weir_socket, piece);

	if (!socket)
		return false;
	*view = (struct weir_socket_view){ name_protocol(socket), socket->inode };
	if (socket->family == AF_INET || socket->family == AF_INET6) {
		format_endpoint(view->local, socket->family, socket->inet.local,
				socket->inet.local_port);
		format_endpoint(view->remote, socket->family, socket->inet.remote,
				socket->inet.remote_port);
	} else if (socket->family == AF_UNIX) {
		view->peer_inode = socket->local.peer_inode;
		view_path(socket, view);
	} else if (socket->family == AF_NETLINK && socket->netlink.port) {
		format_netlink_port(view->local, socket);
	}
	return view->protocol;
}
