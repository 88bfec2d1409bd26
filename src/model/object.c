#include "model/object.h"

#include <arpa/inet.h>
#include <sys/stat.h>
#include <sys/un.h>

#include "base/text.h"
#include "model/sockets.h"

static const char local_protocol[] = "unix";

const char *weir_object_kind_name(enum weir_object_kind kind)
{
	static const char *const names[] = { "unnamed", "file", "pipe", "socket", "other" };

	return names[kind];
}

/* Takes over `name`, which may be NULL. */
static struct weir_object *create_named(enum weir_object_kind kind, char *name)
{
	struct weir_object *object = name ? malloc(sizeof(*object)) : NULL;

	if (object)
		*object = (struct weir_object){ name, kind, .references = 1, .protocol = "socket" };
	else
		free(name);
	return object;
}

struct weir_object *weir_object_create(enum weir_object_kind kind, const char *format, ...)
{
	return create_named(kind, WEIR_FORMAT_ARGUMENTS(format));
}

void weir_object_rename(struct weir_object *object, const char *format, ...)
{
	char *name = object ? WEIR_FORMAT_ARGUMENTS(format) : NULL;

	if (!name)
		return;
	free(object->name);
	object->name = name;
	object->tag = 0;
}

void weir_object_drop(struct weir_object *object)
{
	if (!object || --object->references)
		return;
	free(object->name);
	free(object);
}

static void set_protocol(struct weir_object *socket, int family, int type)
{
	bool is_inet = family == AF_INET || family == AF_INET6;

	socket->is_stream = type == SOCK_STREAM || type == SOCK_SEQPACKET;
	if (is_inet)
		socket->protocol = type == SOCK_STREAM ? "tcp" : type == SOCK_DGRAM ? "udp" : "ip";
	else if (family == AF_UNIX)
		socket->protocol = local_protocol;
	else if (family == AF_NETLINK || family == AF_PACKET)
		socket->protocol = family == AF_NETLINK ? "netlink" : "packet";
	weir_object_rename(socket, "%s:[no address]", socket->protocol);
}

struct weir_object *weir_object_create_socket(int family, int type)
{
	struct weir_object *socket = weir_object_create(WEIR_OBJECT_SOCKET, "socket");

	if (socket)
		set_protocol(socket, family, type & ~(SOCK_CLOEXEC | SOCK_NONBLOCK));
	return socket;
}

struct weir_object *weir_object_create_described(const struct weir_piece *piece)
{
	const struct weir_file *file = weir_piece_data(piece);
	enum weir_object_kind kind = WEIR_OBJECT_FILE;
	WEIR_AUTO_BUFFER struct weir_buffer path = { 0 };

	weir_file_append_path(piece, &path);
	if (file->flags & WEIR_FILE_PSEUDO || !path.size || *path.data != '/')
		kind = S_ISFIFO(file->mode)   ? WEIR_OBJECT_PIPE
		       : S_ISSOCK(file->mode) ? WEIR_OBJECT_SOCKET
					      : WEIR_OBJECT_OTHER;
	struct weir_object *object = create_named(kind, strndup(path.data ?: "", path.size));

	if (object)
		object->inode = file->inode;
	return object;
}

/* Both ends of a local socket go by the path of the one that listens. */
static void set_path(struct weir_object *socket, const char *path, size_t size, bool abstract)
{
	socket->protocol = local_protocol;
	weir_object_rename(socket, "%s:%s%.*s", local_protocol, abstract ? "@" : "", (int)size,
			   path);
}

static void set_endpoint(struct weir_object *socket, const char *endpoint, bool is_peer)
{
	weir_object_rename(socket, is_peer ? "%s:%s" : "%s:[at %s]", socket->protocol, endpoint);
	socket->has_peer = is_peer;
}

bool weir_object_set_address(struct weir_object *socket, const void *address, size_t size,
			     bool is_peer)
{
	const size_t path_offset = offsetof(struct sockaddr_un, sun_path);
	union {
		struct sockaddr_in inet;
		struct sockaddr_in6 inet6;
		struct sockaddr_un local;
	} all;
	char endpoint[WEIR_ENDPOINT_SIZE];

	if (!socket || !address || size <= path_offset)
		return false;
	size = WEIR_MIN(size, sizeof(all.local));
	memcpy(memset(&all, 0, sizeof(all)), address, size);
	int family = all.local.sun_family;

	if (family == AF_UNIX) {
		bool abstract = !all.local.sun_path[0];

		set_path(socket, all.local.sun_path + abstract, size - path_offset - abstract,
			 abstract);
		socket->has_peer = is_peer;
		return true;
	}
	if (family != AF_INET && family != AF_INET6)
		return false;
	weir_format_endpoint(endpoint, family,
			     family == AF_INET ? (void *)&all.inet.sin_addr : &all.inet6.sin6_addr,
			     ntohs(all.inet.sin_port));
	set_endpoint(socket, endpoint, is_peer);
	return true;
}

void weir_object_set_endpoints(struct weir_object *socket, const struct weir_piece *piece)
{
	struct weir_socket_view view;

	if (!socket || !weir_socket_view(piece, &view))
		return;
	const struct weir_socket *described = weir_piece_data(piece);

	socket->inode = view.inode;
	if (!strcmp(socket->protocol, "socket"))
		set_protocol(socket, described->family, described->type);
	if (view.path)
		set_path(socket, view.path, view.path_size, view.abstract);
	else if (*view.remote || *view.local)
		set_endpoint(socket, *view.remote ? view.remote : view.local, *view.remote);
	else if (view.peer_inode && !socket->send_key && !socket->has_peer)
		weir_object_rename(socket, "%s:[%llu]", local_protocol,
				   (unsigned long long)WEIR_MIN(view.inode, view.peer_inode));
	socket->has_peer |= view.peer_inode || described->family == AF_NETLINK;
}
