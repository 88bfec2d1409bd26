/*
 * Chooses the instruction that gets the probe of a function's entry, or of a place to which a call
 * returns. It is a later one where the kernel cannot probe the first, or would have to step it.
 */
#pragma once

#include "symbol/code/flow.h"

/*
 * Fills in the shifts of `entry`. `arguments` has a bit for each register that holds one. Returns
 * false if no instruction that runs once in each call can be probed while they are all intact.
 */
bool weir_entry_place(struct weir_code *code, const struct weir_flow *flow, uint16_t arguments,
		      struct weir_site *entry);

/* Moves the `offset` of a return address in a file on to where a probe still sees the result. */
struct weir_error *weir_entry_place_after_call(int file, uint64_t *offset);
