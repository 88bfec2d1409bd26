/*
 * The supervisor: a thread that starts or attaches the target, decides when its parked threads go
 * on, and waits for its end. It never waits for the reader.
 */
#pragma once

#include "capture/parking/catchers.h"

struct weir_supervisor;

/*
 * Returns once the target is being traced. The arguments must outlive the supervisor, except for
 * `target`. `catchers` is NULL unless they are the way of parking.
 */
struct weir_error *weir_supervisor_create(const struct weir_parts *parts,
					  struct weir_catchers *catchers,
					  const struct weir_target *target,
					  struct weir_supervisor **created);
/* Detaches first, if that has not happened. */
void weir_supervisor_destroy(struct weir_supervisor *supervisor);

/* Every record older than `time` has been read, so threads that wait for those may go on. */
void weir_supervisor_note_drained(struct weir_supervisor *supervisor, uint64_t time);
/* Asks it to detach from every thread. Async-signal-safe. */
void weir_supervisor_stop(struct weir_supervisor *supervisor);
