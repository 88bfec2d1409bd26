/*
 * Keeps the page within what a browser can hold. The first spans all go into it. After those, a
 * thread's short spans are joined into runs, and what counts as short doubles as the page grows.
 */
#pragma once

#include "base/map.h"
#include "output/html/block.h"

enum {
	WEIR_DETAILED_SPANS = 1200000
};

/* Set the block, and zero the rest. */
struct weir_aggregator {
	struct weir_block *block;
	struct weir_map lanes; /* each a map of runs, by kind and event */
	uint64_t written;
	uint64_t grain; /* the longest run; 0 while every span is kept */
	uint64_t since; /* the time of the first that was not */
	uint64_t joined;
	bool failed;
};

void weir_aggregator_release(struct weir_aggregator *aggregator);
/*
 * Returns false if the caller is to write the span itself. `general_name` is the label for a run
 * of spans whose names differ.
 */
bool weir_aggregator_absorb(struct weir_aggregator *aggregator, const struct weir_block_span *span,
			    uint32_t general_name);
void weir_aggregator_end_lane(struct weir_aggregator *aggregator, uint32_t lane);
