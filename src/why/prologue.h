/* The size of a function's frame, read from its first instructions. */
#pragma once

#include "symbol/module.h"
#include "why/state.h"

/*
 * How far the prologue of a function puts the stack pointer below the frame pointer. The function
 * has code at `address` in its module, which is `ip` in the thread.
 */
bool weir_why_frame_size(const struct weir_why_thread *thread, struct weir_module *module,
			 uint64_t address, uint64_t ip, uint64_t *size);
