/* Netlink messages: their headers, errors, and the choice of a body. */
#include <ctype.h>
#include <sys/socket.h>

#include <linux/genetlink.h>
#include <linux/rtnetlink.h>

#include "record/piece.h"
#include "syscall/common/generated/common.h"
#include "syscall/common/types.h"
#include "syscall/netlink/netlink.h"
#include "syscall/netlink/printers.h"
#include "syscall/print/emit.h"

enum {
	/* An error quotes a message, which may be an error in its turn. */
	DEEPEST_QUOTE = 4,
	/* Far more than the kernel sends at once. What follows is left out. */
	LONGEST_BATCH = 1 << 20,
};

static void show_message(struct weir_decoder *decoder, const char *name,
			 const struct weir_netlink_protocol *protocol, struct weir_span bytes);

/* A recording may have any bytes for a name, and those are not shown. */
static bool show_generic_family(struct weir_decoder *decoder, uint16_t type)
{
	const struct weir_run *run = decoder->emitter->run;
	const struct weir_piece *piece =
		run ? weir_record_find(&run->header, WEIR_PIECE_GENERIC_FAMILY, type) : NULL;
	char name[GENL_NAMSIZ] = "";

	if (!piece || !piece->size || piece->size >= sizeof(name))
		return false;
	memcpy(name, weir_piece_data(piece), piece->size);
	for (size_t i = 0; i < piece->size; i++) {
		if (!isalnum((unsigned char)name[i]) && (!name[i] || !strchr("_-. ", name[i])))
			return false;
	}
	weir_emit_named(decoder, NULL, type, WEIR_FORMAT_HEX, name);
	return true;
}

/* Returns the name of the type, or NULL. */
static const char *show_type(struct weir_decoder *decoder,
			     const struct weir_netlink_protocol *protocol, uint16_t type)
{
	static const struct weir_group shifted = { "", "<<8|", "", WEIR_SHAPE_FLAGS };
	static const struct weir_constants unnamed;
	const struct weir_constants *names =
		type < WEIR_NETLINK_FIRST_TYPE ? &weir_netlink_types : protocol->types;

	weir_emit_open(decoder, "nlmsg_type", &shifted);
	if (names == &weir_netfilter_messages && !weir_constant_find(names, type)) {
		weir_emit_enum(decoder, NULL, &weir_netfilter_subsystems, type >> 8);
		names = weir_netfilter_messages_of(type >> 8) ?: &unnamed;
		type &= UINT8_MAX;
	}
	if (names != &weir_generic_families || !show_generic_family(decoder, type))
		weir_emit_enum(decoder, NULL, names, type);
	weir_emit_close(decoder);
	return weir_constant_name(names, type);
}

/* The upper flags mean different things in requests to get, to make and to delete. */
static const struct weir_constants *flags_of(const struct weir_netlink_protocol *protocol,
					     uint16_t type, const char *type_name)
{
	static const struct weir_constants *const by_kind[] = { &weir_netlink_new_flags,
								&weir_netlink_delete_flags,
								&weir_netlink_get_flags,
								&weir_netlink_flags };

	if (type < WEIR_NETLINK_FIRST_TYPE)
		return type == NLMSG_ERROR ? &weir_netlink_error_flags : &weir_netlink_flags;
	if (protocol->protocol == UAPI_NETLINK_ROUTE)
		return type == RTM_DELACTION ? &weir_netlink_get_flags
					     : by_kind[type % WEIR_COUNT(by_kind)];
	if (protocol->flags || !type_name)
		return protocol->flags ?: &weir_netlink_flags;
	if (strstr(type_name, "_GET"))
		return &weir_netlink_get_flags;
	if (strstr(type_name, "_NEW"))
		return &weir_netlink_new_flags;
	return strstr(type_name, "_DEL") ? &weir_netlink_delete_flags : &weir_netlink_flags;
}

