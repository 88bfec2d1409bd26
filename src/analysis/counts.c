#include "analysis/counts.h"

#include "decode/call.h"

struct count {
	const char *name;
	uint64_t calls;
	uint64_t errors;
	uint64_t total;
	uint64_t shortest;
	uint64_t longest;
	uint64_t wall_total;
	uint64_t wall_shortest;
	uint64_t wall_longest;
};

struct counts {
	struct weir_analysis analysis;
	struct count counts[WEIR_ABI_COUNT][WEIR_SYSCALL_NUMBERS];
};

/* The columns of text are numbered by enum weir_count_column. Those of JSON follow. */
enum {
	NAME = WEIR_COUNT_COLUMNS,
	ABI,
	CALLS,
	ERRORS,
	TOTAL,
	SHORTEST,
	LONGEST,
	COLUMN_COUNT,
};

static const struct weir_column columns[COLUMN_COUNT] = {
	[WEIR_COUNT_PERCENT] = { NULL, WEIR_COLUMN_REAL, 0, "% time", 6, .decimals = 2 },
	[WEIR_COUNT_TOTAL] = { NULL, WEIR_COLUMN_REAL, 0, "seconds", 11, .decimals = 6 },
	[WEIR_COUNT_SHORTEST] = { NULL, WEIR_COLUMN_REAL, 0, "shortest", 8, .decimals = 6 },
	[WEIR_COUNT_LONGEST] = { NULL, WEIR_COLUMN_REAL, 0, "longest", 8, .decimals = 6 },
	[WEIR_COUNT_AVERAGE] = { NULL, WEIR_COLUMN_NUMBER, 0, "usecs/call", 11 },
	[WEIR_COUNT_WALL_TOTAL] = { NULL, WEIR_COLUMN_REAL, 0, "wall-total", 11, .decimals = 6 },
	[WEIR_COUNT_WALL_SHORTEST] = { NULL, WEIR_COLUMN_REAL, 0, "wall-min", 8, .decimals = 6 },
	[WEIR_COUNT_WALL_LONGEST] = { NULL, WEIR_COLUMN_REAL, 0, "wall-max", 8, .decimals = 6 },
	[WEIR_COUNT_WALL_AVERAGE] = { NULL, WEIR_COLUMN_NUMBER, 0, "wall-avg", 11 },
	[WEIR_COUNT_CALLS] = { NULL, WEIR_COLUMN_NUMBER, 0, "calls", 9 },
	[WEIR_COUNT_ERRORS] = { NULL, WEIR_COLUMN_NUMBER, 0, "errors", 9, .absent = "" },
	[WEIR_COUNT_NAME] = { NULL, WEIR_COLUMN_TEXT, 0, "syscall", -16 },
	[NAME] = { "name", WEIR_COLUMN_TEXT },
	[ABI] = { "abi", WEIR_COLUMN_TEXT },
	[CALLS] = { "calls" },
	[ERRORS] = { "errors" },
	[TOTAL] = { "total_ns" },
	[SHORTEST] = { "shortest_ns" },
	[LONGEST] = { "longest_ns" },
};

const struct weir_count_options weir_count_defaults = {
	.columns = { WEIR_COUNT_PERCENT, WEIR_COUNT_TOTAL, WEIR_COUNT_AVERAGE, WEIR_COUNT_CALLS,
		     WEIR_COUNT_ERRORS, WEIR_COUNT_NAME },
	.order = WEIR_COUNT_TOTAL,
};

static inline __attribute__((always_inline)) void add_count(struct count *sum,
							    const struct count *part)
{
	if (!sum->calls)
		sum->shortest = sum->wall_shortest = UINT64_MAX;
	sum->shortest = WEIR_MIN(sum->shortest, part->shortest);
	sum->longest = WEIR_MAX(sum->longest, part->longest);
	sum->wall_shortest = WEIR_MIN(sum->wall_shortest, part->wall_shortest);
	sum->wall_longest = WEIR_MAX(sum->wall_longest, part->wall_longest);
	sum->wall_total += part->wall_total;
	sum->calls += part->calls;
	sum->errors += part->errors;
	sum->total += part->total;
}

static uint64_t value_of(const struct count *count, enum weir_count_column column)
{
	const uint64_t values[WEIR_COUNT_COLUMNS] = {
		[WEIR_COUNT_PERCENT] = count->total,
		[WEIR_COUNT_TOTAL] = count->total,
		[WEIR_COUNT_SHORTEST] = count->shortest,
		[WEIR_COUNT_LONGEST] = count->longest,
		[WEIR_COUNT_AVERAGE] = count->total / count->calls,
		[WEIR_COUNT_WALL_TOTAL] = count->wall_total,
		[WEIR_COUNT_WALL_SHORTEST] = count->wall_shortest,
		[WEIR_COUNT_WALL_LONGEST] = count->wall_longest,
		[WEIR_COUNT_WALL_AVERAGE] = count->wall_total / count->calls,
		[WEIR_COUNT_CALLS] = count->calls,
		[WEIR_COUNT_ERRORS] = count->errors,
	};

	return values[column];
}

/* The greatest number comes first. */
static int compare_counts(const void *left, const void *right, void *context)
{
	enum weir_count_column order = *(const enum weir_count_column *)context;
	uint64_t first = value_of(left, order);
	uint64_t second = value_of(right, order);

	if (order == WEIR_COUNT_NAME)
		return strcmp(((const struct count *)left)->name,
			      ((const struct count *)right)->name);
	return (first < second) - (first > second);
}

