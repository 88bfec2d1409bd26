/* Netlink attributes, by the tables of syscall/netlink. */

#include <linux/netlink.h>

#include "syscall/netlink/netlink.h"
#include "syscall/print/emit.h"

enum {
	/* Only hops can hold their own kind, and so nest as deeply as the bytes allow. */
	DEEPEST_ATTRIBUTE = 8,
};

static void show_attributes(struct weir_decoder *decoder, const struct weir_attribute_set *set,
			    struct weir_netlink_context *context, struct weir_span bytes);

static bool is_end(const struct weir_attribute *attribute)
{
	return !attribute || (!attribute->type && !attribute->nested && !attribute->role);
}

static const struct weir_attribute *find_by_id(const struct weir_attribute *attribute, uint16_t id)
{
	for (; !is_end(attribute); attribute++) {
		if (attribute->id == id)
			return attribute;
	}
	return NULL;
}

static const struct weir_attribute *find_by_kind(const struct weir_attribute *attribute,
						 struct weir_span kind)
{
	for (; !is_end(attribute); attribute++) {
		size_t size = strlen(attribute->kind) + 1;

		if (kind.readable + 1 >= size &&
		    !memcmp(kind.bytes, attribute->kind, WEIR_MIN(size, kind.readable)))
			return attribute;
	}
	return NULL;
}

static const struct weir_attribute *find_attribute(const struct weir_attribute_set *set,
						   uint16_t id,
						   const struct weir_netlink_context *context)
{
	const struct weir_attribute *attribute = find_by_id(set->attributes, id) ?: set->others;

	if (attribute && attribute->role == WEIR_ATTRIBUTE_BY_KIND)
		return find_by_kind(attribute->cases, context->kind);
	if (attribute && attribute->role == WEIR_ATTRIBUTE_BY_FAMILY)
		return find_by_id(attribute->cases, context->family)
			       ?: find_by_id(attribute->cases, 0);
	return attribute;
}

static void show_hops(struct weir_decoder *decoder, const struct weir_attribute *attribute,
		      struct weir_netlink_context *context, struct weir_span bytes)
{
	size_t size = weir_type_size(attribute->type, decoder->abi);
	struct weir_netlink_list list = { bytes, size, sizeof(uint16_t) };
	struct weir_span hop;

	weir_netlink_list_open(decoder, "hops", &list);
	while (weir_netlink_list_next(decoder, &list, &hop)) {
		weir_emit_open(decoder, NULL, weir_netlink_pair(hop.size > size));
		weir_decode_span(decoder, "hop", attribute->type, hop);
		weir_netlink_decode_after(decoder, attribute->nested, context, hop, size);
		weir_emit_close(decoder);
	}
}

static bool is_named_number(const struct weir_type *type)
{
	return type->kind == WEIR_KIND_ENUM || type->kind == WEIR_KIND_FLAGS;
}

/* Returns whether the payload has the size for it. */
static bool show_value(struct weir_decoder *decoder, const char *name,
		       const struct weir_attribute *attribute, struct weir_netlink_context *context,
		       struct weir_span payload)
{
	const struct weir_type *type = attribute->type;
	size_t size = weir_type_size(type, decoder->abi);
	size_t most = attribute->most ?: is_named_number(type) ? sizeof(uint64_t) : SIZE_MAX;

	if (payload.size < (attribute->least ?: size) || payload.size > most)
		return false;
	if (attribute->role == WEIR_ATTRIBUTE_COUNTERS && payload.size < size &&
	    payload.size % weir_type_size(type->fields->type, decoder->abi))
		return false;
	weir_decode_span(decoder, name, type, payload);
	if (attribute->nested)
		weir_netlink_decode_after(decoder, attribute->nested, context, payload, size);
	else if (attribute->role == WEIR_ATTRIBUTE_GROWING && payload.readable >= size &&
		 payload.size > size)
		weir_netlink_emit_bytes(decoder, "bytes", weir_span_after(payload, size));
	return true;
}

