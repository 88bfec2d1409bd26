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
/* The event that last signalled a thread, or -1. Async-signal-safe. */
int weir_perf_source_sender(const struct weir_perf_source *source, pid_t tid);
/* Lets an event that has a limit have `count` more hits from now on. */
struct weir_error *weir_perf_source_rearm(struct weir_perf_source *source, unsigned event,
					  uint64_t count);
/*
 * The counter of a manual gate, for a thread of this very process. The gate is open while it is
 * above 0, and a thread moves it with an atomic add. NULL if there are too many threads.
 */
volatile int32_t *weir_perf_source_gate(struct weir_perf_source *source, unsigned gate, pid_t tid);
