/* One stream of records into two sinks. */
#pragma once

#include "record/sink.h"

/* Puts a stage in front of *chain that also writes to `other`, and owns it, even on failure. */
struct weir_error *weir_tee_insert(struct weir_sink *other, struct weir_sink **chain);
