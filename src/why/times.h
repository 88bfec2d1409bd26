/* How long a blocked thread has waited, and how long it will at most. */
#pragma once

#include "why/state.h"

/* Sets `waited`, `has_timeout` and `left`. */
void weir_why_read_times(struct weir_why *why, struct weir_why_thread *thread);
