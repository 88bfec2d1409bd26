/* Finding what a thread did next, in the records that the merge has not handed on yet. */
#pragma once

#include "capture/stream/merge.h"

enum {
	WEIR_LOOKAHEAD_SLOTS = 32768
};

/* Spares each sleeping thread a search of all records, for nothing. Starts as all zeros. */
struct weir_lookahead {
	uint64_t round;
	uint64_t positions[WEIR_MAX_RINGS + 1];
	uint64_t latest[WEIR_LOOKAHEAD_SLOTS]; /* by thread id, wrapped: the time of a call or exec
						*/
};

/*
 * Returns the thread's next ENTER or EXIT after `last`, the record that the merge has just
 * returned, from beyond the round too. It follows a thread whose execve changes its id. For the
 * leader that loses its id in that way, it returns the EXEC.
 */
const struct weir_record *weir_lookahead_find_call(struct weir_lookahead *lookahead,
						   const struct weir_merge *merge,
						   const struct weir_record *last);
