/* How netlink messages are laid out: protocols, their message bodies, and attributes. */
#pragma once

#include "syscall/net/types.h"
#include "syscall/netlink/generated/message.h"

enum {
	/* The types below it mean the same in every protocol. */
	WEIR_NETLINK_FIRST_TYPE = 16
};

struct weir_attribute_set;

/* What an attribute means where that depends on the rest of its message. */
enum weir_attribute_role {
	WEIR_ATTRIBUTE_PLAIN,
	WEIR_ATTRIBUTE_ADDRESS,	  /* of the message's family */
	WEIR_ATTRIBUTE_HARDWARE,  /* of the message's link, whose type gives the length */
	WEIR_ATTRIBUTE_KIND,	  /* a string that chooses for the attributes after it */
	WEIR_ATTRIBUTE_BY_KIND,	  /* one of `cases` */
	WEIR_ATTRIBUTE_BY_FAMILY, /* one of `cases`, by its id, or else the one with id 0 */
	WEIR_ATTRIBUTE_GROWING,	  /* a struct, after which any further bytes are shown */
	WEIR_ATTRIBUTE_COUNTERS,  /* a struct that may end after any member, but not in one */
	WEIR_ATTRIBUTE_OR_TEXT,	  /* a struct that starts with a name; too few bytes are a string */
	WEIR_ATTRIBUTE_HOPS,	  /* each a `type`, followed by the `nested` attributes */
};

/* Lists end with an empty entry. Without a type, set or role, a payload is shown as bytes. */
struct weir_attribute {
	uint16_t id;
	const struct weir_type *type;
	const struct weir_attribute_set *nested; /* with a type, they follow it */
	uint16_t least;				 /* bytes; 0 is the size of the type */
	uint16_t most; /* 0 is eight for a number with names, and otherwise any */
	uint8_t role;
	const char *kind;
	const struct weir_attribute *cases;
};

struct weir_attribute_set {
	const struct weir_constants *names; /* or NULL */
	const struct weir_attribute *attributes;
	const struct weir_attribute *others; /* one, for all that are not listed; or NULL */
};

/* What follows the header of a message. Lists end with an entry that has no type. */
struct weir_netlink_body {
	uint16_t first, last; /* the message types */
	const struct weir_type *type;
	const struct weir_attribute_set *attributes; /* or NULL */
	uint8_t family;				     /* unless 0, only for this first byte */
	bool request;				     /* only with NLM_F_REQUEST */
	bool ends;				     /* what follows it is not shown */
	bool or_text;				     /* as WEIR_ATTRIBUTE_OR_TEXT */
};

struct weir_netlink_protocol {
	int protocol;
	const struct weir_constants *types;
	const struct weir_netlink_body *bodies;
	/* Those of all its messages. NULL: by whether the type's name says NEW, DEL or GET. */
	const struct weir_constants *flags;
	bool has_family; /* every body starts with one */
};

/* Never NULL: an unknown protocol has only the common messages. */
const struct weir_netlink_protocol *weir_netlink_protocol_find(int protocol);
/* The messages of a netfilter subsystem, or NULL. */
const struct weir_constants *weir_netfilter_messages_of(unsigned int subsystem);

/* A counted pointer to the messages of the socket in argument 0. */
extern const struct weir_type weir_type_netlink_messages;

extern const struct weir_netlink_body weir_route_bodies[], weir_diag_bodies[], weir_crypto_bodies[];
extern const struct weir_attribute_set weir_error_set, weir_link_set;
extern const struct weir_attribute_set weir_bridge_set, weir_bridge_port_set,
	weir_bridge_family_set;
extern const struct weir_type weir_type_link_stats64, weir_type_udev_header;
extern const struct weir_attribute_set weir_multicast_set, weir_statistics_set;
/* By operation of an inet_diag filter: what follows it. */
extern const struct weir_variant weir_diag_operands[];
