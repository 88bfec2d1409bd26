/* Counts, errors and latencies of calls, and the hottest functions of each sampled event. */
#include "analysis/analysis.h"
#include "analysis/histogram.h"
#include "base/interner.h"
#include "decode/call.h"

enum {
	SHOWN_FUNCTIONS = 20, /* of each event, in text */
	ALL = 100,
};

/* In the order in which their tables come. */
enum group {
	GROUP_SYSCALLS,
	GROUP_CALLS,
	GROUP_EVENTS,
	GROUP_COUNT,
};

/* A syscall, a function that was probed, or any other event. */
struct row {
	const char *name;
	enum group group;
	uint64_t count;
	uint64_t errors;
	uint64_t weight;		 /* of samples: the sum of their periods */
	struct weir_histogram durations; /* of those that ended */
};

struct function {
	const struct row *row; /* of its event */
	uint32_t event;
	uint32_t label;	      /* in `labels`: the function's name, a NUL, and its library */
	uint64_t self, total; /* samples in it, and samples with it on their stack */
	uint64_t self_weight, total_weight;
	uint64_t last_sample; /* so that a recursive function counts once */
};

struct summary {
	struct weir_analysis analysis;
	struct row *syscalls[WEIR_SYS_COUNT]; /* the same rows as below, to find them faster */
	struct weir_map rows;		      /* by event, or by the complement of a syscall */
	struct weir_map functions;	      /* by event and label */
	struct weir_map of_frame;	      /* the same, by event and frame */
	struct weir_interner labels;
	uint64_t samples;
};

static struct function *function_of(struct summary *summary, uint32_t event,
				    const struct weir_known_frame *frame)
{
	uint64_t upper = (uint64_t)event << 32;
	struct function *function = weir_map_get(&summary->of_frame, upper | frame->id);
	WEIR_AUTO_BUFFER struct weir_buffer text = { 0 };

	if (function)
		return function;
	weir_frame_append_label(frame, &text);
	weir_buffer_append_char(&text, '\0');
	weir_buffer_append_text(
		&text, (frame->flags & WEIR_FRAME_PYTHON ? frame->path : frame->library) ?: "");
	uint32_t label =
		text.failed ? 0 : weir_interner_add(&summary->labels, text.data, text.size);

	function = label ? weir_map_obtain(&summary->functions, upper | label, sizeof(*function))
			 : NULL;
	if (!function || !weir_map_put(&summary->of_frame, upper | frame->id, function))
		return NULL;
	function->row = weir_map_get(&summary->rows, event);
	function->event = event;
	function->label = label;
	return function;
}

static bool note_stack(struct summary *summary, const struct weir_hit *hit, uint64_t weight)
{
	struct weir_stack stack = weir_record_stack(&hit->header);

	summary->samples++;
	for (size_t index = 0; index < stack.depth; index++) {
		const struct weir_known_frame *frame =
			weir_frames_get(&summary->analysis.model->frames, stack.ids[index]);

		if (frame->flags & WEIR_FRAME_CUT)
			continue;
		struct function *function = function_of(summary, hit->event, frame);
		if (!function)
			return false;
		if (!index) {
			function->self++;
			function->self_weight += weight;
		}
		if (function->last_sample != summary->samples) {
			function->last_sample = summary->samples;
			function->total++;
			function->total_weight += weight;
		}
	}
	return true;
}

__attribute__((noinline)) static bool note_hit(struct summary *summary,
					       const struct weir_item *item)
{
	const struct weir_hit *hit = (const void *)item->record;
	bool is_call = item->event->traits->is_call;
	struct row *row = weir_map_obtain(&summary->rows, hit->event, sizeof(*row));

	if (!row)
		return false;
	row->group = is_call ? GROUP_CALLS : GROUP_EVENTS;
	row->name = is_call ? item->event->symbol : item->event->name;
	row->count += !weir_item_follows_start(item);
	if (weir_item_is_return(item))
		return weir_histogram_add(&row->durations, hit->other);
	if (!weir_event_is_sampled(item->event))
		return true;
	row->weight += hit->value ?: 1;
	return note_stack(summary, hit, hit->value ?: 1);
}

static bool note_enter(struct summary *summary, const struct weir_entry *entry)
{
	struct row **row = &summary->syscalls[entry->call];

	if (!*row) {
		*row = weir_map_obtain(&summary->rows, ~(uint64_t)entry->call, sizeof(**row));
		if (!*row)
			return false;
		(*row)->name = entry->name ?: "unknown";
	}
	(*row)->count++;
	return true;
}

