#include "output/html/aggregator.h"

enum {
	/* The first runs are this part of the time so far. */
	FIRST_GRAINS = 4000,
	SPANS_PER_DOUBLING = 20000,
};

static void destroy_runs(void *runs)
{
	weir_map_release(runs, free);
	free(runs);
}

void weir_aggregator_release(struct weir_aggregator *aggregator)
{
	weir_map_release(&aggregator->lanes, destroy_runs);
}

static void count_written(struct weir_aggregator *aggregator, uint64_t time)
{
	if (++aggregator->written == WEIR_DETAILED_SPANS) {
		aggregator->grain = time / FIRST_GRAINS + 1;
		aggregator->since = time;
	} else if (aggregator->written % SPANS_PER_DOUBLING == 0 && aggregator->grain < INT64_MAX) {
		aggregator->grain *= 2;
	}
}

static void write_run(struct weir_aggregator *aggregator, struct weir_block_span *run)
{
	if (!run->flags)
		return;
	weir_block_add_span(aggregator->block, run, "", 0);
	count_written(aggregator, run->end);
	run->flags = 0;
}

static struct weir_block_span *run_of(struct weir_aggregator *aggregator,
				      const struct weir_block_span *span)
{
	struct weir_map *runs = weir_map_obtain(&aggregator->lanes, span->lane, sizeof(*runs));
	struct weir_block_span *run =
		runs ? weir_map_obtain(runs, (uint64_t)span->event << 32 | span->kind, sizeof(*run))
		     : NULL;

	aggregator->failed |= !run;
	return run;
}

bool weir_aggregator_absorb(struct weir_aggregator *aggregator, const struct weir_block_span *span,
			    uint32_t general_name)
{
	struct weir_block_span *run = aggregator->grain ? run_of(aggregator, span) : NULL;

	if (run &&
	    WEIR_MAX(run->end, span->end) - WEIR_MIN(run->start, span->start) > aggregator->grain)
		write_run(aggregator, run);
	if (!run || span->end - span->start > aggregator->grain) {
		count_written(aggregator, span->end);
		return false;
	}
	if (!run->flags)
		*run = (struct weir_block_span){ span->kind,  WEIR_BLOCK_AGGREGATED,
						 span->lane,  span->name,
						 span->event, .start = span->start };
	if (run->name != span->name)
		run->name = general_name;
	run->flags |= span->flags & WEIR_BLOCK_FAILED;
	run->count += span->count;
	run->start = WEIR_MIN(run->start, span->start);
	run->end = WEIR_MAX(run->end, span->end);
	aggregator->joined++;
	return true;
}

void weir_aggregator_end_lane(struct weir_aggregator *aggregator, uint32_t lane)
{
	struct weir_map *runs = weir_map_remove(&aggregator->lanes, lane);

	if (!runs)
		return;
	weir_map_for_each(slot, runs)
		write_run(aggregator, slot->value);
	destroy_runs(runs);
}
