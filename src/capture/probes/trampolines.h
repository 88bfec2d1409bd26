/*
 * The kernel can see a call's end by replacing its return address with that of a trampoline. That
 * is far cheaper than a probe on a return instruction, but whatever walks or leaves the stack
 * meanwhile meets an address that it does not know.
 */
#pragma once

#include "capture/probes/state.h"

/* Whether the ends of this function's calls are to be found in that way. */
bool weir_trampolines_suit(struct weir_perf_source *source, const struct weir_spec *spec,
			   const struct weir_function *function);
/* Whether an exception may pass through the function, which a trampoline would turn into an abort.
 */
bool weir_trampolines_meet_exceptions(const struct weir_spec *spec,
				      const struct weir_function *function);
