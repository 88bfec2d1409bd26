/* Sockets: the local peer, the listener that does not accept, or what is known of a remote peer. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <sys/stat.h>

#include "why/sockets.h"
#include "why/threads.h"
#include "why/wait.h"

enum {
	IPV4_IN_IPV6 = 12,
	ENDPOINT_SIZE = INET6_ADDRSTRLEN + sizeof("[]:65535"),
};

/* A socket that a thread waits for. */
struct waited {
	struct weir_why *why;
	struct weir_why_wait *wait;
	const struct weir_why_network *network;
	const struct weir_why_socket *socket;
	dev_t device; /* of all sockets */
};

static const char *format_endpoint(const struct weir_why_endpoint *endpoint,
				   char text[ENDPOINT_SIZE])
{
	char address[INET6_ADDRSTRLEN];
	bool is_v4 = IN6_IS_ADDR_V4MAPPED(&endpoint->address);

	inet_ntop(is_v4 ? AF_INET : AF_INET6,
		  endpoint->address.s6_addr + (is_v4 ? IPV4_IN_IPV6 : 0), address, sizeof(address));
	snprintf(text, ENDPOINT_SIZE, is_v4 ? "%s:%u" : "[%s]:%u", address, endpoint->port);
	return text;
}

/* `other` is the peer or the listener, or NULL. Of two Unix sockets, only the server's has a name.
 */
static void say_name(const struct waited *waited, const struct weir_why_socket *other)
{
	const struct weir_why_socket *socket = waited->socket;
	const char *protocol = socket->protocol == IPPROTO_TCP ? "TCP" : "UDP";
	const char *name = *socket->name || !other ? socket->name : other->name;
	char local[ENDPOINT_SIZE], remote[ENDPOINT_SIZE];

	if (socket->remote.port)
		weir_why_say_object(waited->wait, "%s %s->%s", protocol,
				    format_endpoint(&socket->local, local),
				    format_endpoint(&socket->remote, remote));
	else if (socket->protocol)
		weir_why_say_object(waited->wait, "%s %s", protocol,
				    format_endpoint(&socket->local, local));
	else if (*name)
		weir_why_say_object(waited->wait, "Unix socket %s", name);
	else
		weir_why_say_object(waited->wait, "Unix socket:[%u]", socket->inode);
}

static void add_openers(const struct waited *waited, const struct weir_why_socket *socket)
{
	weir_why_for_each_opener(opener, waited->why, waited->device, socket->inode)
		weir_why_add_process(waited->wait, opener->pid);
}

static void say_openers(const struct waited *waited)
{
	weir_why_say_holders(waited->why, waited->wait);
	if (!waited->wait->holders.size)
		weir_why_say(waited->wait, "a process that weir cannot see");
}

static void say_unaccepted(const struct waited *waited, const struct weir_why_socket *listener)
{
	add_openers(waited, listener);
	weir_why_say(waited->wait, ", which ");
	say_openers(waited);
	weir_why_say(waited->wait, " has not accepted; its queue has %u, for a backlog of %u",
		     listener->unread, listener->unsent);
}

static bool is_any_address(const struct in6_addr *address)
{
	return IN6_IS_ADDR_UNSPECIFIED(address) ||
	       (IN6_IS_ADDR_V4MAPPED(address) && !address->s6_addr32[3]);
}

static bool goes_to_own_host(const struct weir_why_socket *socket)
{
	const struct in6_addr *remote = &socket->remote.address;

	return IN6_ARE_ADDR_EQUAL(remote, &socket->local.address) ||
	       (IN6_IS_ADDR_V4MAPPED(remote) && remote->s6_addr[IPV4_IN_IPV6] == IN_LOOPBACKNET);
}

/* Of several on one port, the one with the longest queue. */
static const struct weir_why_socket *find_tcp_listener(const struct waited *waited)
{
	const struct weir_why_endpoint *wanted = &waited->socket->remote;
	const struct weir_why_socket *best = NULL;

	weir_for_each_item(const struct weir_why_socket *, item, &waited->network->listeners) {
		const struct weir_why_socket *listener = *item;

		if (listener->protocol && listener->local.port == wanted->port &&
		    (is_any_address(&listener->local.address) ||
		     IN6_ARE_ADDR_EQUAL(&listener->local.address, &wanted->address)) &&
		    listener->unread > (best ? best->unread : 0))
			best = listener;
	}
	return best;
}

static void find_other_end(const struct waited *waited, const struct weir_why_socket **peer,
			   const struct weir_why_socket **listener)
{
	const struct weir_why_socket *socket = waited->socket;

	*peer = *listener = NULL;
	if (!socket->protocol) {
		*peer = weir_map_get(&waited->network->by_inode, socket->peer);
		*listener = weir_map_get(&waited->network->by_inode, socket->listener);
	} else if (socket->protocol == IPPROTO_TCP) {
		const struct weir_why_socket *other = weir_why_tcp_peer(waited->network, socket);

		if (other && other->inode)
			*peer = other;
		else if (other || goes_to_own_host(socket))
			*listener = find_tcp_listener(waited);
	}
}

