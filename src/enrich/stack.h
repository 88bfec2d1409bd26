/* Makes one stack: from the copy of a thread's registers and memory to a list of frame ids. */
#pragma once

#include "enrich/addresses.h"
#include "record/event.h"

/* Set the first three, and zero the rest. */
struct weir_stack_maker {
	struct weir_spaces *spaces;
	struct weir_addresses *addresses;
	size_t frame_limit;

	const struct weir_record *cause;
	struct weir_buffer ids;	   /* uint32_t, innermost first */
	struct weir_buffer shifts; /* struct weir_frame_shift */
	uint64_t shift;		   /* the last of those */
	size_t depth;		   /* without inlined functions */
	struct weir_python_reader python;
	uint64_t python_native_frame; /* see weir_python_next_native_frame */
	bool is_unfinished;	      /* memory has run out, or a debug file is being downloaded */
};

void weir_stack_maker_release(struct weir_stack_maker *maker);
/* Starts an empty stack for that record. */
void weir_stack_begin(struct weir_stack_maker *maker, const struct weir_record *cause);
void weir_stack_add_snapshot(struct weir_stack_maker *maker, const struct weir_piece *piece);
/* The innermost function alone. With `after`, the instruction of interest ends at the hit's. */
void weir_stack_add_instruction(struct weir_stack_maker *maker, const struct weir_hit *hit,
				bool after);
/* Says that frames are missing here. */
void weir_stack_add_cut(struct weir_stack_maker *maker);
