/* Control messages. */
#include "syscall/net/net.h"
#include "syscall/print/emit.h"

static void show_control(struct weir_decoder *decoder, struct weir_reader control, uint64_t length)
{
	int level_number = weir_reader_uint(&control, sizeof(int));
	uint32_t type = weir_reader_uint(&control, sizeof(int));
	const struct weir_socket_level *level = weir_socket_level_find(level_number);
	const struct weir_variant *data = weir_variant_find(level->control_data, type);

	weir_emit_open(decoder, NULL, &weir_group_struct);
	weir_emit_unsigned(decoder, "cmsg_len", length);
	weir_emit_enum(decoder, "cmsg_level", &weir_socket_levels, (uint32_t)level_number);
	if (level->controls)
		weir_emit_enum(decoder, "cmsg_type", level->controls, type);
	else
		weir_emit_named(decoder, "cmsg_type", type, WEIR_FORMAT_HEX, NULL);
	if (weir_variant_fits(data, decoder->abi, control.left))
		weir_decode_bytes(decoder, weir_key_of(decoder, "cmsg_data", level->controls, type),
				  data->type, control.next, control.left);
	else if (data && control.left && data->marks_short && !decoder->emitter->structured)
		weir_emit_word(decoder, "cmsg_data", "???");
	weir_emit_close(decoder);
}

void weir_decode_controls(struct weir_decoder *decoder, uint64_t address, uint64_t size)
{
	size_t word = decoder->word;
	size_t header_size = word + 2 * sizeof(int);
	size_t shown = WEIR_MIN(size, WEIR_LONGEST_CONTROL);
	const char *bytes = shown >= header_size ? weir_peek(decoder, address, shown) : NULL;
	size_t offset = 0;

	if (!bytes) {
		weir_emit_unread(decoder, "msg_control", address);
		return;
	}
	weir_emit_open(decoder, "msg_control", &weir_group_array);
	while (offset + header_size <= shown) {
		struct weir_reader control = weir_reader_over(bytes + offset, shown - offset);
		uint64_t length = weir_take_ulong(decoder, &control);
		size_t taken = WEIR_MAX(WEIR_MIN(length, shown - offset), header_size);

		control.left = taken - word;
		show_control(decoder, control, length);
		offset += (taken + word - 1) & -word;
		if (length < header_size)
			break;
	}
	if (offset < shown)
		weir_emit_fault(decoder, address + offset);
	else if (shown < size)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}
