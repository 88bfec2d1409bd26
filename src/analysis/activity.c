#include "analysis/activity.h"

#include "analysis/histogram.h"
#include "base/interner.h"
#include "decode/call.h"
#include "model/descriptors.h"

#define BLOCKED_AFTER (100 * WEIR_MILLISECOND)

const char *const weir_activity_view_names[WEIR_VIEWS] = { "syscall", "file", "peer", "thread" };
const char *const weir_activity_order_names[WEIR_ORDERS] = { "calls", "errors", "bytes", "time",
							     "p99" };

struct row {
	uint32_t tid; /* in the view of threads */
	uint64_t errors;
	uint64_t bytes[2]; /* read, and written */
	struct weir_histogram durations;
	uint64_t rank; /* for sorting */
	char name[];
};

struct tally {
	struct weir_interval interval;
	struct weir_map rows[WEIR_VIEWS];
};

struct weir_activity {
	struct weir_consumer consumer;
	struct tally counted, ended;
};

static void destroy_row(void *row)
{
	weir_histogram_release(&((struct row *)row)->durations);
	free(row);
}

static void release_tally(struct tally *tally)
{
	for (size_t view = 0; view < WEIR_VIEWS; view++)
		weir_map_release(&tally->rows[view], destroy_row);
}

/* NULL without memory. */
static struct row *count(struct weir_map *rows, uint64_t key, const char *name, uint64_t duration,
			 int error)
{
	struct row *row = weir_map_get(rows, key);

	if (!row && (row = weir_map_obtain(rows, key, sizeof(*row) + strlen(name) + 1)))
		memcpy(row->name, name, strlen(name));
	if (!row || !weir_histogram_add(&row->durations, duration))
		return NULL;
	row->errors += error != 0;
	return row;
}

static bool count_item(struct tally *tally, const struct weir_model *model,
		       const struct weir_item *item)
{
	const struct weir_thread *thread = item->thread;
	struct row *of_call = NULL, *of_thread = NULL;

	if (item->type == WEIR_RECORD_EXIT) {
		uint64_t duration = weir_time_between(weir_thread_call(thread)->header.time,
						      item->record->time);
		int error = weir_exit_errno((const void *)item->record);

		tally->interval.calls++;
		tally->interval.errors += error != 0;
		of_call = count(&tally->rows[WEIR_VIEW_SYSCALL], thread->entry->call,
				thread->entry->name ?: "unknown", duration, error);
		of_thread = count(&tally->rows[WEIR_VIEW_THREAD],
				  weir_hash(thread->comm, WEIR_COMM_SIZE) + thread->tid,
				  thread->comm, duration, error);
		if (!of_call || !of_thread)
			return false;
		of_thread->tid = thread->tid;
	}
	weir_for_each_item(const struct weir_transfer, transfer,
			   weir_model_transfers(model, item)) {
		const char *name = transfer->object->name;
		bool is_peer = transfer->object->kind == WEIR_OBJECT_SOCKET;
		struct row *row = count(&tally->rows[is_peer ? WEIR_VIEW_PEER : WEIR_VIEW_FILE],
					weir_hash(name, strlen(name)), name, transfer->duration,
					transfer->error);

		if (!row)
			return false;
		row->bytes[transfer->written] += transfer->bytes;
		if (of_call) {
			of_call->bytes[transfer->written] += transfer->bytes;
			of_thread->bytes[transfer->written] += transfer->bytes;
		}
	}
	return true;
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct weir_activity *activity = (struct weir_activity *)consumer;

	if (item->type == WEIR_RECORD_RUN)
		activity->counted.interval.start = item->record->time;
	if (!count_item(&activity->counted, consumer->model, item))
		return weir_error_no_memory();
	return consumer->next ? weir_consumer_pass(consumer, item) : NULL;
}

static void release(struct weir_consumer *consumer)
{
	release_tally(&((struct weir_activity *)consumer)->counted);
	release_tally(&((struct weir_activity *)consumer)->ended);
}

