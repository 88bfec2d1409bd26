/* The key "stack". */
#include "output/json/stack.h"

#include "output/json/writer.h"

static void add_text_if_known(const struct weir_json_out *out, const char *key, const char *text)
{
	if (text)
		weir_json_add_text(out, key, text);
}

static void add_frame(const struct weir_json_out *out, const struct weir_known_frame *frame,
		      uint64_t address)
{
	weir_json_open(out, NULL, '{');
	add_text_if_known(out, "function", frame->name);
	add_text_if_known(out, "file", frame->path);
	if (frame->line)
		weir_json_add_integer(out, "line", frame->line);
	if (frame->flags & WEIR_FRAME_INLINED)
		weir_json_add_boolean(out, "inlined", true);
	add_text_if_known(out, "library", frame->library);
	if (frame->flags & WEIR_FRAME_KERNEL)
		weir_json_add_boolean(out, "kernel", true);
	else if (frame->library)
		weir_json_add_address(out, "library_offset", frame->library_offset);
	if (frame->flags & WEIR_FRAME_CUT)
		weir_json_add_boolean(out, "truncated", true);
	else if (frame->flags & WEIR_FRAME_PYTHON)
		weir_json_add_text(out, "language", "python");
	else
		weir_json_add_address(out, "address", address);
	weir_json_close(out, '}');
}

void weir_json_add_frames(const struct weir_json_out *out, const struct weir_frames *frames,
			  struct weir_stack stack)
{
	for (size_t index = 0; index < stack.depth; index++) {
		const struct weir_known_frame *frame = weir_frames_get(frames, stack.ids[index]);

		add_frame(out, frame, weir_stack_address(stack, index, frame));
	}
}

void weir_json_add_stack(struct weir_json *writer, struct weir_stack stack)
{
	const struct weir_json_out *out = &writer->emitter.to;

	if (!stack.depth)
		return;
	weir_json_open(out, "stack", '[');
	weir_json_add_frames(out, &writer->consumer.model->frames, stack);
	weir_json_close(out, ']');
}
