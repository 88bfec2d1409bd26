#include "why/sockets.h"

#include <fcntl.h>
#include <netinet/tcp.h>
#include <sched.h>
#include <sys/stat.h>
#include <sys/uio.h>

#include <linux/inet_diag.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <linux/unix_diag.h>

#include "base/proc.h"

enum {
	REPLY_SIZE = 32 * 1024,
	/* A busy server has many that are closed already. */
	STATES = ~(1 << TCP_TIME_WAIT),
};

/* A Unix connection that has not been accepted. */
struct pending {
	uint32_t client, listener;
};

struct listing {
	struct weir_why_network *network;
	struct weir_buffer pending;
	int diag;
};

#define for_each_attribute(attribute, header, body)                                            \
	for (const struct rtattr *(attribute) = (const void *)((body) + 1);                    \
	     RTA_OK(attribute,                                                                 \
		    (const char *)(header) + (header)->nlmsg_len - (const char *)(attribute)); \
	     (attribute) =                                                                     \
		     (const void *)((const char *)(attribute) + RTA_ALIGN((attribute)->rta_len)))

void weir_why_name_socket(struct weir_why_socket *socket, const char *path, size_t size)
{
	size = WEIR_MIN(size, sizeof(socket->name) - 1);
	if (size && *path)
		size = strnlen(path, size);
	for (size_t i = 0; i < size; i++)
		socket->name[i] = path[i] ?: '@';
	socket->name[size] = '\0';
}

static struct weir_why_socket parse_unix(struct listing *listing, const struct nlmsghdr *header)
{
	const struct unix_diag_msg *body = NLMSG_DATA(header);
	struct weir_why_socket socket = { body->udiag_ino, .state = body->udiag_state };

	for_each_attribute(attribute, header, body) {
		const uint32_t *words = RTA_DATA(attribute);
		size_t size = RTA_PAYLOAD(attribute);

		if (attribute->rta_type == UNIX_DIAG_NAME) {
			weir_why_name_socket(&socket, RTA_DATA(attribute), size);
		} else if (attribute->rta_type == UNIX_DIAG_PEER) {
			socket.peer = words[0];
		} else if (attribute->rta_type == UNIX_DIAG_VFS) {
			socket.file_inode = words[0];
		} else if (attribute->rta_type == UNIX_DIAG_RQLEN) {
			socket.unread = words[0];
			socket.unsent = words[1];
		} else if (attribute->rta_type == UNIX_DIAG_ICONS) {
			for (size_t i = 0; i < size / sizeof(*words); i++)
				weir_buffer_append(&listing->pending,
						   &(struct pending){ words[i], socket.inode },
						   sizeof(struct pending));
		}
	}
	return socket;
}

static struct weir_why_endpoint endpoint_of(int family, const __be32 *address, __be16 port)
{
	struct weir_why_endpoint endpoint = { .port = ntohs(port) };
	const __be32 mapped[] = { 0, 0, htonl(UINT16_MAX), address[0] };

	memcpy(&endpoint.address, family == AF_INET ? mapped : address, sizeof(endpoint.address));
	return endpoint;
}

static struct weir_why_socket parse_inet(const struct nlmsghdr *header, uint8_t protocol)
{
	const struct inet_diag_msg *body = NLMSG_DATA(header);
	struct weir_why_socket socket = {
		body->idiag_inode,
		protocol,
		body->idiag_state,
		body->idiag_rqueue,
		body->idiag_wqueue,
		endpoint_of(body->idiag_family, body->id.idiag_src, body->id.idiag_sport),
		endpoint_of(body->idiag_family, body->id.idiag_dst, body->id.idiag_dport),
	};

	for_each_attribute(attribute, header, body) {
		struct tcp_info info = {};

		if (attribute->rta_type != INET_DIAG_INFO)
			continue;
		memcpy(&info, RTA_DATA(attribute), WEIR_MIN(RTA_PAYLOAD(attribute), sizeof(info)));
		socket.retransmissions = info.tcpi_total_retrans;
	}
	return socket;
}

/* `body` is the request. With a `protocol` of 0 it is for Unix sockets. */
static void dump(struct listing *listing, const void *body, size_t size, uint8_t protocol)
{
	struct nlmsghdr request = { NLMSG_LENGTH(size), SOCK_DIAG_BY_FAMILY,
				    NLM_F_REQUEST | NLM_F_DUMP };
	struct iovec parts[] = { { &request, sizeof(request) }, { (void *)body, size } };
	uint32_t reply[REPLY_SIZE / sizeof(uint32_t)];

	if (writev(listing->diag, parts, WEIR_COUNT(parts)) < 0)
		return;
	for (ssize_t left; (left = recv(listing->diag, reply, sizeof(reply), 0)) > 0;) {
		for (const struct nlmsghdr *header = (const void *)reply; NLMSG_OK(header, left);
		     header = NLMSG_NEXT(header, left)) {
			if (header->nlmsg_type != SOCK_DIAG_BY_FAMILY)
				return;
			struct weir_why_socket socket = protocol ? parse_inet(header, protocol)
								 : parse_unix(listing, header);

			weir_buffer_append(&listing->network->sockets, &socket, sizeof(socket));
		}
	}
}

