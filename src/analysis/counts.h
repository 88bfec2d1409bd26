/* strace's -c: a table of calls, errors and times by syscall. */
#pragma once

#include "analysis/analysis.h"

enum weir_count_column {
	WEIR_COUNT_NONE,
	WEIR_COUNT_PERCENT,
	WEIR_COUNT_TOTAL,
	WEIR_COUNT_SHORTEST,
	WEIR_COUNT_LONGEST,
	WEIR_COUNT_AVERAGE,
	/* The same four by the wall clock, with or without -w. */
	WEIR_COUNT_WALL_TOTAL,
	WEIR_COUNT_WALL_SHORTEST,
	WEIR_COUNT_WALL_LONGEST,
	WEIR_COUNT_WALL_AVERAGE,
	WEIR_COUNT_CALLS,
	WEIR_COUNT_ERRORS,
	WEIR_COUNT_NAME,
	WEIR_COUNT_COLUMNS,
};

struct weir_count_options {
	enum weir_count_column columns[WEIR_COUNT_COLUMNS]; /* up to a NONE */
	enum weir_count_column order;
	uint64_t overhead; /* taken off each call, in nanoseconds */
	bool wall_clock;
};

extern const struct weir_count_options weir_count_defaults;
/* Takes a struct weir_count_options. */
extern const struct weir_analysis_kind weir_counts_analysis;
