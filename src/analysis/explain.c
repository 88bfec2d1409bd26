/* The slowest calls, of functions or of the kernel, and where the time of each has gone. */
#include "analysis/analysis.h"
#include "analysis/waits/chain.h"

struct hit {
	const char *name; /* lives as long as the model */
	uint32_t pid, tid, life;
	char comm[WEIR_COMM_SIZE + 1];
	uint64_t start, end;

	/* The rest is set for the report. */
	uint64_t times[WEIR_STATE_COUNT];
	size_t first_cause, cause_count;
};

struct explain {
	struct weir_analysis analysis;
	struct weir_wait_history *history;
	struct weir_buffer hits; /* the slowest, and some that may be */
	uint64_t hit_count;
	bool has_goroutines;
};

static struct weir_error *start(struct weir_analysis *analysis)
{
	return weir_wait_history_add(analysis->model, &((struct explain *)analysis)->history);
}

static int compare_hits(const void *left, const void *right)
{
	const struct hit *first = left, *second = right;

	return WEIR_COMPARE(second->end - second->start, first->end - first->start)
		       ?: WEIR_COMPARE(first->start, second->start);
}

static uint64_t most_hits(const struct explain *explain)
{
	return ((const struct weir_analysis_options *)explain->analysis.options)->slowest;
}

static void keep_slowest(struct explain *explain)
{
	uint64_t count = WEIR_BUFFER_COUNT(&explain->hits, struct hit);

	weir_buffer_sort(&explain->hits, sizeof(struct hit), compare_hits);
	explain->hits.size = WEIR_MIN(count, most_hits(explain)) * sizeof(struct hit);
}

static struct weir_error *add_hit(struct explain *explain, const struct weir_item *item,
				  const char *name, uint64_t duration)
{
	struct weir_thread *thread = item->thread;
	uint64_t end = item->record->time;
	struct hit hit = {
		name,
		thread->pid,
		thread->tid,
		weir_life_number(explain->history, thread),
		.start = end - WEIR_MIN(duration, end),
		.end = end,
	};

	if (!hit.life)
		return NULL;
	memcpy(hit.comm, thread->comm, sizeof(hit.comm));
	weir_buffer_append(&explain->hits, &hit, sizeof(hit));
	explain->hit_count++;
	if (WEIR_BUFFER_COUNT(&explain->hits, struct hit) / 2 > most_hits(explain))
		keep_slowest(explain);
	return explain->hits.failed ? weir_error_no_memory() : NULL;
}

static struct weir_error *take(struct weir_analysis *analysis, const struct weir_item *item)
{
	struct explain *explain = (struct explain *)analysis;
	const struct weir_hit *hit = (const void *)item->record;

	if (item->type == WEIR_RECORD_EXIT)
		return add_hit(explain, item, item->thread->entry->name ?: "[unknown]",
			       weir_time_between(weir_thread_call(item->thread)->header.time,
						 item->record->time));
	if (item->type != WEIR_RECORD_HIT || !weir_item_is_return(item))
		return NULL;
	if (!(hit->flags & WEIR_HIT_GOROUTINE))
		return add_hit(explain, item, item->event->symbol, hit->other);
	explain->has_goroutines = true;
	return NULL;
}

enum {
	NAME,
	TIME,
	SECONDS,
	DURATION,
	PID,
	TID,
	COMM,
	FIRST_STATE,
	CAUSES = FIRST_STATE + WEIR_STATE_COUNT,
	COLUMN_COUNT
};

