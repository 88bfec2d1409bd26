/* Numbers that take more than a table to show. */
#include "decode/file/printers.h"

/* _llseek takes the halves of its offset in the other order than every other i386 call. */
void weir_print_high_half_first(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_signed(decoder, value->name, value->number << 32 | value->number >> 32);
}

void weir_print_seals_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group note = { " (seals ", "", ")", WEIR_SHAPE_OBJECT };

	if (!value->number)
		return;
	weir_emit_open(decoder, value->name, &note);
	weir_emit_flags(decoder, "seals", &weir_seals, value->number);
	weir_emit_close(decoder);
}
