/*
 * An SQLite database with the tables of query/schema.h. It lies in a file, so memory does not grow
 * with the rows. What a traced program has chosen reaches it only as bound values.
 */
#pragma once

#include <sqlite3.h>

#include "base/error.h"
#include "query/schema.h"

/* All zeros is NULL. */
struct weir_sql_value {
	enum {
		WEIR_SQL_NULL,
		WEIR_SQL_INTEGER,
		WEIR_SQL_TEXT
	} type;
	uint32_t size;
	union {
		int64_t integer;
		const char *text;
	};
};

static inline struct weir_sql_value weir_sql_integer_if(bool known, int64_t integer)
{
	return (struct weir_sql_value){ known ? WEIR_SQL_INTEGER : WEIR_SQL_NULL,
					.integer = integer };
}

static inline struct weir_sql_value weir_sql_integer(int64_t integer)
{
	return weir_sql_integer_if(true, integer);
}

/* Both make NULL of what is empty. */
static inline struct weir_sql_value weir_sql_bytes(const char *text, size_t size)
{
	return (struct weir_sql_value){ size ? WEIR_SQL_TEXT : WEIR_SQL_NULL, size, .text = text };
}

static inline struct weir_sql_value weir_sql_text(const char *text)
{
	return weir_sql_bytes(text, text ? strlen(text) : 0);
}

/* All zeros is closed. */
struct weir_database {
	sqlite3 *handle;
	const char *name;
	sqlite3_stmt *query;			/* or NULL */
	sqlite3_stmt *inserts[WEIR_SQL_TABLES]; /* NULL for a table that nobody will read */
	uint32_t columns[WEIR_SQL_TABLES];	/* a bit for each that is filled */
};

/*
 * `path` is an empty file, or NULL for one that vanishes; then only what `query` may read is
 * filled. `query` is one statement that changes nothing, or NULL.
 */
struct weir_error *weir_database_open(struct weir_database *database, const char *path,
				      const char *query);
void weir_database_close(struct weir_database *database);
/* The database's last error, after what has failed. */
struct weir_error *weir_database_error(const struct weir_database *database, const char *failure);

bool weir_database_wants(const struct weir_database *database, enum weir_sql_table_id table,
			 const char *column);
/* Takes a value for each column of the table. */
struct weir_error *weir_database_insert(struct weir_database *database,
					enum weir_sql_table_id table,
					const struct weir_sql_value *values);
/* After the last row. */
struct weir_error *weir_database_commit(struct weir_database *database);
