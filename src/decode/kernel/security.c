/* The arguments of keyctl and Landlock that a type cannot describe. */
#include "syscall/kernel/generated/security.h"

#include "decode/kernel/printers.h"

/* The type's count is the offset of this buffer's length in the parameters. */
void weir_print_pkey_data(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t size;

	if (decoder->verbose &&
	    weir_peek_before(decoder, decoder->args[1] + value->type->count, &size, sizeof(size)))
		weir_decode_counted(decoder, value->name, &weir_type_buffer, value->number, size);
	else
		weir_emit_unread(decoder, value->name, value->number);
}

void weir_print_key_capabilities(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_constants *const names[] = { &weir_key_first_capabilities,
							      &weir_key_second_capabilities };
	size_t size = WEIR_MIN(value->count, decoder->detail->string_limit);
	const uint8_t *bytes = weir_peek(decoder, value->number, size);

	if (!bytes) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_array);
	for (size_t i = 0; i < size; i++) {
		if (i < WEIR_COUNT(names))
			weir_emit_flags(decoder, NULL, names[i], bytes[i]);
		else
			weir_emit_hex(decoder, NULL, bytes[i]);
	}
	if (size < value->count)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

/* A struct of which the program may know a newer version. */
void weir_print_growing(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_members(decoder, value);
	if (value->count > value->size)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}