static void show_header(struct weir_decoder *decoder, const struct weir_netlink_protocol *protocol,
			const struct nlmsghdr *header)
{
	weir_emit_open(decoder, "header", &weir_group_struct);
	weir_emit_unsigned(decoder, "nlmsg_len", header->nlmsg_len);
	const char *type_name = show_type(decoder, protocol, header->nlmsg_type);

	weir_emit_flags(decoder, "nlmsg_flags", flags_of(protocol, header->nlmsg_type, type_name),
			header->nlmsg_flags);
	weir_emit_unsigned(decoder, "nlmsg_seq", header->nlmsg_seq);
	weir_emit_pid(decoder, "nlmsg_pid", (int)header->nlmsg_pid, false);
	weir_emit_close(decoder);
}

static void emit_error_number(struct weir_decoder *decoder, int error)
{
	const char *name = error < 0 ? weir_constant_name(&weir_errnos, -(int64_t)error) : NULL;
	char negated[32];

	if (name)
		snprintf(negated, sizeof(negated), "-%s", name);
	weir_emit_named(decoder, "error", error, WEIR_FORMAT_SIGNED, name ? negated : NULL);
}

static void show_error(struct weir_decoder *decoder, const struct weir_netlink_protocol *protocol,
		       bool capped, struct weir_span bytes)
{
	struct weir_netlink_context context = { 0 };
	struct nlmsgerr error;

	if (!weir_span_has(decoder, "answer", bytes, sizeof(error)))
		return;
	memcpy(&error, bytes.bytes, sizeof(error));
	bytes = weir_span_after(bytes, sizeof(error.error));
	size_t quoted =
		capped ? sizeof(error.msg) : WEIR_MAX(error.msg.nlmsg_len, sizeof(error.msg));

	/* NLMSG_ALIGN() has only 32 bits. */
	quoted = WEIR_MIN(quoted, bytes.size);
	weir_emit_open(decoder, "answer", weir_netlink_pair(bytes.size > NLMSG_ALIGN(quoted)));
	weir_emit_open(decoder, "nlmsgerr", &weir_group_struct);
	emit_error_number(decoder, error.error);
	decoder->depth++;
	show_message(decoder, "msg", protocol, weir_span_first(bytes, quoted));
	decoder->depth--;
	weir_emit_close(decoder);
	weir_netlink_decode_after(decoder, &weir_error_set, &context, bytes, quoted);
	weir_emit_close(decoder);
}

static const struct weir_netlink_body *find_body(const struct weir_netlink_protocol *protocol,
						 const struct nlmsghdr *header, uint8_t family)
{
	/* The ranges of the tables have gaps. */
	if (protocol->protocol == UAPI_NETLINK_ROUTE &&
	    !weir_constant_find(protocol->types, header->nlmsg_type))
		return NULL;
	for (const struct weir_netlink_body *body = protocol->bodies; body && body->type; body++) {
		if (header->nlmsg_type >= body->first && header->nlmsg_type <= body->last &&
		    (!body->family || body->family == family) &&
		    (!body->request || (header->nlmsg_flags & NLM_F_REQUEST)))
			return body;
	}
	return NULL;
}

static void show_unknown_body(struct weir_decoder *decoder, struct weir_span bytes)
{
	weir_emit_open(decoder, "body", &weir_group_struct);
	weir_emit_enum(decoder, "family", &weir_address_families, bytes.bytes[0]);
	if (bytes.size > 1)
		weir_netlink_emit_bytes(decoder, "data", weir_span_after(bytes, 1));
	weir_emit_close(decoder);
}

/* A request for a dump needs no more than the family. */
static void show_family_only(struct weir_decoder *decoder, const struct weir_type *type,
			     struct weir_span bytes)
{
	weir_emit_open(decoder, "body", &weir_group_struct);
	weir_decode_members_of(decoder, type, bytes.bytes, 1);
	if (bytes.size < weir_type_size(type, decoder->abi)) {
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	} else {
		weir_emit_mark(decoder, WEIR_MARK_NO_LABEL);
		weir_emit_unread(decoder, "rest", bytes.address + 1);
	}
	weir_emit_close(decoder);
}