static const struct weir_column columns[COLUMN_COUNT] = {
	[NAME] = { "name", WEIR_COLUMN_TEXT, 1 },
	[TIME] = { "time", WEIR_COLUMN_DURATION },
	[SECONDS] = { NULL, WEIR_COLUMN_REAL, 5, .before = " at ", .after = "s:", .decimals = 6 },
	[DURATION] = { "duration", WEIR_COLUMN_DURATION, 2, .before = " " },
	[PID] = { "pid" },
	[TID] = { "tid", WEIR_COLUMN_NUMBER, 3, .before = " in " },
	[COMM] = { "comm", WEIR_COLUMN_TEXT, 4, .before = " " },
	[FIRST_STATE] = { "running", WEIR_COLUMN_DURATION, 6, .before = " ", .after = " running" },
	{ "runnable", WEIR_COLUMN_DURATION, 7, .before = ", ", .after = " runnable" },
	{ "blocked", WEIR_COLUMN_DURATION, 8, .before = ", ", .after = " blocked" },
	{ "parked", WEIR_COLUMN_DURATION, 9, .before = ", ", .after = " parked" },
	[CAUSES] = { "causes", WEIR_COLUMN_ROWS },
};

struct context {
	const struct weir_model *model;
	struct weir_cause_table links, causes;
};

static void fill(const struct weir_table *table, size_t index, struct weir_cell *cells)
{
	const struct hit *hit = (const struct hit *)table->rows + index;
	const struct context *context = table->context;
	uint64_t time = weir_model_since_start(context->model, hit->start);

	cells[NAME] = weir_cell_text(hit->name);
	cells[TIME] = weir_cell_number(time);
	cells[SECONDS] = weir_cell_real((double)time / WEIR_SECOND);
	cells[DURATION] = weir_cell_number(hit->end - hit->start);
	cells[PID] = weir_cell_number(hit->pid);
	cells[TID] = weir_cell_number(hit->tid);
	cells[COMM] = weir_cell_text(hit->comm);
	for (size_t state = 0; state < WEIR_STATE_COUNT; state++)
		cells[FIRST_STATE + state] = weir_cell_number(hit->times[state]);
	cells[CAUSES] = weir_cell_rows(&context->causes.table, hit->first_cause, hit->cause_count);
}

static struct weir_error *report(struct weir_analysis *analysis, struct weir_table_writer *writer)
{
	struct explain *explain = (struct explain *)analysis;
	WEIR_CLEANUP(weir_explanations_release) struct weir_explanations all = { explain->history };
	char caption[sizeof("Of  calls, the slowest :") + 2 * sizeof("18446744073709551615")];

	if (explain->has_goroutines)
		weir_model_add_caveat(
			analysis->model,
			"calls of Go functions are left out, since a goroutine's time is not its thread's");
	keep_slowest(explain);
	weir_for_each_item(struct hit, hit, &explain->hits) {
		hit->first_cause = WEIR_BUFFER_COUNT(&all.causes, struct weir_cause_row);
		WEIR_TRY(weir_explanations_add(&all, hit->life, hit->start, hit->end, hit->times));
		hit->cause_count =
			WEIR_BUFFER_COUNT(&all.causes, struct weir_cause_row) - hit->first_cause;
	}
	size_t count = WEIR_BUFFER_COUNT(&explain->hits, struct hit);
	struct context context = { analysis->model,
				   weir_chain_table(&explain->history->causes, &all.links) };

	context.causes =
		weir_cause_table(&explain->history->causes, &all.causes, &context.links.table);
	snprintf(caption, sizeof(caption),
		 "Of %llu calls, the slowest %zu:", (unsigned long long)explain->hit_count, count);
	const struct weir_table table = {
		"span",
		columns,
		COLUMN_COUNT,
		fill,
		explain->hits.data,
		&context,
		count,
		count < explain->hit_count ? caption : NULL,
	};
	return count ? writer->write(writer, &table) : NULL;
}

static void release(struct weir_analysis *analysis)
{
	weir_buffer_release(&((struct explain *)analysis)->hits);
}

const struct weir_analysis_kind weir_explain_analysis = {
	sizeof(struct explain),
	take,
	report,
	release,
	"No call of a function or of the kernel matches.",
	.needs_descriptors = true,
	.start = start,
};
