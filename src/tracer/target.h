/* What the options make of a target: a tree of processes, or a wider scope. */
#pragma once

#include "tracer/settings.h"

/* Checks that they fit together, looks the scope up, and sets what it implies. */
struct weir_error *weir_target_prepare(struct weir_settings *settings,
				       const struct weir_target *target);
/* Appends a pid_t for a process of each program in which events may have to be looked up. */
struct weir_error *weir_target_list_programs(const struct weir_settings *settings,
					     const struct weir_target *target,
					     struct weir_buffer *ids);
