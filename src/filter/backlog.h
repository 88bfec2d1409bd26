/*
 * What the records that are left out of a stream owe to those that follow: the threads that are
 * alive, their names and command lines, calls in progress, open gates, mappings, frames and
 * notices. Its size depends on the threads that are alive, not on the number of records.
 */
#pragma once

#include "base/buffer.h"
#include "base/map.h"
#include "record/sink.h"

/* All zeros is an empty backlog. */
struct weir_backlog {
	struct weir_map threads;
	struct weir_buffer shared; /* records that belong to no thread */
};

void weir_backlog_release(struct weir_backlog *backlog);
/* Takes a record that is being left out. */
struct weir_error *weir_backlog_absorb(struct weir_backlog *backlog,
				       const struct weir_record *record);
/* The same, but passes over all but the lives of threads, their gates and their mappings. */
struct weir_error *weir_backlog_absorb_lasting(struct weir_backlog *backlog,
					       const struct weir_record *record);
/* Writes what is owed, in order of time, and forgets it. With a `tid`, only for that thread. */
struct weir_error *weir_backlog_settle(struct weir_backlog *backlog, uint32_t tid,
				       struct weir_sink *sink);