static bool note_exit(struct summary *summary, const struct weir_item *item)
{
	struct row *row = summary->syscalls[item->thread->entry->call];
	uint64_t start = weir_thread_call(item->thread)->header.time;

	row->errors += weir_exit_errno((const struct weir_exit *)item->record) != 0;
	return weir_histogram_add(&row->durations, weir_time_between(start, item->record->time));
}

static struct weir_error *take(struct weir_analysis *analysis, const struct weir_item *item)
{
	struct summary *summary = (struct summary *)analysis;
	bool noted = true;

	if (item->type == WEIR_RECORD_ENTER)
		noted = note_enter(summary, item->thread->entry);
	else if (item->type == WEIR_RECORD_EXIT)
		noted = note_exit(summary, item);
	else if (item->type == WEIR_RECORD_HIT)
		noted = note_hit(summary, item);
	return noted ? NULL : weir_error_no_memory();
}

enum {
	NAME,
	COUNT,
	ERRORS,
	TOTAL,
	P50,
	P90,
	P99,
	MAX,
	ROW_COLUMNS
};

/* clang-format off */
#define TIME(key, place) { key, WEIR_COLUMN_DURATION, place, key, 9, .absent = "-" }
#define TIMES(place) \
	[TOTAL] = TIME("total", place), TIME("p50", (place) + 1), TIME("p90", (place) + 2), \
	TIME("p99", (place) + 3), TIME("max", (place) + 4)

static const struct weir_column row_columns[GROUP_COUNT][ROW_COLUMNS] = {
	[GROUP_SYSCALLS] = {
		[NAME] = { "name", WEIR_COLUMN_TEXT, 8, "syscall", .before = "  " },
		[COUNT] = { "count", WEIR_COLUMN_NUMBER, 1, "calls", 9 },
		[ERRORS] = { "errors", WEIR_COLUMN_NUMBER, 2, "errors", 8, " " },
		TIMES(3),
	},
	[GROUP_CALLS] = {
		[NAME] = { "name", WEIR_COLUMN_TEXT, 7, "function", .before = "  " },
		[COUNT] = { "count", WEIR_COLUMN_NUMBER, 1, "calls", 9 },
		TIMES(2),
	},
	[GROUP_EVENTS] = {
		[NAME] = { "event", WEIR_COLUMN_TEXT, 2, "event", .before = "  " },
		[COUNT] = { "count", WEIR_COLUMN_NUMBER, 1, "count", 9 },
	},
};
/* clang-format on */

static void fill_row(const struct weir_table *table, size_t index, struct weir_cell *cells)
{
	static const unsigned int percents[] = { [P50] = 50, [P90] = 90, [P99] = 99, [MAX] = ALL };
	const struct row *row = ((const struct row *const *)table->rows)[index];

	cells[NAME] = weir_cell_text(row->name);
	cells[COUNT] = weir_cell_number(row->count);
	cells[ERRORS] = weir_cell_number(row->errors);
	cells[TOTAL] = weir_cell_number(row->durations.total);
	for (size_t column = P50; row->durations.count && column <= MAX; column++)
		cells[column] = weir_cell_number(
			weir_histogram_percentile(&row->durations, percents[column]));
}

static int compare_rows(const void *left, const void *right)
{
	const struct row *first = *(void *const *)left, *second = *(void *const *)right;

	return WEIR_COMPARE(second->durations.total, first->durations.total) ?:
	       WEIR_COMPARE(second->count, first->count) ?: strcmp(first->name, second->name);
}

static struct weir_error *report_group(const struct summary *summary, enum group group,
				       struct weir_table_writer *writer)
{
	static const char *const types[] = { "syscall_summary", "call_summary", "event_summary" };
	WEIR_AUTO_BUFFER struct weir_buffer rows = { 0 };

	weir_map_for_each(entry, &summary->rows) {
		if (((const struct row *)entry->value)->group == group)
			weir_buffer_append(&rows, &entry->value, sizeof(void *));
	}
	if (rows.failed)
		return weir_error_no_memory();
	weir_buffer_sort(&rows, sizeof(void *), compare_rows);
	const struct weir_table table = {
		types[group], row_columns[group], ROW_COLUMNS,
		fill_row,     rows.data,	  .row_count = WEIR_BUFFER_COUNT(&rows, void *),
	};
	return rows.size ? writer->write(writer, &table) : NULL;
}

