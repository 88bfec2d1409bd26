/* The types of sockets that printers and other folders use. */
#pragma once

#include "syscall/net/generated/option.h"
#include "syscall/net/generated/socket.h"
#include "syscall/type.h"

enum {
	WEIR_SOCKADDR_SIZE = 128,
	/* The kernel's default for net.core.optmem_max, which bounds control messages. */
	WEIR_LONGEST_CONTROL = 128 * 1024,
	/* No option that has a type of its own is longer. */
	WEIR_LONGEST_TYPED_OPTION = 288,
	WEIR_LONGEST_HARDWARE_ADDRESS = 32,
};

/* One of several layouts, chosen by a number. Lists end with an entry that has no type. */
struct weir_variant {
	uint32_t key;
	const struct weir_type *type;
	uint16_t least;	  /* bytes; 0 is the size of the type */
	bool exact;	  /* of an option: it may be no longer than the type */
	bool marks_short; /* of a control message: too few bytes are shown as ??? */
};

static inline const struct weir_variant *weir_variant_find(const struct weir_variant *variants,
							   uint64_t key)
{
	for (; variants && variants->type; variants++) {
		if (variants->key == key)
			return variants;
	}
	return NULL;
}

static inline bool weir_variant_fits(const struct weir_variant *variant, enum weir_abi abi,
				     size_t size)
{
	return variant && size >= (variant->least ?: weir_type_size(variant->type, abi));
}

/* The options of one level, as they are set or as they are got. */
struct weir_option_side {
	const struct weir_constants *names; /* those that the other side lacks, or NULL */
	const struct weir_variant *values;
};

struct weir_socket_level {
	int level;
	const struct weir_constants *options;
	struct weir_option_side set, get;
	const struct weir_constants *controls;
	const struct weir_variant *control_data;
};

/* Never NULL: an unknown level has no names. */
const struct weir_socket_level *weir_socket_level_find(int level);

/* By family: what follows sa_family, and the type of socket()'s protocol. */
extern const struct weir_variant weir_address_variants[], weir_protocol_variants[];
/* By size, which is all that tells the addresses of Bluetooth's protocols apart. */
extern const struct weir_variant weir_bluetooth_variants[];

/* For an ARPHRD_ value. SIZE_MAX if it is not known. */
size_t weir_link_address_size(int link_type);

/* Numbers in network order: htons(80), htonl(1), htons(ETH_P_IP). */
extern const struct weir_type weir_type_be16, weir_type_be32, weir_type_ethernet_protocol;
extern const struct weir_type weir_type_ipv4, weir_type_ipv6, weir_type_interface;
extern const struct weir_type weir_type_family, weir_type_sockaddr_storage, weir_type_ucred;
/* Counted pointers. */
extern const struct weir_type weir_type_sockaddr, weir_type_socket_data;
/* Pointers to a msghdr, and to the mmsghdrs that argument 2 counts. */
extern const struct weir_type weir_type_sent_message, weir_type_received_message;
extern const struct weir_type weir_type_sent_messages, weir_type_received_messages;

/* The offsets in struct msghdr and struct mmsghdr, in words. */
enum {
	WEIR_MSG_NAME,
	WEIR_MSG_NAMELEN,
	WEIR_MSG_IOV,
	WEIR_MSG_IOVLEN,
	WEIR_MSG_CONTROL,
	WEIR_MSG_CONTROLLEN,
	WEIR_MSG_FLAGS,
	WEIR_MSGHDR_WORDS,
	WEIR_MSG_LEN = WEIR_MSGHDR_WORDS,
	WEIR_MMSGHDR_WORDS,
};