struct weir_error *weir_activity_add(struct weir_model *model, struct weir_activity **result)
{
	*result = weir_model_add_consumer(model, sizeof(**result),
					  (struct weir_consumer){ take, NULL, release });
	return *result ? weir_model_follow_descriptors(model) : weir_error_no_memory();
}

void weir_activity_end_interval(struct weir_activity *activity, uint64_t now)
{
	const struct weir_model *model = activity->consumer.model;
	struct weir_interval *interval = &activity->ended.interval;

	release_tally(&activity->ended);
	activity->ended = activity->counted;
	activity->counted = (struct tally){ { now } };
	interval->end = WEIR_MAX(now, interval->start + 1);
	interval->lost = model->lost;
	weir_map_for_each(entry, &model->threads)
		interval->threads += ((const struct weir_thread *)entry->value)->traced;
}

struct weir_interval weir_activity_interval(const struct weir_activity *activity)
{
	return activity->ended.interval;
}

/* JSON has the counts, and text the rates. */
enum {
	NAME,
	TID,
	CALLS,
	ERRORS,
	READ,
	WRITTEN,
	DURATION,
	P99,
	RATES,
	COLUMN_COUNT = RATES + DURATION - CALLS
};

static const struct weir_column columns[COLUMN_COUNT] = {
	[NAME] = { "name", WEIR_COLUMN_TEXT, 8, "", .before = "  " },
	[TID] = { "tid", WEIR_COLUMN_NUMBER, 7, NULL, 7, " " },
	[CALLS] = { "calls" },
	[ERRORS] = { "errors" },
	[READ] = { "read_bytes" },
	[WRITTEN] = { "written_bytes" },
	[DURATION] = { "duration", WEIR_COLUMN_DURATION, 5, "time", 8 },
	[P99] = { "p99", WEIR_COLUMN_DURATION, 6, "p99", 8 },
	{ NULL, WEIR_COLUMN_NUMBER, 1, "calls/s", 8 },
	{ NULL, WEIR_COLUMN_NUMBER, 2, "errors/s", 8, " " },
	{ NULL, WEIR_COLUMN_SIZE, 3, "read/s", 7, " " },
	{ NULL, WEIR_COLUMN_SIZE, 4, "written/s", 9, " " },
};

static void fill(const struct weir_table *table, size_t index, struct weir_cell *cells)
{
	const unsigned int percent = 99;
	const struct row *row = ((const struct row *const *)table->rows)[index];

	cells[NAME] = weir_cell_text(row->name);
	cells[TID] = weir_cell_nonzero(row->tid);
	cells[CALLS] = weir_cell_number(row->durations.count);
	cells[ERRORS] = weir_cell_number(row->errors);
	cells[READ] = weir_cell_number(row->bytes[0]);
	cells[WRITTEN] = weir_cell_number(row->bytes[1]);
	cells[DURATION] = weir_cell_number(row->durations.total);
	cells[P99] = weir_cell_number(weir_histogram_percentile(&row->durations, percent));
	for (size_t column = CALLS; column < DURATION; column++)
		cells[RATES + column - CALLS] =
			weir_cell_number(weir_interval_rate(table->context, cells[column].number));
}

static int compare_rows(const void *left, const void *right)
{
	const struct row *first = *(void *const *)left, *second = *(void *const *)right;

	return WEIR_COMPARE(second->rank, first->rank) ?: strcmp(first->name, second->name) ?: WEIR_COMPARE(first->tid, second->tid);
}

struct weir_error *weir_activity_write(const struct weir_activity *activity,
				       enum weir_activity_view view, enum weir_activity_order order,
				       struct weir_table_writer *writer)
{
	const struct tally *tally = &activity->ended;
	WEIR_AUTO_BUFFER struct weir_buffer rows = { 0 };
	struct weir_column shown[COLUMN_COUNT];

