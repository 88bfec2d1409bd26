/*
 * Of a blocked thread's registers, /proc has the call's arguments and the pointers to the stack and
 * the instruction. Unwinding may also need the frame pointer, which is worked out here.
 */
#pragma once

#include "enrich/spaces.h"
#include "record/stack.h"
#include "why/state.h"

/* Returns 0 if it is not needed, or not found. */
uint64_t weir_why_find_frame_pointer(const struct weir_why_thread *thread,
				     const struct weir_space *space,
				     const struct weir_snapshot *snapshot);
