/* What an analysis produces: rows with typed columns. A writer turns them into text or JSON. */
#pragma once

#include "base/error.h"

enum weir_column_type {
	WEIR_COLUMN_NUMBER,
	WEIR_COLUMN_DURATION, /* nanoseconds; in text, three digits and a unit */
	WEIR_COLUMN_SIZE,     /* bytes; in text, about three digits and K, M or G */
	WEIR_COLUMN_REAL,
	WEIR_COLUMN_TEXT,
	WEIR_COLUMN_FILE,  /* a path; in text, only its last name */
	WEIR_COLUMN_WORDS, /* a command line, with a NUL after each word */
	WEIR_COLUMN_DEPTH, /* a number; in text, an indentation */
	WEIR_COLUMN_ROWS,  /* of another table: in JSON a list, and in text the lines below */
};

enum {
	WEIR_MOST_COLUMNS = 24
};

/* JSON has the columns in the order of their list. The members from `place` on are for text. */
struct weir_column {
	const char *key; /* in JSON; NULL if only text has the column */
	enum weir_column_type type;

	/*
	 * Counts from 1 at the left; 0 if only JSON has the column. Of the columns that share a
	 * place, the first one with a value is shown, and the first one of all has the title.
	 */
	unsigned int place;
	const char *title;
	int width;		    /* negative for a value at the left */
	const char *before, *after; /* around a value */
	const char *absent;	    /* stands for a missing value; with NULL nothing does */
	int decimals;		    /* of a REAL */
};

/* All zeros is a missing value, which JSON leaves out. Texts may come from outside. */
struct weir_cell {
	bool known;
	uint64_t number;
	double real;
	const char *text;
	size_t size; /* of WORDS; or how many ROWS, from the one at `number` on */
	const struct weir_table *table; /* of ROWS */
};

static inline struct weir_cell weir_cell_number(uint64_t number)
{
	return (struct weir_cell){ true, number };
}

/* 0 counts as missing. */
static inline struct weir_cell weir_cell_nonzero(uint64_t number)
{
	return (struct weir_cell){ number != 0, number };
}

static inline struct weir_cell weir_cell_real(double real)
{
	return (struct weir_cell){ true, .real = real };
}

/* NULL counts as missing. */
static inline struct weir_cell weir_cell_text(const char *text)
{
	return (struct weir_cell){ text != NULL, .text = text };
}

static inline struct weir_cell weir_cell_rows(const struct weir_table *table, size_t first,
					      size_t count)
{
	return (struct weir_cell){ true, first, .size = count, .table = table };
}

struct weir_table {
	const char *type; /* of its JSON lines */
	const struct weir_column *columns;
	size_t column_count;
	/* Sets one cell for each column. They start as zeros. It may be called twice for a row. */
	void (*fill)(const struct weir_table *table, size_t row, struct weir_cell *cells);
	const void *rows; /* for `fill`, like the next */
	const void *context;
	size_t row_count;

	/* The rest is for text. */
	const char *caption; /* a line above the titles, or NULL */
	const char *subject; /* follows the last title, or NULL */
	size_t most_rows;    /* 0: all */
	/* As in strace: the columns grow to fit, and rules set off the titles and a total. */
	bool ruled; /* `fill` gives that total as the row `row_count` */
};

struct weir_table_writer {
	struct weir_error *(*write)(struct weir_table_writer *writer,
				    const struct weir_table *table);
};
