/* The tables of `weir query`. */
#pragma once

#include "base/buffer.h"

enum weir_sql_table_id {
	WEIR_SQL_RECORDINGS,
	WEIR_SQL_PROCESSES,
	WEIR_SQL_THREADS,
	WEIR_SQL_SYSCALLS,
	WEIR_SQL_CALLS,
	WEIR_SQL_EVENTS,
	WEIR_SQL_FRAMES,
	WEIR_SQL_STACKS,
	WEIR_SQL_TABLES,
};

enum {
	WEIR_SQL_MOST_COLUMNS = 16
};

struct weir_sql_table {
	const char *name;
	const char *help;
	/* In the order in which loader.c gives their values, up to one without a name. */
	struct weir_sql_column {
		const char *name, *type, *help;
	} columns[WEIR_SQL_MOST_COLUMNS + 1];
};

extern const struct weir_sql_table weir_sql_tables[WEIR_SQL_TABLES];

/* Appends the statements that create them, with their help as comments. */
void weir_sql_append_schema(struct weir_buffer *out);
