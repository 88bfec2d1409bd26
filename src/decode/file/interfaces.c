/* The parts of ioctl on network interfaces that a type cannot describe. */
#include "decode/file/printers.h"
#include "decode/net/net.h"

/* struct ifconf */
struct interface_list {
	int size;
	uint64_t address;
};

void weir_print_interface_address(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_reader address = weir_value_reader(value);
	uint16_t type = weir_reader_uint(&address, sizeof(type));

	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_enum(decoder, "sa_family", &weir_hardware_types, type);
	weir_emit_link_address(decoder, "sa_data", type, address.next, address.left);
	weir_emit_close(decoder);
}

static bool peek_list(struct weir_decoder *decoder, uint64_t address, struct interface_list *list)
{
	size_t size = 2 * (size_t)decoder->word;
	const void *bytes = decoder->verbose ? weir_peek(decoder, address, size) : NULL;
	struct weir_reader members = weir_reader_over(bytes, bytes ? size : 0);

	list->size = weir_take_ulong(decoder, &members);
	list->address = weir_take_ulong(decoder, &members);
	return bytes;
}

static int entry_size(const struct weir_decoder *decoder)
{
	return weir_type_size(weir_type_interfaces.element, decoder->abi);
}

static void emit_size(struct weir_decoder *decoder, int size)
{
	weir_emit_signed(decoder, "ifc_len", size);
	if (size > 0 && size % entry_size(decoder) == 0)
		weir_emit_comment(decoder, "%d * sizeof(struct ifreq)", size / entry_size(decoder));
}

/* Leaves the struct open for the answer. */
void weir_print_interface_question(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct interface_list list;

	if (!peek_list(decoder, value->number, &list)) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	/* Without a buffer the call asks for the size, and the one that it passes means nothing. */
	if (list.address)
		emit_size(decoder, list.size);
}

void weir_print_interface_answer(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct interface_list before, after;

	decoder->before = true;
	bool is_open = peek_list(decoder, value->number, &before);

	decoder->before = false;
	if (!is_open)
		return;
	if (decoder->failed || !peek_list(decoder, value->number, &after))
		after = before;
	if (before.address && after.size != before.size)
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	if (!before.address || after.size != before.size)
		emit_size(decoder, after.size);
	if (decoder->failed)
		weir_emit_unread(decoder, "ifc_buf", after.address);
	else
		weir_decode_counted(decoder, "ifc_buf", &weir_type_interfaces, after.address,
				    WEIR_MAX(after.size, 0) / entry_size(decoder));
	weir_emit_close(decoder);
}
