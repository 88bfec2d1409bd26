/*
 * Turns snapshots into stacks. A record with a SNAPSHOT piece, or the hit of a sample or watch,
 * comes out with a STACK piece, after the MAPPING and FRAME records that it is the first to need.
 * With --waits, a wait on a futex comes out with the name of its variable.
 */
#pragma once

#include "record/record.h"
#include "symbol/journal.h"

struct weir_enricher;

enum {
	WEIR_DEEPEST_STACK = 4096
};

/*
 * A stack is cut after `frame_limit` frames, not counting inlined ones. With `names_only`, frames
 * may lack files, lines and inlined functions, which are slow to read.
 */
struct weir_error *weir_enricher_create(size_t frame_limit, bool names_only,
					struct weir_enricher **result);
void weir_enricher_destroy(struct weir_enricher *enricher);
/* Capture tells it which processes to follow. */
struct weir_journal *weir_enricher_journal(struct weir_enricher *enricher);
/* Goes on without the debug files that have yet to be downloaded. Safe in a signal handler. */
void weir_enricher_stop_downloads(struct weir_enricher *enricher);

/*
 * Replaces *record with the first record that comes out, which may be the same one, or with NULL
 * while the stream waits for a debug file. Before the next pass, take the rest from
 * weir_enricher_next until that gives NULL. Each is valid until the next call.
 */
struct weir_error *weir_enricher_pass(struct weir_enricher *enricher,
				      const struct weir_record **record);
struct weir_error *weir_enricher_next(struct weir_enricher *enricher,
				      const struct weir_record **record);