	weir_map_for_each(entry, &tally->rows[view]) {
		struct row *row = entry->value;
		const uint64_t ranks[WEIR_ORDERS] = {
			row->durations.count,
			row->errors,
			row->bytes[0] + row->bytes[1],
			row->durations.total,
			order == WEIR_ORDER_P99 ? weir_histogram_percentile(&row->durations, 99)
						: 0,
		};

		row->rank = ranks[order];
		weir_buffer_append(&rows, &entry->value, sizeof(void *));
	}
	weir_buffer_sort(&rows, sizeof(void *), compare_rows);
	memcpy(shown, columns, sizeof(shown));
	shown[NAME].title = weir_activity_view_names[view];
	shown[TID].title = view == WEIR_VIEW_THREAD ? "tid" : NULL;
	const struct weir_table table = {
		"activity",
		shown,
		COLUMN_COUNT,
		fill,
		rows.data,
		&tally->interval,
		WEIR_BUFFER_COUNT(&rows, void *),
	};
	return rows.failed ? weir_error_no_memory() : writer->write(writer, &table);
}

enum {
	WAITED,
	BLOCKED_TID,
	COMM,
	CALL,
	OBJECT,
	BLOCKED_COLUMNS
};

static const struct weir_column blocked_columns[BLOCKED_COLUMNS] = {
	[WAITED] = { "duration", WEIR_COLUMN_DURATION, 1, "blocked", 8 },
	[BLOCKED_TID] = { "tid", WEIR_COLUMN_NUMBER, 2, "tid", 8, " " },
	[COMM] = { "comm", WEIR_COLUMN_TEXT, 3, "thread", 1 - WEIR_COMM_SIZE, "  " },
	[CALL] = { "name", WEIR_COLUMN_TEXT, 4, "syscall", -16, "  " },
	[OBJECT] = { "object", WEIR_COLUMN_TEXT, 5, "on", .before = "  " },
};

static void fill_blocked(const struct weir_table *table, size_t index, struct weir_cell *cells)
{
	const struct weir_activity *activity = table->context;
	struct weir_thread *thread = ((struct weir_thread *const *)table->rows)[index];
	const struct weir_object *object =
		weir_model_call_subject(activity->consumer.model, thread).object;

	cells[WAITED] = weir_cell_number(activity->ended.interval.end -
					 weir_thread_call(thread)->header.time);
	cells[BLOCKED_TID] = weir_cell_number(thread->tid);
	cells[COMM] = weir_cell_text(thread->comm);
	cells[CALL] = weir_cell_text(thread->entry->name ?: "unknown");
	cells[OBJECT] = weir_cell_text(object ? object->name : NULL);
}

static int compare_threads(const void *left, const void *right)
{
	const struct weir_thread *first = *(void *const *)left, *second = *(void *const *)right;

	return WEIR_COMPARE(weir_thread_call(first)->header.time,
			    weir_thread_call(second)->header.time)
		       ?: WEIR_COMPARE(first->tid, second->tid);
}

struct weir_error *weir_activity_write_blocked(const struct weir_activity *activity,
					       struct weir_table_writer *writer)
{
	WEIR_AUTO_BUFFER struct weir_buffer threads = { 0 };

	weir_map_for_each(entry, &activity->consumer.model->threads) {
		const struct weir_thread *thread = entry->value;

		if (thread->in_call && weir_thread_call(thread)->header.time + BLOCKED_AFTER <=
					       activity->ended.interval.end)
			weir_buffer_append(&threads, &entry->value, sizeof(void *));
	}
	weir_buffer_sort(&threads, sizeof(void *), compare_threads);
	const struct weir_table table = {
		"blocked",
		blocked_columns,
		BLOCKED_COLUMNS,
		fill_blocked,
		threads.data,
		activity,
		WEIR_BUFFER_COUNT(&threads, void *),
	};

	if (threads.failed)
		return weir_error_no_memory();
	return threads.size ? writer->write(writer, &table) : NULL;
}
