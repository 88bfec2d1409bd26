/*
 * Turns snapshots into stacks. A record with a SNAPSHOT piece, or the hit of a sample or watch,
 * comes out with a STACK piece, after the MAPPING and FRAME records that it is the first to need.
 * With --waits, a wait on a futex comes out with the name of its variable.
 */
#pragma once

#include "enrich/stack.h"
#include "enrich/waiting.h"

/* Capture tells `spaces.journal` which processes to follow. `weir why` uses the parts by hand. */
struct weir_enricher {
	struct weir_spaces spaces;
	struct weir_addresses addresses;
	struct weir_stack_maker stack;
	struct weir_waiting waiting;
	struct weir_buffer contents; /* uint8_t: the enum weir_hit_content of each event */
	bool all_have_stacks;
	bool names_locks;
	bool before_command; /* the target still runs weir's own code */

	struct weir_buffer lock_name; /* for the record at hand */
	struct weir_buffer record;
	struct weir_buffer output;
	size_t delivered; /* bytes of `output` */
};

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
