#include "output/text/stack.h"

#include "base/put.h"
#include "output/text/quote.h"

static void put_hex_after(struct weir_buffer *out, const char *prefix, uint64_t number)
{
	weir_put_short(out, prefix);
	weir_put_short(out, number ? "" : "0x");
	weir_put_hex(out, number);
}

static void put_source(struct weir_buffer *out, const char *path, uint32_t line)
{
	weir_put_short(out, " at ");
	weir_text_put_name(out, path);
	if (!line)
		return;
	weir_buffer_append_char(out, ':');
	weir_put_unsigned(out, line);
}

void weir_text_format_frame(const struct weir_known_frame *frame, struct weir_buffer *out)
{
	if (frame->name) {
		weir_text_put_name(out, frame->name);
	} else if (frame->library && !(frame->flags & WEIR_FRAME_KERNEL)) {
		weir_text_put_name(out, basename(frame->library));
		put_hex_after(out, "+", frame->library_offset);
	} else {
		put_hex_after(out, "", frame->address);
	}
	if (frame->path && (frame->line || frame->flags & WEIR_FRAME_PYTHON)) {
		put_source(out, basename(frame->path), frame->line);
	} else if (frame->name && frame->library) {
		if (frame->symbol_offset)
			put_hex_after(out, "+", frame->symbol_offset);
		weir_put_short(out, " in ");
		weir_text_put_name(out, basename(frame->library));
	}
	if (frame->flags & WEIR_FRAME_INLINED)
		weir_put_short(out, " (inlined)");
}

static void put_as_strace(const struct weir_known_frame *frame, bool with_source,
			  struct weir_buffer *out)
{
	weir_text_put_name(out, frame->library ?: "");
	weir_buffer_append_char(out, '(');
	weir_text_put_name(out, frame->name ?: "");
	if (frame->name && !(frame->flags & WEIR_FRAME_INLINED))
		put_hex_after(out, "+", frame->symbol_offset);
	put_hex_after(out, ") [", frame->library ? frame->library_offset : frame->address);
	weir_buffer_append_char(out, ']');
	if (with_source && frame->path && frame->line)
		put_source(out, frame->path, frame->line);
	if (frame->flags & WEIR_FRAME_INLINED)
		weir_put_short(out, " (inlined)");
}

static void put_python(const struct weir_known_frame *frame, struct weir_buffer *out)
{
	weir_text_put_name(out, frame->name ?: "");
	if (frame->path)
		put_source(out, frame->path, frame->line);
}

void weir_text_format_stack(const struct weir_frames *frames, const struct weir_record *record,
			    enum weir_stack_style style, struct weir_buffer *out)
{
	struct weir_stack stack = weir_record_stack(record);

	for (size_t index = 0; index < stack.depth; index++) {
		const struct weir_known_frame *frame = weir_frames_get(frames, stack.ids[index]);

		if (style == WEIR_STACK_STRACE && frame->flags & WEIR_FRAME_INLINED)
			continue;
		weir_put_short(out, " > ");
		if (style == WEIR_STACK_SOURCE || frame->flags & WEIR_FRAME_CUT)
			weir_text_format_frame(frame, out);
		else if (frame->flags & WEIR_FRAME_PYTHON)
			put_python(frame, out);
		else
			put_as_strace(frame, style == WEIR_STACK_STRACE_SOURCE, out);
		weir_buffer_append_char(out, '\n');
	}
}
