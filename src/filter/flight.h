/*
 * The flight recorder: a stage that keeps the latest records in memory, compressed, and passes them
 * on only when asked and at the end. Each window comes with the backlog of what was left out before
 * it, and with a NOTICE that says how much that was.
 */
#pragma once

#include "base/stream.h"
#include "record/sink.h"

struct weir_flight;
struct weir_matcher;

struct weir_flight_options {
	uint64_t duration;		/* of a window, or 0 for any */
	uint64_t size;			/* in compressed bytes, or 0 for any */
	struct weir_matcher *trigger;	/* a match ends a window; not owned, and may be NULL */
	const struct weir_stream *file; /* is synced after each save; may be NULL */
};

/* Puts the stage in front of *chain, which owns it. */
struct weir_error *weir_flight_insert(const struct weir_flight_options *options,
				      struct weir_sink **chain, struct weir_flight **result);
/* Passes on the window that ends at `now`, and has it flushed. */
struct weir_error *weir_flight_save(struct weir_flight *flight, uint64_t now);
