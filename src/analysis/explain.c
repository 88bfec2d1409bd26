/* The slowest calls, of functions or of the kernel, and where the time of each has gone. */
#include "analysis/analysis.h"
#include "analysis/waits/chain.h"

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
	const struct weir_thread_time *first = left, *second = right;

	return WEIR_COMPARE(second->duration, first->duration)
		       ?: WEIR_COMPARE(first->start, second->start);
}

static uint64_t most_hits(const struct explain *explain)
{
	return ((const struct weir_analysis_options *)explain->analysis.options)->slowest;
}

static void keep_slowest(struct explain *explain)
{
	uint64_t count = WEIR_BUFFER_COUNT(&explain->hits, struct weir_thread_time);

	weir_buffer_sort(&explain->hits, sizeof(struct weir_thread_time), compare_hits);
	explain->hits.size = WEIR_MIN(count, most_hits(explain)) * sizeof(struct weir_thread_time);
}

static struct weir_error *add_hit(struct explain *explain, const struct weir_item *item,
				  const char *name, uint64_t duration)
{
	struct weir_thread *thread = item->thread;
	uint64_t end = item->record->time;
	struct weir_thread_time hit = {
		name,
		thread->pid,
		thread->tid,
		weir_life_number(explain->history, thread),
		.start = end - WEIR_MIN(duration, end),
		.duration = WEIR_MIN(duration, end),
	};

	if (!hit.life)
		return NULL;
	memcpy(hit.comm, thread->comm, sizeof(hit.comm));
	weir_buffer_append(&explain->hits, &hit, sizeof(hit));
	explain->hit_count++;
	if (WEIR_BUFFER_COUNT(&explain->hits, struct weir_thread_time) / 2 > most_hits(explain))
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

static const struct weir_column columns[WEIR_TIME_COLUMNS] = {
	[WEIR_TIME_NAME] = { "name", WEIR_COLUMN_TEXT, 1 },
	[WEIR_TIME_START] = { "time", WEIR_COLUMN_DURATION },
	[WEIR_TIME_SECONDS] = { NULL, WEIR_COLUMN_REAL, 5, .before = " at ",
				.after = "s:", .decimals = 6 },
	[WEIR_TIME_DURATION] = { "duration", WEIR_COLUMN_DURATION, 2, .before = " " },
	[WEIR_TIME_PID] = { "pid" },
	[WEIR_TIME_TID] = { "tid", WEIR_COLUMN_NUMBER, 3, .before = " in " },
	[WEIR_TIME_COMM] = { "comm", WEIR_COLUMN_TEXT, 4, .before = " " },
	[WEIR_TIME_STATES] = { "running", WEIR_COLUMN_DURATION, 6, .before = " ",
			       .after = " running" },
	{ "runnable", WEIR_COLUMN_DURATION, 7, .before = ", ", .after = " runnable" },
	{ "blocked", WEIR_COLUMN_DURATION, 8, .before = ", ", .after = " blocked" },
	{ "parked", WEIR_COLUMN_DURATION, 9, .before = ", ", .after = " parked" },
	[WEIR_TIME_CAUSES] = { "causes", WEIR_COLUMN_ROWS },
};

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
	weir_for_each_item(struct weir_thread_time, hit, &explain->hits) {
		hit->first_cause = WEIR_BUFFER_COUNT(&all.causes, struct weir_cause_row);
		WEIR_TRY(weir_explanations_add(&all, hit->life, hit->start,
					       hit->start + hit->duration, hit->times));
		hit->cause_count =
			WEIR_BUFFER_COUNT(&all.causes, struct weir_cause_row) - hit->first_cause;
	}
	size_t count = WEIR_BUFFER_COUNT(&explain->hits, struct weir_thread_time);
	const struct weir_cause_table links =
		weir_chain_table(&explain->history->causes, &all.links);
	const struct weir_time_context context = { analysis->model,
						   weir_cause_table(&explain->history->causes,
								    &all.causes, &links.table) };

	snprintf(caption, sizeof(caption),
		 "Of %llu calls, the slowest %zu:", (unsigned long long)explain->hit_count, count);
	const struct weir_table table = {
		"span",
		columns,
		WEIR_TIME_COLUMNS,
		weir_thread_time_fill,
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