/* Returns whether the payload is what the attribute should have. */
static bool show_payload(struct weir_decoder *decoder, const char *name,
			 const struct weir_attribute *attribute,
			 struct weir_netlink_context *context, struct weir_span payload)
{
	if (attribute->role == WEIR_ATTRIBUTE_KIND)
		context->kind = payload;
	if (attribute->role == WEIR_ATTRIBUTE_ADDRESS) {
		weir_netlink_emit_address(decoder, name, context->family, payload, false);
	} else if (attribute->role == WEIR_ATTRIBUTE_HARDWARE) {
		if (payload.size > WEIR_LONGEST_HARDWARE_ADDRESS)
			return false;
		if (weir_span_has(decoder, name, payload, payload.size))
			weir_emit_link_address(decoder, name, context->link_type, payload.bytes,
					       payload.size);
	} else if (attribute->role == WEIR_ATTRIBUTE_HOPS) {
		show_hops(decoder, attribute, context, payload);
	} else if (attribute->role == WEIR_ATTRIBUTE_OR_TEXT &&
		   payload.size < weir_type_size(attribute->type, decoder->abi)) {
		weir_emit_span(decoder, "bytes", payload, 0);
	} else if (attribute->type) {
		return show_value(decoder, name, attribute, context, payload);
	} else {
		show_attributes(decoder, attribute->nested, context, payload);
	}
	return true;
}

static void show_header(struct weir_decoder *decoder, const struct weir_constants *names,
			const struct nlattr *header)
{
	uint16_t id = header->nla_type & NLA_TYPE_MASK;

	weir_emit_open(decoder, "header", &weir_group_struct);
	weir_emit_unsigned(decoder, "nla_len", header->nla_len);
	weir_emit_open(decoder, "nla_type", &weir_group_or);
	for (int flag = NLA_F_NESTED; flag >= NLA_F_NET_BYTEORDER; flag >>= 1) {
		if (header->nla_type & flag)
			weir_emit_flags(decoder, NULL, &weir_attribute_flags, flag);
	}
	if (names)
		weir_emit_enum(decoder, NULL, names, id);
	else
		weir_emit_hex(decoder, NULL, id);
	weir_emit_close(decoder);
	weir_emit_close(decoder);
}

static void show_attribute(struct weir_decoder *decoder, const struct weir_attribute_set *set,
			   struct weir_netlink_context *context, struct weir_span bytes)
{
	struct nlattr header;

	memcpy(&header, bytes.bytes, sizeof(header));
	bytes = weir_span_after(bytes, sizeof(header));
	uint16_t id = header.nla_type & NLA_TYPE_MASK;
	const struct weir_attribute *attribute = find_attribute(set, id, context);
	const char *name = set->names ? weir_constant_name(set->names, id) : NULL;

	weir_emit_open(decoder, NULL, weir_netlink_pair(bytes.size));
	show_header(decoder, set->names, &header);
	if (bytes.size && !(attribute && show_payload(decoder, name, attribute, context, bytes)))
		weir_netlink_emit_bytes(decoder, "bytes", bytes);
	weir_emit_close(decoder);
}

static void show_attributes(struct weir_decoder *decoder, const struct weir_attribute_set *set,
			    struct weir_netlink_context *context, struct weir_span bytes)
{
	struct weir_netlink_list list = { bytes, sizeof(struct nlattr), sizeof(uint16_t) };
	struct weir_span attribute;

	if (!set || decoder->depth >= DEEPEST_ATTRIBUTE) {
		weir_netlink_emit_bytes(decoder, "bytes", bytes);
		return;
	}
	decoder->depth++;
	weir_netlink_list_open(decoder, "attributes", &list);
	while (weir_netlink_list_next(decoder, &list, &attribute))
		show_attribute(decoder, set, context, attribute);
	decoder->depth--;
}

void weir_netlink_decode_after(struct weir_decoder *decoder, const struct weir_attribute_set *set,
			       struct weir_netlink_context *context, struct weir_span bytes,
			       size_t offset)
{
	if (bytes.size > NLMSG_ALIGN(offset))
		show_attributes(decoder, set, context, weir_span_after(bytes, NLMSG_ALIGN(offset)));
}