static void fill(const struct weir_table *table, size_t index, struct weir_cell *cells)
{
	const struct count *rows = table->rows, *row = &rows[index];
	double all = (double)rows[table->row_count].total;
	double percent = all ? 100.0 * (double)row->total / all : 0;

	cells[WEIR_COUNT_PERCENT] = weir_cell_real(index == table->row_count ? 100 : percent);
	cells[WEIR_COUNT_TOTAL] = weir_cell_real((double)row->total / WEIR_SECOND);
	cells[WEIR_COUNT_SHORTEST] = weir_cell_real((double)row->shortest / WEIR_SECOND);
	cells[WEIR_COUNT_LONGEST] = weir_cell_real((double)row->longest / WEIR_SECOND);
	cells[WEIR_COUNT_AVERAGE] = weir_cell_number(row->total / row->calls / WEIR_MICROSECOND);
	cells[WEIR_COUNT_WALL_TOTAL] = weir_cell_real((double)row->wall_total / WEIR_SECOND);
	cells[WEIR_COUNT_WALL_SHORTEST] = weir_cell_real((double)row->wall_shortest / WEIR_SECOND);
	cells[WEIR_COUNT_WALL_LONGEST] = weir_cell_real((double)row->wall_longest / WEIR_SECOND);
	cells[WEIR_COUNT_WALL_AVERAGE] =
		weir_cell_number(row->wall_total / row->calls / WEIR_MICROSECOND);
	cells[WEIR_COUNT_CALLS] = cells[CALLS] = weir_cell_number(row->calls);
	cells[WEIR_COUNT_ERRORS] = weir_cell_nonzero(row->errors);
	cells[WEIR_COUNT_NAME] = cells[NAME] = weir_cell_text(row->name);
	cells[ABI] = weir_cell_text(table->context);
	cells[ERRORS] = weir_cell_number(row->errors);
	cells[TOTAL] = weir_cell_number(row->total);
	cells[SHORTEST] = weir_cell_number(row->shortest);
	cells[LONGEST] = weir_cell_number(row->longest);
}

/* The calls of one ABI that were made, in order, and then their sum. Returns how many were. */
static size_t list_rows(const struct count *counts, enum weir_abi abi, enum weir_count_column order,
			struct count *rows)
{
	struct count sum = { "total" };
	size_t count = 0;

	for (int number = 0; number < WEIR_SYSCALL_NUMBERS; number++) {
		rows[count] = counts[number];
		rows[count].name = weir_syscall_name(abi, number);
		if (rows[count].calls && rows[count].name)
			add_count(&sum, &rows[count++]);
	}
	qsort_r(rows, count, sizeof(*rows), compare_counts, &order);
	rows[count] = sum;
	return count;
}

static struct weir_error *report(struct weir_analysis *analysis, struct weir_table_writer *writer)
{
	const struct weir_count_options *options = analysis->options;
	struct count rows[WEIR_SYSCALL_NUMBERS + 1];
	struct weir_column chosen[COLUMN_COUNT];
	struct weir_table table = { "count", chosen, COLUMN_COUNT, fill, rows, .ruled = true };

	memcpy(chosen, columns, sizeof(chosen));
	for (unsigned int index = 0; options->columns[index]; index++) {
		chosen[options->columns[index]].place = index + 1;
		chosen[options->columns[index]].before = index ? " " : "";
	}
	for (enum weir_abi abi = 0; abi < WEIR_ABI_COUNT; abi++) {
		table.row_count = list_rows(((struct counts *)analysis)->counts[abi], abi,
					    options->order, rows);
		if (abi == WEIR_ABI_I386) {
			table.caption = "System call usage summary for 32 bit mode:";
			table.context = "i386";
		}
		if (table.row_count)
			WEIR_TRY(writer->write(writer, &table));
	}
	return NULL;
}

static inline const struct weir_cpu_time *clock_of(const struct weir_record *record)
{
	return WEIR_PIECE_AS(struct weir_cpu_time,
			     weir_record_find(record, WEIR_PIECE_CPU_TIME, 0));
}

/* A recording may have no clocks at all, and then all of a call's duration counts. */
static uint64_t system_time(const struct weir_enter *enter, const struct weir_record *exit,
			    uint64_t duration)
{
	const struct weir_cpu_time *after = clock_of(exit);

	if (!after)
		return duration;
	const struct weir_cpu_time *before = clock_of(&enter->header);

	/* A call that was in progress at the attach has no clock from before it. */
	if (!before)
		return 0;
	return after->switches == before->switches ? duration
						   : WEIR_MIN(duration, after->time - before->time);
}

static struct weir_error *take(struct weir_analysis *analysis, const struct weir_item *item)
{
	if (item->type != WEIR_RECORD_EXIT)
		return NULL;
	const struct weir_count_options *options = analysis->options;
	const struct weir_enter *enter = weir_thread_call(item->thread);
	const struct weir_call_id *call = &enter->call;
	uint64_t time = weir_time_between(enter->header.time, item->record->time);
	uint64_t wall = time - WEIR_MIN(time, options->overhead);
	bool failed = weir_exit_errno((const struct weir_exit *)item->record);

	if (!options->wall_clock)
		time = system_time(enter, item->record, time);
	time -= WEIR_MIN(time, options->overhead);
	if (call->abi < WEIR_ABI_COUNT && (unsigned int)call->number < WEIR_SYSCALL_NUMBERS)
		add_count(&((struct counts *)analysis)->counts[call->abi][call->number],
			  &(struct count){ NULL, 1, failed, time, time, time, wall, wall, wall });
	return NULL;
}

const struct weir_analysis_kind weir_counts_analysis = { sizeof(struct counts), take, report };