static void show_body(struct weir_decoder *decoder, const struct weir_netlink_protocol *protocol,
		      const struct nlmsghdr *header, struct weir_span bytes)
{
	if (!weir_span_has(decoder, "body", bytes, 1))
		return;
	struct weir_netlink_context context = { bytes.bytes[0], -1 };
	const struct weir_netlink_body *body = find_body(protocol, header, context.family);
	size_t size = body ? weir_type_size(body->type, decoder->abi) : SIZE_MAX;

	if (bytes.readable >= size) {
		if (body->attributes == &weir_link_set)
			context.link_type = weir_span_uint(
				weir_span_after(bytes, offsetof(struct ifinfomsg, ifi_type)),
				sizeof(uint16_t));
		weir_decode_span(decoder, "body", body->type, bytes);
		if (body->attributes || !(body->request || body->ends))
			weir_netlink_decode_after(decoder, body->attributes, &context, bytes, size);
	} else if (body && body->or_text) {
		if (bytes.size < size)
			weir_emit_span(decoder, "bytes", bytes, 0);
		else
			weir_emit_unread(decoder, "body", bytes.address);
	} else if (!protocol->has_family) {
		weir_netlink_emit_bytes(decoder, "bytes", bytes);
	} else if (body && (bytes.size > 1 || protocol->protocol != UAPI_NETLINK_SOCK_DIAG)) {
		show_family_only(decoder, body->type, bytes);
	} else {
		show_unknown_body(decoder, bytes);
	}
}

static void show_payload(struct weir_decoder *decoder, const struct weir_netlink_protocol *protocol,
			 const struct nlmsghdr *header, struct weir_span bytes)
{
	if (header->nlmsg_type >= WEIR_NETLINK_FIRST_TYPE)
		show_body(decoder, protocol, header, bytes);
	else if (header->nlmsg_type == NLMSG_ERROR && bytes.size >= sizeof(struct nlmsgerr) &&
		 decoder->depth < DEEPEST_QUOTE)
		show_error(decoder, protocol, header->nlmsg_flags & NLM_F_CAPPED, bytes);
	else if (header->nlmsg_type == NLMSG_DONE && bytes.size == sizeof(int))
		weir_decode_span(decoder, "status", &weir_type_int, bytes);
	else
		weir_netlink_emit_bytes(decoder, "bytes", bytes);
}

static void show_message(struct weir_decoder *decoder, const char *name,
			 const struct weir_netlink_protocol *protocol, struct weir_span bytes)
{
	struct nlmsghdr header;

	memcpy(&header, bytes.bytes, sizeof(header));
	bytes = weir_span_after(bytes, sizeof(header));
	weir_emit_open(decoder, name, weir_netlink_pair(bytes.size));
	show_header(decoder, protocol, &header);
	if (bytes.size)
		show_payload(decoder, protocol, &header, bytes);
	weir_emit_close(decoder);
}

/* The kernel's events about devices are text, and those of udev have a header before it. */
static void show_device_event(struct weir_decoder *decoder, const struct weir_value *value,
			      struct weir_span event)
{
	static const char prefix[] = "libudev";
	size_t size = weir_type_size(&weir_type_udev_header, decoder->abi);

	if (event.readable < size || memcmp(event.bytes, prefix, sizeof(prefix)) != 0) {
		weir_decode_plain(decoder, value);
		return;
	}
	weir_emit_open(decoder, weir_key(decoder, value->name, "udev"),
		       weir_netlink_pair(event.size > size));
	weir_decode_span(decoder, "header", &weir_type_udev_header, event);
	if (event.size > size)
		weir_emit_span(decoder, "properties", weir_span_after(event, size), 0);
	weir_emit_close(decoder);
}

void weir_print_netlink_messages(struct weir_decoder *decoder, const struct weir_value *value)
{
	int number = weir_netlink_protocol(decoder);
	struct weir_netlink_list list = { weir_span_peek(decoder, value->number, value->count,
							 LONGEST_BATCH),
					  sizeof(struct nlmsghdr), sizeof(uint32_t) };
	struct weir_span message;

	if (number == UAPI_NETLINK_KOBJECT_UEVENT || !list.rest.readable) {
		show_device_event(decoder, value, list.rest);
		return;
	}
	weir_netlink_list_open(decoder, weir_key(decoder, value->name, "netlink"), &list);
	while (weir_netlink_list_next(decoder, &list, &message))
		show_message(decoder, NULL, weir_netlink_protocol_find(number), message);
}
