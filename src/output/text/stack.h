/* The lines of a stack, which follow the line of their event. What is from outside is escaped. */
#pragma once

#include "model/frames.h"

enum weir_stack_style {
	WEIR_STACK_STRACE,	  /* /bin/bank(withdraw+0x1c) [0x11a5] */
	WEIR_STACK_STRACE_SOURCE, /* the same, with file and line, and with inlined functions */
	WEIR_STACK_SOURCE,	  /* withdraw at bank.c:12 */
};

/* Appends a whole line for each frame of the record's stack, if it has one. */
void weir_text_format_stack(const struct weir_frames *frames, const struct weir_record *record,
			    enum weir_stack_style style, struct weir_buffer *out);
/* Appends one frame as "withdraw at bank.c:12", or with what is known of that. */
void weir_text_format_frame(const struct weir_known_frame *frame, struct weir_buffer *out);
