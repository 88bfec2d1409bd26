/* What the printers of netlink share. Messages are peeked whole, and then cut into spans. */
#pragma once

#include "syscall/net/net.h"
#include "syscall/netlink/layout.h"

/* What attributes need to know of their message. */
struct weir_netlink_context {
	uint8_t family;
	int link_type;	       /* ARPHRD_ETHER and so on, or -1 */
	struct weir_span kind; /* of the link, once an attribute has named it */
};

/* A header and its payload: [header, payload] in text, or the header alone. */
const struct weir_group *weir_netlink_pair(bool has_payload);

/*
 * Walks messages, attributes or hops, each of which starts with its own length. Text has brackets
 * only around more than one.
 */
struct weir_netlink_list {
	struct weir_span rest;
	size_t header_size;
	size_t length_size;
	size_t count;
	bool several;
};

void weir_netlink_list_open(struct weir_decoder *decoder, const char *name,
			    struct weir_netlink_list *list);
/* The next item, of at least a header. After the last one, closes the list and returns false. */
bool weir_netlink_list_next(struct weir_decoder *decoder, struct weir_netlink_list *list,
			    struct weir_span *item);

/* Bytes that have no known layout, in hex. */
void weir_netlink_emit_bytes(struct weir_decoder *decoder, const char *name,
			     struct weir_span bytes);
/* An address of `family`, or its bytes if it is none. */
void weir_netlink_emit_address(struct weir_decoder *decoder, const char *name, int family,
			       struct weir_span bytes, bool member);
/* The attributes that follow `offset` bytes, if any do. Without a set, they are mere bytes. */
void weir_netlink_decode_after(struct weir_decoder *decoder, const struct weir_attribute_set *set,
			       struct weir_netlink_context *context, struct weir_span bytes,
			       size_t offset);
