/* Which frames of a stack are the program's own. */
#pragma once

#include "why/state.h"

/* The innermost frame of the program's own code, or else the best that there is; or NULL. */
const struct weir_known_frame *weir_why_place(const struct weir_why *why,
					      const struct weir_why_thread *thread);
/* Whether a function or a library with this in its name is inside that frame, or is that frame. */
bool weir_why_is_inside(const struct weir_why *why, const struct weir_why_thread *thread,
			const char *part);
/* NULL where it has no stack. */
const struct weir_known_frame *weir_why_frame(const struct weir_why *why,
					      const struct weir_why_thread *thread, size_t depth);
/* Whether it is in the C library, or in a program that may have that linked into it. */
bool weir_why_may_be_in_libc(struct weir_why *why, const struct weir_why_thread *thread);
