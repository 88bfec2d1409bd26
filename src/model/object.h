/* What a descriptor refers to: a file, a pipe, or a socket and its peer. */
#pragma once

#include "base/buffer.h"
#include "record/piece.h"

enum weir_object_kind {
	WEIR_OBJECT_UNNAMED, /* it was opened where weir did not see it */
	WEIR_OBJECT_FILE,
	WEIR_OBJECT_PIPE,
	WEIR_OBJECT_SOCKET,
	WEIR_OBJECT_OTHER,
};

struct weir_object {
	char *name; /* comes from outside: escape it */
	enum weir_object_kind kind;
	uint32_t references;
	uint32_t tag;	/* for the one analysis that wants it; becomes 0 with each new name */
	uint64_t inode; /* or 0 */

	/* The rest is for sockets. */
	const char *protocol;
	bool has_peer;
	bool is_stream;
	/* Descriptors that are sent go under the first key, and are received under the second. */
	uint64_t send_key, receive_key;
};

const char *weir_object_kind_name(enum weir_object_kind kind);

/* These return NULL without memory. All the functions below accept that. */
WEIR_PRINTF(2)
struct weir_object *weir_object_create(enum weir_object_kind kind, const char *format, ...);
struct weir_object *weir_object_create_socket(int family, int type);
/* From a FILE piece. */
struct weir_object *weir_object_create_described(const struct weir_piece *piece);

static inline struct weir_object *weir_object_hold(struct weir_object *object)
{
	if (object)
		object->references++;
	return object;
}

/* NULL for all but a file whose absolute path is known. */
static inline const char *weir_object_path(const struct weir_object *object)
{
	return object && object->kind == WEIR_OBJECT_FILE && *object->name == '/' ? object->name
										  : NULL;
}

void weir_object_drop(struct weir_object *object);
WEIR_PRINTF(2) void weir_object_rename(struct weir_object *object, const char *format, ...);

/* Names a socket by a struct sockaddr: its peer's, or else its own. Returns whether it could. */
bool weir_object_set_address(struct weir_object *socket, const void *address, size_t size,
			     bool is_peer);
/* The same by a SOCKET piece, which may be NULL. */
void weir_object_set_endpoints(struct weir_object *socket, const struct weir_piece *piece);