enum {
	EVENT,
	FUNCTION,
	LIBRARY,
	SELF,
	SAMPLES,
	SELF_SHARE,
	TOTAL_SHARE,
	FUNCTION_COLUMNS
};

static const struct weir_column function_columns[FUNCTION_COLUMNS] = {
	[EVENT] = { "event", WEIR_COLUMN_TEXT },
	[FUNCTION] = { "function", WEIR_COLUMN_TEXT, 4, "hottest functions by ", .before = "  " },
	[LIBRARY] = { "library", WEIR_COLUMN_FILE, 5, .before = " (", .after = ")" },
	[SELF] = { "self", WEIR_COLUMN_NUMBER, 3, "samples", 8, " " },
	[SAMPLES] = { "count" },
	[SELF_SHARE] = { NULL, WEIR_COLUMN_REAL, 1, "self", 9, "", "%", .decimals = 1 },
	[TOTAL_SHARE] = { NULL, WEIR_COLUMN_REAL, 2, "total", 8, " ", "%", .decimals = 1 },
};

static void fill_function(const struct weir_table *table, size_t index, struct weir_cell *cells)
{
	const struct function *function = ((const struct function *const *)table->rows)[index];
	const char *name = weir_interner_text(table->context, function->label);
	const char *library = name + strlen(name) + 1;
	double scale = (double)ALL / (double)(function->row->weight ?: 1);

	cells[EVENT] = weir_cell_text(function->row->name);
	cells[FUNCTION] = weir_cell_text(name);
	cells[LIBRARY] = weir_cell_text(*library ? library : NULL);
	cells[SELF] = weir_cell_number(function->self);
	cells[SAMPLES] = weir_cell_number(function->total);
	cells[SELF_SHARE] = weir_cell_real(scale * (double)function->self_weight);
	cells[TOTAL_SHARE] = weir_cell_real(scale * (double)function->total_weight);
}

static int compare_functions(const void *left, const void *right)
{
	const struct function *first = *(void *const *)left, *second = *(void *const *)right;

	return WEIR_COMPARE(first->event, second->event) ?:
	       WEIR_COMPARE(second->self_weight, first->self_weight) ?:
	       WEIR_COMPARE(second->total_weight, first->total_weight) ?: WEIR_COMPARE(first->label, second->label);
}

/* One table for each sampled event. */
static struct weir_error *report_functions(const struct summary *summary,
					   struct weir_table_writer *writer)
{
	WEIR_AUTO_BUFFER struct weir_buffer list = { 0 };

	weir_map_for_each(entry, &summary->functions)
		weir_buffer_append(&list, &entry->value, sizeof(void *));
	weir_buffer_sort(&list, sizeof(void *), compare_functions);
	const struct function **functions = WEIR_BUFFER_ITEMS(&list, const struct function *);
	size_t count = WEIR_BUFFER_COUNT(&list, void *);

	for (size_t start = 0, end = 1; end <= count; end++) {
		if (end < count && functions[end]->event == functions[start]->event)
			continue;
		const struct weir_table table = {
			"function_summary",
			function_columns,
			FUNCTION_COLUMNS,
			fill_function,
			functions + start,
			&summary->labels,
			end - start,
			.subject = functions[start]->row->name,
			.most_rows = SHOWN_FUNCTIONS,
		};
		WEIR_TRY(writer->write(writer, &table));
		start = end;
	}
	return list.failed ? weir_error_no_memory() : NULL;
}

static struct weir_error *report(struct weir_analysis *analysis, struct weir_table_writer *writer)
{
	for (enum group group = 0; group < GROUP_COUNT; group++)
		WEIR_TRY(report_group((struct summary *)analysis, group, writer));
	return report_functions((struct summary *)analysis, writer);
}

static void destroy_row(void *row)
{
	weir_histogram_release(&((struct row *)row)->durations);
	free(row);
}

static void release(struct weir_analysis *analysis)
{
	struct summary *summary = (struct summary *)analysis;

	weir_map_release(&summary->rows, destroy_row);
	weir_map_release(&summary->functions, free);
	weir_map_release(&summary->of_frame, NULL);
	weir_interner_release(&summary->labels);
}

const struct weir_analysis_kind weir_summary_analysis = {
	sizeof(struct summary), take, report, release, "no events",
};
