/* The framing that netlink messages and attributes have in common. */
#include <netinet/in.h>

#include <linux/netlink.h>

#include "syscall/netlink/netlink.h"
#include "syscall/print/emit.h"

const struct weir_group *weir_netlink_pair(bool has_payload)
{
	static const struct weir_group alone = { "", "", "", WEIR_SHAPE_OBJECT };

	return has_payload ? &weir_group_pair : &alone;
}

static size_t length_of_next(const struct weir_netlink_list *list)
{
	return weir_span_uint(list->rest, list->length_size);
}

/* A length that is less than the header, or reaches the end, makes its item the last. */
static bool has_successor(const struct weir_netlink_list *list)
{
	size_t length = length_of_next(list);

	return length >= list->header_size && length < list->rest.size &&
	       NLMSG_ALIGN(length) < list->rest.size;
}

void weir_netlink_list_open(struct weir_decoder *decoder, const char *name,
			    struct weir_netlink_list *list)
{
	static const struct weir_group single = { "", ", ", "", WEIR_SHAPE_ARRAY };

	list->several = list->rest.readable >= list->header_size && has_successor(list);
	weir_emit_open(decoder, name, list->several ? &weir_group_array : &single);
}

bool weir_netlink_list_next(struct weir_decoder *decoder, struct weir_netlink_list *list,
			    struct weir_span *item)
{
	struct weir_span rest = list->rest;
	bool has_header = rest.readable >= list->header_size;

	if (rest.size && list->count++ >= weir_element_limit(decoder)) {
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	} else if (has_header) {
		size_t length = length_of_next(list);

		*item = weir_span_first(rest, WEIR_MAX(length, list->header_size));
		list->rest = weir_span_after(rest,
					     has_successor(list) ? NLMSG_ALIGN(length) : rest.size);
		return true;
	} else if (rest.size >= list->header_size && list->several) {
		weir_emit_fault(decoder, rest.address);
	} else if (rest.size) {
		weir_emit_open(decoder, NULL, weir_netlink_pair(false));
		weir_netlink_emit_bytes(decoder, "bytes", weir_span_first(rest, list->header_size));
		weir_emit_close(decoder);
	}
	weir_emit_close(decoder);
	return false;
}

void weir_netlink_emit_bytes(struct weir_decoder *decoder, const char *name, struct weir_span bytes)
{
	weir_emit_span(decoder, name, bytes, WEIR_STRING_HEX);
}

void weir_netlink_emit_address(struct weir_decoder *decoder, const char *name, int family,
			       struct weir_span bytes, bool member)
{
	size_t size = family == AF_INET	   ? sizeof(struct in_addr)
		      : family == AF_INET6 ? sizeof(struct in6_addr)
					   : SIZE_MAX;

	if (bytes.size < size)
		weir_netlink_emit_bytes(decoder, name, bytes);
	else if (weir_span_has(decoder, name, bytes, size))
		weir_emit_padded_ip_address(
			decoder, name, bytes.bytes, size,
			member ? WEIR_MIN(bytes.readable, sizeof(struct in6_addr)) : size, member);
}
