/* For each thread: how long it was running, runnable, blocked and parked, and what blocked it. */
#include "analysis/analysis.h"
#include "analysis/waits/causes.h"

struct waits {
	struct weir_analysis analysis;
	struct weir_causes causes;
	struct weir_buffer rows;
	size_t slot; /* the index of the thread's row, plus one */
};

static struct weir_error *start(struct weir_analysis *analysis)
{
	analysis->model->wants_stretches = true;
	((struct waits *)analysis)->slot = weir_model_add_slot(analysis->model, sizeof(size_t));
	return NULL;
}

static struct weir_error *add_cause(struct waits *waits, struct weir_thread_time *row,
				    const struct weir_item *item)
{
	const struct weir_cause cause =
		weir_cause_of_stretch(&waits->causes, waits->analysis.model, item);
	uint32_t id = weir_causes_add(&waits->causes, &cause);
	struct weir_cause_row *total =
		id ? weir_map_obtain(&row->causes, id, sizeof(*total)) : NULL;

	if (!total)
		return weir_error_no_memory();
	total->cause = id;
	total->duration += item->stretch->end - item->stretch->start;
	total->count++;
	return NULL;
}

static struct weir_error *take(struct weir_analysis *analysis, const struct weir_item *item)
{
	struct waits *waits = (struct waits *)analysis;
	const struct weir_stretch *stretch = item->stretch;

	if (item->type != WEIR_ITEM_STRETCH)
		return NULL;
	size_t *number = weir_thread_slot(item->thread, waits->slot);

	*number = *number ?: WEIR_BUFFER_COUNT(&waits->rows, struct weir_thread_time) + 1;
	struct weir_thread_time *row = weir_buffer_item(&waits->rows, *number - 1, sizeof(*row));

	if (!row)
		return weir_error_no_memory();
	row->pid = item->thread->pid;
	row->tid = item->thread->tid;
	memcpy(row->comm, item->thread->comm, sizeof(row->comm));
	row->start = row->start ?: stretch->start;
	row->duration += stretch->end - stretch->start;
	row->times[stretch->state] += stretch->end - stretch->start;
	return stretch->state == WEIR_STATE_BLOCKED ? add_cause(waits, row, item) : NULL;
}

static const struct weir_column columns[WEIR_TIME_COLUMNS] = {
	[WEIR_TIME_START] = { "time", WEIR_COLUMN_DURATION },
	[WEIR_TIME_DURATION] = { "duration", WEIR_COLUMN_DURATION, 2, "wall", 9 },
	[WEIR_TIME_PID] = { "pid" },
	[WEIR_TIME_TID] = { "tid", WEIR_COLUMN_NUMBER, 1, "tid", 7 },
	[WEIR_TIME_COMM] = { "comm", WEIR_COLUMN_TEXT, 7, "thread", .before = "  " },
	[WEIR_TIME_STATES] = { "running", WEIR_COLUMN_DURATION, 3, "running", 9 },
	{ "runnable", WEIR_COLUMN_DURATION, 4, "runnable", 9 },
	{ "blocked", WEIR_COLUMN_DURATION, 5, "blocked", 9 },
	{ "parked", WEIR_COLUMN_DURATION, 6, "parked", 9 },
	[WEIR_TIME_CAUSES] = { "causes", WEIR_COLUMN_ROWS },
};

static int compare_rows(const void *left, const void *right)
{
	const struct weir_thread_time *first = left, *second = right;

	return WEIR_COMPARE(first->start, second->start) ?: WEIR_COMPARE(first->tid, second->tid);
}

static struct weir_error *report(struct weir_analysis *analysis, struct weir_table_writer *writer)
{
	struct waits *waits = (struct waits *)analysis;
	WEIR_AUTO_BUFFER struct weir_buffer causes = { 0 };

	weir_buffer_sort(&waits->rows, sizeof(struct weir_thread_time), compare_rows);
	weir_for_each_item(struct weir_thread_time, row, &waits->rows) {
		row->first_cause = WEIR_BUFFER_COUNT(&causes, struct weir_cause_row);
		row->cause_count = row->causes.count;
		weir_map_for_each(entry, &row->causes)
			weir_buffer_append(&causes, entry->value, sizeof(struct weir_cause_row));
		if (causes.failed)
			return weir_error_no_memory();
		if (row->causes.count)
			qsort(WEIR_BUFFER_ITEMS(&causes, struct weir_cause_row) + row->first_cause,
			      row->causes.count, sizeof(struct weir_cause_row),
			      weir_cause_rows_compare);
	}
	const struct weir_time_context context = {
		analysis->model, weir_cause_table(&waits->causes, &causes, NULL)
	};
	const struct weir_table table = {
		"thread_time",
		columns,
		WEIR_TIME_COLUMNS,
		weir_thread_time_fill,
		waits->rows.data,
		&context,
		WEIR_BUFFER_COUNT(&waits->rows, struct weir_thread_time),
	};
	return writer->write(writer, &table);
}

static void release(struct weir_analysis *analysis)
{
	struct waits *waits = (struct waits *)analysis;

	weir_for_each_item(struct weir_thread_time, row, &waits->rows)
		weir_map_release(&row->causes, free);
	weir_buffer_release(&waits->rows);
	weir_causes_release(&waits->causes);
}

const struct weir_analysis_kind weir_waits_analysis = {
	sizeof(struct waits), take, report, release, .needs_descriptors = true, .start = start,
};