static void describe_connection(const struct waited *waited)
{
	const struct weir_why_socket *socket = waited->socket, *peer, *listener;
	struct weir_why_wait *wait = waited->wait;

	find_other_end(waited, &peer, &listener);
	/* The kernel gives up by itself. */
	wait->is_open = socket->state == TCP_SYN_SENT;
	weir_why_say(wait, wait->is_open      ? "to connect "
			   : wait->is_sending ? "to send on "
					      : "for data on ");
	say_name(waited, peer ?: listener);
	if (listener) {
		say_unaccepted(waited, listener);
	} else if (peer) {
		add_openers(waited, peer);
		weir_why_say(wait, ", whose peer is ");
		say_openers(waited);
		if (peer->unread)
			weir_why_say(wait, ", with %u bytes unread", peer->unread);
	} else if (socket->protocol == IPPROTO_TCP) {
		weir_why_say(wait,
			     ", whose peer is remote: %u bytes unacknowledged, %u unread, "
			     "%u retransmissions",
			     socket->unsent, socket->unread, socket->retransmissions);
	}
}

static bool find_socket(struct waited *waited, pid_t tid, const struct weir_why_file *file)
{
	waited->device = file->device;
	waited->network = weir_why_network(waited->why, tid);
	waited->socket =
		waited->network ? weir_map_get(&waited->network->by_inode, file->inode) : NULL;
	return waited->socket;
}

void weir_why_socket(struct weir_why *why, const struct weir_why_thread *thread,
		     const struct weir_why_file *file, struct weir_why_wait *wait)
{
	struct waited waited = { why, wait };

	wait->kind = WEIR_WHY_SOCKET;
	if (!find_socket(&waited, thread->tid, file)) {
		weir_why_say(wait, wait->is_sending ? "to send on " : "for data on ");
		weir_why_say_object(wait, "%s", file->name);
	} else if (waited.socket->state == TCP_LISTEN) {
		weir_why_say(wait, "for a connection to ");
		say_name(&waited, NULL);
	} else {
		describe_connection(&waited);
	}
}

/* The listener may have been bound under another name of the same file. */
static const struct weir_why_socket *find_unix_listener(const struct waited *waited, pid_t tid,
							const struct sockaddr_un *address)
{
	const char *name = waited->socket->name;
	WEIR_AUTO_BUFFER struct weir_buffer path = {};
	struct statx file = {};

	weir_buffer_printf(&path, "/proc/%d/%s/%s", tid, *name == '/' ? "root" : "cwd", name);
	if (*address->sun_path &&
	    (path.failed || statx(AT_FDCWD, path.data, AT_STATX_DONT_SYNC, STATX_INO, &file)))
		return NULL;
	weir_for_each_item(const struct weir_why_socket *, item, &waited->network->listeners) {
		const struct weir_why_socket *listener = *item;

		if (!listener->protocol && listener->unread > listener->unsent &&
		    listener->file_inode == (uint32_t)file.stx_ino &&
		    (file.stx_ino || !strcmp(listener->name, name)))
			return listener;
	}
	return NULL;
}

/* A Unix socket has no peer while the listener's queue is full, so the call has to tell. */
struct weir_why_wait *weir_why_connect(struct weir_why *why, struct weir_why_thread *thread)
{
	struct sockaddr_un address = {};
	size_t size = WEIR_MIN((uint32_t)thread->args[2], sizeof(address));
	struct weir_why_socket named = {};
	struct weir_why_file file;
	struct waited waited = { why };

	if (size <= sizeof(address.sun_family) ||
	    !weir_why_read(thread, thread->args[1], &address, size) ||
	    address.sun_family != AF_UNIX ||
	    !weir_why_describe_file(thread->tid, thread->args[0], &file) ||
	    !find_socket(&waited, thread->tid, &file))
		return weir_why_wait_for_descriptor(why, thread, thread->args[0], WEIR_WHY_SENDS);
	weir_why_name_socket(&named, address.sun_path, size - sizeof(address.sun_family));
	waited.socket = &named;
	waited.wait = weir_why_new_wait(why, WEIR_WHY_SOCKET);
	waited.wait->fd = thread->args[0];
	waited.wait->is_sending = true;
	weir_why_say(waited.wait, "to connect to ");
	say_name(&waited, NULL);
	const struct weir_why_socket *listener = find_unix_listener(&waited, thread->tid, &address);

	if (listener)
		say_unaccepted(&waited, listener);
	return waited.wait;
}
