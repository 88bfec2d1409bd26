/* Payloads: bytes that are at hand, and whose length is the value's count. */
#include "syscall/net/net.h"
#include "syscall/net/printers.h"
#include "syscall/print/emit.h"

void weir_emit_payload(struct weir_decoder *decoder, const char *name, const void *bytes,
		       size_t size, unsigned int flags)
{
	size_t limit = decoder->detail->string_limit;

	weir_emit_string(decoder, name, bytes, WEIR_MIN(size, limit),
			 flags | (size > limit ? WEIR_STRING_CUT : 0));
}

void weir_print_rest(struct weir_decoder *decoder, const struct weir_value *value)
{
	unsigned int how = value->type->flags;
	unsigned int flags = how & WEIR_TYPE_HEX ? WEIR_STRING_HEX : 0;
	const char *bytes = value->bytes;
	size_t size = value->count;

	if ((how & WEIR_TYPE_TRIMMED) && size && size <= decoder->detail->string_limit &&
	    !bytes[size - 1])
		size--;
	else if (how & WEIR_TYPE_TRIMMED)
		flags |= WEIR_STRING_CUT;
	if (how & WEIR_TYPE_WHOLE)
		weir_emit_string(decoder, value->name, bytes, size, flags);
	else
		weir_emit_payload(decoder, value->name, bytes, size, flags);
}

void weir_print_repeated(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_type *element = value->type->element;
	size_t size = weir_type_size(element, decoder->abi);
	struct weir_reader reader =
		weir_reader_over(value->bytes, WEIR_MAX(value->count, value->size));

	weir_emit_open(decoder, value->name, &weir_group_array);
	for (size_t index = 0; reader.left >= size; index++) {
		if (index == weir_element_limit(decoder)) {
			weir_emit_mark(decoder, WEIR_MARK_MORE);
			break;
		}
		weir_decode_bytes(decoder, NULL, element, weir_reader_take(&reader, size), size);
	}
	weir_emit_close(decoder);
}

void weir_print_bracketed(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_brackets);
	weir_decode_bytes(decoder, value->name, value->type->element, value->bytes, value->size);
	weir_emit_close(decoder);
}

/* A pointer whose count is an int, and so may be negative. */
void weir_print_int_counted(struct weir_decoder *decoder, const struct weir_value *value)
{
	if ((int)value->count < 0)
		weir_emit_unread(decoder, value->name, value->number);
	else
		weir_decode_plain(decoder, value);
}
