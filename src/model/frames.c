#include "model/frames.h"

#include <inttypes.h>

#include "model/texts.h"

static const struct weir_text_member frame_texts[] = {
	{ WEIR_TEXT_NAME, offsetof(struct weir_known_frame, name) },
	{ WEIR_TEXT_SYMBOL, offsetof(struct weir_known_frame, symbol) },
	{ WEIR_TEXT_PATH, offsetof(struct weir_known_frame, path) },
	{ WEIR_TEXT_LIBRARY, offsetof(struct weir_known_frame, library) },
};

void weir_frames_release(struct weir_frames *frames)
{
	weir_map_release(&frames->by_id, free);
}

struct weir_error *weir_frames_note(struct weir_frames *frames, const struct weir_record *record)
{
	const struct weir_frame *frame = (const void *)record;

	if (record->type != WEIR_RECORD_FRAME ||
	    record->body_words * sizeof(__u64) < sizeof(*frame) ||
	    weir_map_get(&frames->by_id, frame->id))
		return NULL;
	const struct weir_known_frame numbers = {
		.id = frame->id,
		.flags = frame->flags,
		.address = frame->address,
		.library_offset = frame->library_offset,
		.symbol_offset = frame->symbol_offset,
		.line = frame->line,
	};
	void *known = weir_copy_with_texts(&numbers, sizeof(numbers), record, frame_texts,
					   WEIR_COUNT(frame_texts));
	if (known && weir_map_put(&frames->by_id, frame->id, known))
		return NULL;
	free(known);
	return weir_error_no_memory();
}

const struct weir_known_frame *weir_frames_get(const struct weir_frames *frames, uint32_t id)
{
	static const struct weir_known_frame undefined = { .flags = WEIR_FRAME_CUT,
							   .name = "[lost]" };
	const struct weir_known_frame *frame = weir_map_get(&frames->by_id, id);

	return frame ? frame : &undefined;
}

struct weir_stack weir_record_stack(const struct weir_record *record)
{
	const struct weir_piece *piece = weir_record_find(record, WEIR_PIECE_STACK, 0);

	if (!piece)
		return (struct weir_stack){ 0 };
	struct weir_stack stack = { weir_piece_data(piece), piece->size / sizeof(uint32_t) };

	piece = weir_record_find(record, WEIR_PIECE_SHIFTS, 0);
	if (piece) {
		stack.shifts = weir_piece_data(piece);
		stack.shift_count = piece->size / sizeof(*stack.shifts);
	}
	return stack;
}

uint64_t weir_stack_address(struct weir_stack stack, size_t depth,
			    const struct weir_known_frame *frame)
{
	size_t count =
		WEIR_COUNT_LEADING(index, stack.shift_count, stack.shifts[index].depth <= depth);

	return frame->address + (count ? stack.shifts[count - 1].shift : 0);
}

void weir_frame_append_label(const struct weir_known_frame *frame, struct weir_buffer *label)
{
	if (frame->name)
		weir_buffer_append_text(label, frame->name);
	else if (frame->library)
		weir_buffer_printf(label, "%s+0x%" PRIx64, basename(frame->library),
				   frame->library_offset);
	else
		weir_buffer_printf(label, "0x%" PRIx64, frame->address);
}
