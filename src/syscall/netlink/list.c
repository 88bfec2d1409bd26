/* The framing that netlink messages and attributes have in common. */
#include <netinet/in.h>

#include <linux/netlink.h>

#include "syscall/netlink/netlink.h"
#include "syscall/print/emit.h"

const struct weir_group *weir_netlink_pair(bool has_payload)
{
	static const struct weir_group pair = { "[", ", ", "]", WEIR_SHAPE_OBJECT };
	static const struct weir_group alone = { "", "", "", WEIR_SHAPE_OBJECT };

	return has_payload ? &pair : &alone;
}

static size_t length_of_next(const struct weir_netlink_list *list)
{
	struct weir_reader header = list->rest;

	return weir_reader_uint(&header, list->length_size);
}

/* A length that is less than the header, or reaches the end, makes its item the last. */
static bool has_successor(const struct weir_netlink_list *list)
{
	size_t length = length_of_next(list);

	return length >= list->header_size && length < list->rest.left &&
	       NLMSG_ALIGN(length) < list->rest.left;
}

void weir_netlink_list_open(struct weir_decoder *decoder, const char *name,
			    const struct weir_netlink_list *list)
{
	static const struct weir_group single = { "", ", ", "", WEIR_SHAPE_ARRAY };
	bool several = list->rest.left >= list->header_size && has_successor(list);

	weir_emit_open(decoder, name, several ? &weir_group_array : &single);
}

bool weir_netlink_list_next(struct weir_decoder *decoder, struct weir_netlink_list *list,
			    struct weir_reader *item)
{
	if (list->rest.left && list->rest.left < list->header_size) {
		weir_emit_open(decoder, NULL, weir_netlink_pair(false));
		weir_netlink_emit_bytes(decoder, "bytes", list->rest);
		weir_emit_close(decoder);
	} else if (list->rest.left && list->count++ >= weir_element_limit(decoder)) {
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	} else if (list->rest.left) {
		size_t length = length_of_next(list);

		*item = weir_reader_over(
			list->rest.next,
			WEIR_MIN(WEIR_MAX(length, list->header_size), list->rest.left));
		weir_reader_take(&list->rest,
				 has_successor(list) ? NLMSG_ALIGN(length) : list->rest.left);
		return true;
	}
	weir_emit_close(decoder);
	return false;
}

void weir_netlink_emit_bytes(struct weir_decoder *decoder, const char *name,
			     struct weir_reader bytes)
{
	weir_emit_payload(decoder, name, bytes.next, bytes.left, WEIR_STRING_HEX);
}

void weir_netlink_emit_address(struct weir_decoder *decoder, const char *name, int family,
			       struct weir_reader bytes, bool member)
{
	size_t size = family == AF_INET	   ? sizeof(struct in_addr)
		      : family == AF_INET6 ? sizeof(struct in6_addr)
					   : SIZE_MAX;

	if (bytes.left >= size)
		weir_emit_ip_address(decoder, name, bytes.next, size, member);
	else
		weir_netlink_emit_bytes(decoder, name, bytes);
}
