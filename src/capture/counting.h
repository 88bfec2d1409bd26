/* Plain counters, which perf keeps by itself. They need no BPF, no ptrace and often no privileges.
 */
#pragma once

#include "capture/config.h"
#include "event/set.h"
#include "record/sink.h"

struct weir_counting;

/* Whether the set holds nothing but counters and tracepoints, without conditions or gates. */
bool weir_counting_suffices(const struct weir_event_set *set);
/*
 * Starts the command, or attaches. A target may be empty if the set counts everywhere. The sink
 * gets a stream without hits, whose ledger has the counts.
 */
struct weir_error *weir_counting_create(struct weir_event_set *set,
					const struct weir_capture_config *config,
					const struct weir_target *target, struct weir_sink *sink,
					struct weir_counting **counting);
void weir_counting_destroy(struct weir_counting *counting);
WEIR_DEFINE_CLEANUP(struct weir_counting, weir_counting_destroy)

/* A child of the caller, who reaps it; or 0. */
pid_t weir_counting_command(const struct weir_counting *counting);
/* Adds a LEDGER_ROW piece for each event, with its count so far. */
void weir_counting_add_rows(const struct weir_counting *counting, struct weir_buffer *ledger);
/* Reads the counters, and ends the stream. */
struct weir_error *weir_counting_finish(struct weir_counting *counting);
