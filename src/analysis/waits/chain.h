/* Reads a history: the causes of a thread's waits in some time, and what its wakers were doing. */
#pragma once

#include "analysis/waits/history.h"

/* Set `history`, and zero the rest. Both buffers hold struct weir_cause_row. */
struct weir_explanations {
	struct weir_wait_history *history;
	struct weir_buffer causes;
	struct weir_buffer links; /* of the chains that the causes refer to */
};

void weir_explanations_release(struct weir_explanations *all);
/*
 * Appends the causes of the waits of one life from `start` to `end`, the longest first, each with
 * its chain. Splits that time into `times`.
 */
struct weir_error *weir_explanations_add(struct weir_explanations *all, uint32_t life,
					 uint64_t start, uint64_t end,
					 uint64_t times[WEIR_STATE_COUNT]);
