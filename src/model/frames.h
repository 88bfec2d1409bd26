/* The frames that a stream has defined so far, by id, for every writer that shows stacks. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/map.h"
#include "record/event.h"

/* The texts are NULL where unknown. They come from outside: escape them. */
struct weir_known_frame {
	uint32_t id;
	uint32_t flags;	  /* enum weir_frame_flags */
	uint64_t address; /* for a frame in a library, use weir_stack_address */
	uint64_t library_offset;
	uint32_t symbol_offset;
	uint32_t line;
	const char *name;
	const char *symbol;
	const char *path;
	const char *library;
};

/* All zeros is an empty table. */
struct weir_frames {
	struct weir_map by_id;
};

/* Frame ids, innermost first. Points into the record. */
struct weir_stack {
	const uint32_t *ids;
	size_t depth;
	const struct weir_frame_shift *shifts;
	size_t shift_count;
};

void weir_frames_release(struct weir_frames *frames);
/* Takes any record, and keeps those of type FRAME. The first definition of an id stands. */
struct weir_error *weir_frames_note(struct weir_frames *frames, const struct weir_record *record);
/* Valid until the release. An id whose definition was lost gives "[lost]", whose id is 0. */
const struct weir_known_frame *weir_frames_get(const struct weir_frames *frames, uint32_t id);

/* Empty if the record has no STACK piece. */
struct weir_stack weir_record_stack(const struct weir_record *record);
/* Where the frame at this depth was in the memory of the stack's process. */
uint64_t weir_stack_address(struct weir_stack stack, size_t depth,
			    const struct weir_known_frame *frame);
/* Appends, unescaped, the function's name, or else "libc.so.6+0x1f00", or else the address. */
void weir_frame_append_label(const struct weir_known_frame *frame, struct weir_buffer *label);
