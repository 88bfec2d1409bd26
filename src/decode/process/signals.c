/* The masks of the old calls, and the mask that sigreturn restores. */
#include "decode/process/printers.h"
#include "record/piece.h"
#include "syscall/process/signal_frame.h"

void weir_print_old_mask(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t mask = value->number;

	weir_decode_bytes(decoder, value->name, &weir_type_signal_bits, &mask, sizeof(mask));
}

void weir_print_mask_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group mask = { " (mask ", "", ")", WEIR_SHAPE_OBJECT };
	static const struct weir_group old_mask = { " (old mask ", "", ")", WEIR_SHAPE_OBJECT };
	bool replaced = weir_decoder_call(decoder) == WEIR_SYS_ssetmask;

	weir_emit_open(decoder, value->name, replaced ? &old_mask : &mask);
	weir_print_old_mask(decoder, &(struct weir_value){ "mask", .number = value->number });
	weir_emit_close(decoder);
}

void weir_print_sigreturn(struct weir_decoder *decoder, const struct weir_value *value)
{
	enum weir_syscall call = weir_decoder_call(decoder);
	struct weir_frame_mask frame = weir_frame_mask(call, decoder->abi);
	const struct weir_piece *piece = weir_peek_piece(decoder, WEIR_PIECE_POSITION, 0);
	struct weir_position position;
	uint32_t mask[2];

	if (!piece || piece->size < sizeof(position))
		return;
	memcpy(&position, weir_piece_data(piece), sizeof(position));
	bool known = decoder->verbose &&
		     weir_peek_into(decoder, position.sp + frame.low, &mask[0], sizeof(mask[0])) &&
		     weir_peek_into(decoder, position.sp + frame.high, &mask[1], sizeof(mask[1]));

	if (!known && call == WEIR_SYS_sigreturn) {
		weir_emit_unread(decoder, "frame", position.sp);
		return;
	}
	weir_emit_open(decoder, "frame", &weir_group_struct);
	if (known)
		weir_decode_bytes(decoder, "mask", &weir_type_signal_bits, mask, sizeof(mask));
	else
		weir_emit_unread(decoder, "mask", position.sp + frame.low);
	weir_emit_close(decoder);
}
