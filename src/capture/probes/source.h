/* The source of all events but plain syscalls: perf events and probes, with their rules. */
#pragma once

#include "capture/config.h"
#include "event/set.h"

struct weir_perf_source;

/*
 * `set` is resolved, and like `config` outlives the source. Adds the calls of its syscall events to
 * `detail`. With nothing else to do, *source is NULL.
 */
struct weir_error *weir_perf_source_create(struct weir_event_set *set,
					   const struct weir_capture_config *config,
					   struct weir_detail *detail,
					   struct weir_perf_source **source);
/* Call it after the capture is destroyed. */
void weir_perf_source_destroy(struct weir_perf_source *source);
WEIR_DEFINE_CLEANUP(struct weir_perf_source, weir_perf_source_destroy)

struct weir_event_source *weir_perf_source_hooks(struct weir_perf_source *source);

/* The rest needs a source that is loaded. */

/* The process that an event has last sent its signal to, or 0. */
pid_t weir_perf_source_last_signalled(const struct weir_perf_source *source);
/*
 * The event that last sent this signal to a thread, or NULL. A breakpoint instruction's SIGTRAP
 * looks the same as an event's, so that answer is given once. Async-signal-safe.
 */
const struct weir_spec *weir_perf_source_sender(const struct weir_perf_source *source, pid_t tid,
						int signal);
/* Lets an event that has a limit have `count` more hits from now on. */
void weir_perf_source_rearm(struct weir_perf_source *source, const struct weir_spec *spec,
			    uint64_t count);
/*
 * Moves a manual gate by 1 or -1. `tid` is the calling thread. Returns false if too many threads
 * have gates. Async-signal-safe.
 */
bool weir_perf_source_move_gate(struct weir_perf_source *source, unsigned gate, pid_t tid,
				int change);
