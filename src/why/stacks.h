/* The stack of a thread that has not been stopped, and the names in its process. */
#pragma once

#include "enrich/spaces.h"
#include "record/stack.h"
#include "why/state.h"

struct weir_error *weir_why_create_stacks(struct weir_why *why);

/* For a blocked thread, from the registers of its look. */
void weir_why_unwind_blocked(struct weir_why *why, struct weir_why_thread *thread);
/* From the registers in `head`, and a copy of the stack that they point to. */
void weir_why_unwind_sample(struct weir_why *why, struct weir_why_thread *thread,
			    const struct weir_snapshot *head, const void *stack, size_t size);

/* The process's mappings of code, or NULL without memory. */
struct weir_space *weir_why_space(struct weir_why *why, const struct weir_why_process *process);
/* The module that has code at `address`, or NULL. *linked gets the address that it has there. */
struct weir_module *weir_why_module_at(const struct weir_space *space, uint64_t address,
				       uint64_t *linked);