static uint64_t hash_of(const struct weir_why_endpoint *local,
			const struct weir_why_endpoint *remote)
{
	const struct in6_addr addresses[] = { local->address, remote->address };

	return weir_hash((const char *)addresses, sizeof(addresses)) ^
	       ((uint32_t)local->port << 16 | remote->port);
}

static void index_sockets(struct weir_why *why, const struct listing *listing)
{
	struct weir_why_network *network = listing->network;

	why->failed |= network->sockets.failed || listing->pending.failed;
	weir_for_each_item(struct weir_why_socket, socket, &network->sockets) {
		if (socket->inode)
			why->failed |= !weir_map_put(&network->by_inode, socket->inode, socket);
		if (socket->state == TCP_LISTEN)
			weir_why_append(why, &network->listeners, socket);
		else if (socket->protocol == IPPROTO_TCP)
			why->failed |=
				!weir_map_put(&network->by_endpoints,
					      hash_of(&socket->local, &socket->remote), socket);
	}
	weir_for_each_item(const struct pending, pending, &listing->pending) {
		struct weir_why_socket *client = weir_map_get(&network->by_inode, pending->client);

		if (client)
			client->listener = pending->listener;
	}
}

/* A socket stays in the namespace in which it was made. */
static int open_diag(int namespace, ino_t inode)
{
	WEIR_AUTO_CLOSE int own = open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC);
	struct stat status;
	bool is_other = !fstat(own, &status) && status.st_ino != inode;

	if (is_other && setns(namespace, CLONE_NEWNET))
		return -1;
	int diag = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);

	if (is_other)
		setns(own, CLONE_NEWNET);
	return diag;
}

static void list_sockets(struct weir_why *why, struct weir_why_network *network, int diag)
{
	static const uint8_t families[] = { AF_INET, AF_INET6 };
	static const uint8_t protocols[] = { IPPROTO_TCP, IPPROTO_UDP };
	const struct unix_diag_req local = { AF_UNIX, .udiag_states = STATES,
					     .udiag_show = UDIAG_SHOW_NAME | UDIAG_SHOW_VFS |
							   UDIAG_SHOW_PEER | UDIAG_SHOW_ICONS |
							   UDIAG_SHOW_RQLEN };
	struct listing listing = { network, .diag = diag };

	dump(&listing, &local, sizeof(local), 0);
	for (size_t family = 0; family < WEIR_COUNT(families); family++) {
		for (size_t protocol = 0; protocol < WEIR_COUNT(protocols); protocol++) {
			const struct inet_diag_req_v2 inet = { families[family],
							       protocols[protocol],
							       1 << (INET_DIAG_INFO - 1),
							       .idiag_states = STATES };

			dump(&listing, &inet, sizeof(inet), protocols[protocol]);
		}
	}
	index_sockets(why, &listing);
	weir_buffer_release(&listing.pending);
}

const struct weir_why_network *weir_why_network(struct weir_why *why, pid_t tid)
{
	WEIR_AUTO_CLOSE int namespace = open(WEIR_PROC_PATH(tid, "ns/net"), O_RDONLY | O_CLOEXEC);
	struct stat status = {};

	fstat(namespace, &status);
	struct weir_why_network *network = weir_map_get(&why->networks, status.st_ino);

	if (network)
		return network;
	network = weir_map_obtain(&why->networks, status.st_ino, sizeof(*network));
	why->failed |= !network;
	WEIR_AUTO_CLOSE int diag = open_diag(namespace, status.st_ino);

	if (diag < 0)
		weir_why_note(why, "the sockets of a network namespace could not be seen%s",
			      geteuid() ? "; run weir with sudo" : "");
	else if (network)
		list_sockets(why, network, diag);
	return network;
}

static void destroy_network(void *value)
{
	struct weir_why_network *network = value;

	weir_buffer_release(&network->sockets);
	weir_buffer_release(&network->listeners);
	weir_map_release(&network->by_inode, NULL);
	weir_map_release(&network->by_endpoints, NULL);
	free(network);
}

void weir_why_release_networks(struct weir_why *why)
{
	weir_map_release(&why->networks, destroy_network);
}

const struct weir_why_socket *weir_why_tcp_peer(const struct weir_why_network *network,
						const struct weir_why_socket *socket)
{
	const struct weir_why_socket *peer =
		weir_map_get(&network->by_endpoints, hash_of(&socket->remote, &socket->local));

	return peer && peer->local.port == socket->remote.port &&
			       IN6_ARE_ADDR_EQUAL(&peer->local.address, &socket->remote.address)
		       ? peer
		       : NULL;
}
