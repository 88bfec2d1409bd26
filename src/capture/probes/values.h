/* What the probes copy of the memory behind a function's arguments, and what must be resident for
 * it. */
#pragma once

#include "capture/probes/state.h"

/* Gives the binding its plans and its needed memory, and its spec the types that describe them. */
struct weir_error *weir_values_plan(struct weir_perf_source *source, struct weir_binding *binding,
				    const struct weir_detail *detail);
/*
 * Appends a struct weir_prefault for what the binding reads at a site. `entry` is NULL at the end
 * of a call.
 */
void weir_values_add_prefaults(const struct weir_binding *binding, const struct weir_site *entry,
			       uint32_t stack_growth, struct weir_buffer *prefaults);
