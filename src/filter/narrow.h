/*
 * Stages that leave records out. What remains is a sound stream: its threads have their names,
 * command lines and mappings, and an EXIT has its ENTER. Each is put in front of *chain, which
 * then is the stage and owns the rest.
 */
#pragma once

#include "base/stream.h"
#include "record/sink.h"

struct weir_matcher;

/* Keeps the events that match. The matcher is not owned. */
struct weir_error *weir_by_event_insert(struct weir_matcher *matcher, struct weir_sink **chain);
/* Keeps these processes or threads, and with `descendants` all that they start. */
struct weir_error *weir_by_process_insert(const uint32_t *ids, size_t count, bool descendants,
					  struct weir_sink **chain);
/* Keeps what happened from `since` to `until`, in nanoseconds from the start. */
struct weir_error *weir_by_time_insert(uint64_t since, uint64_t until, struct weir_sink **chain);
/* Keeps what comes before the stream, where the chain ends, has reached its limit, and then has a
 * NOTICE. */
struct weir_error *weir_limit_insert(const struct weir_stream *stream, struct weir_sink **chain);
