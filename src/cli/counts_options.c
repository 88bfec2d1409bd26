/* strace's options for the table of counts. */
#include "base/clock.h"
#include "base/units.h"
#include "cli/display.h"
#include "cli/words.h"

/* clang-format off */
static const struct word columns[] = {
	{ "none", WEIR_COUNT_NONE }, { "nothing", WEIR_COUNT_NONE },
	{ "time-percent", WEIR_COUNT_PERCENT }, { "time", WEIR_COUNT_PERCENT },
	{ "total-time", WEIR_COUNT_TOTAL }, { "time-total", WEIR_COUNT_TOTAL },
	{ "min-time", WEIR_COUNT_SHORTEST }, { "time-min", WEIR_COUNT_SHORTEST },
	{ "shortest", WEIR_COUNT_SHORTEST },
	{ "max-time", WEIR_COUNT_LONGEST }, { "time-max", WEIR_COUNT_LONGEST },
	{ "longest", WEIR_COUNT_LONGEST },
	{ "avg-time", WEIR_COUNT_AVERAGE }, { "time-avg", WEIR_COUNT_AVERAGE },
	{ "wall-total", WEIR_COUNT_WALL_TOTAL }, { "total-wall", WEIR_COUNT_WALL_TOTAL },
	{ "wall-min", WEIR_COUNT_WALL_SHORTEST }, { "min-wall", WEIR_COUNT_WALL_SHORTEST },
	{ "wall-max", WEIR_COUNT_WALL_LONGEST }, { "max-wall", WEIR_COUNT_WALL_LONGEST },
	{ "wall-avg", WEIR_COUNT_WALL_AVERAGE }, { "avg-wall", WEIR_COUNT_WALL_AVERAGE },
	{ "calls", WEIR_COUNT_CALLS }, { "count", WEIR_COUNT_CALLS },
	{ "errors", WEIR_COUNT_ERRORS }, { "error", WEIR_COUNT_ERRORS },
	{ "name", WEIR_COUNT_NAME }, { "syscall", WEIR_COUNT_NAME },
	{ "syscall-name", WEIR_COUNT_NAME },
	{ 0 },
};
/* clang-format on */

/* "none" is an order, but no column. */
static const struct word *const shown_columns = columns + 2;

static struct weir_error *parse_column(const struct word *words, const char *text,
				       unsigned int *column)
{
	WEIR_AUTO_FREE char *name = strdup(text);

	if (!name)
		return weir_error_no_memory();
	for (char *next = name; (next = strchr(next, '_'));)
		*next = '-';
	return word_parse(words, "column", name, column);
}

static struct weir_error *set_counting(void *target, const struct option_row *row,
				       const char *value)
{
	struct display *display = target;
	bool only = row->letter == 'c';

	if (display->counting && display->counts_only != only)
		return weir_error_create("-c and -C are mutually exclusive");
	display->counting = true;
	display->counts_only = only;
	return NULL;
}

static struct weir_error *set_wall_clock(void *target, const struct option_row *row,
					 const char *value)
{
	struct display *display = target;

	display->counts.wall_clock = true;
	display->counting_option = row->name;
	return NULL;
}

static struct weir_error *set_order(void *target, const struct option_row *row, const char *value)
{
	unsigned int order = 0;

	WEIR_TRY(parse_column(columns, value, &order));
	((struct display *)target)->counts.order = order;
	return NULL;
}

/* The column's place in the list, or else the list's end. */
static enum weir_count_column *find_column(struct weir_count_options *counts, unsigned int column)
{
	enum weir_count_column *place = counts->columns;

	while (*place && *place != column)
		place++;
	return place;
}

static struct weir_error *add_column(void *context, const char *word)
{
	unsigned int column = 0;

	WEIR_TRY(parse_column(shown_columns, word, &column));
	if (*find_column(context, column))
		return weir_error_create("the column '%s' is given twice", word);
	*find_column(context, column) = column;
	return NULL;
}

static struct weir_error *set_columns(void *target, const struct option_row *row, const char *value)
{
	struct display *display = target;

	display->counting_option = row->name;
	memset(display->counts.columns, 0, sizeof(display->counts.columns));
	WEIR_TRY(words_visit(value, add_column, &display->counts));
	*find_column(&display->counts, WEIR_COUNT_NAME) = WEIR_COUNT_NAME;
	return NULL;
}

static struct weir_error *set_overhead(void *target, const struct option_row *row,
				       const char *value)
{
	uint64_t *overhead = &((struct display *)target)->counts.overhead;

	WEIR_TRY(weir_parse_time(value, overhead));
	/* Here a bare number is in microseconds. */
	if (!value[strspn(value, "0123456789.eE+-")])
		*overhead /= WEIR_SECOND / WEIR_MICROSECOND;
	return NULL;
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 'c', "summary-only", NULL, "count calls, errors and time, and show only that",
	  set_counting },
	{ 'C', "summary", NULL, "the same, after the trace", set_counting },
	{ 'w', "summary-wall-clock", NULL, "count the time that calls wait, too", set_wall_clock },
	{ 'S', "summary-sort-by", "COLUMN", "sort by time, calls, errors, name, avg-time, ...",
	  set_order },
	{ 'U', "summary-columns", "COLUMNS", "show these columns; also min-time, max-time, wall-total, ...",
	  set_columns },
	{ 'O', "summary-syscall-overhead", "TIME", "take TIME off each call", set_overhead },
	{ 0 },
};
/* clang-format on */

const struct option_group counts_options = { "Counts", rows };
