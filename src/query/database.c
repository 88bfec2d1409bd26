#include "query/database.h"

static const char settings[] = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
			       "PRAGMA page_size = 16384; PRAGMA cache_size = -16384;"
			       "PRAGMA temp_store = FILE; BEGIN;";

struct weir_error *weir_database_error(const struct weir_database *database, const char *failure)
{
	bool is_full = sqlite3_errcode(database->handle) == SQLITE_FULL && !database->name;

	return weir_error_create("%s: %s%s", failure, sqlite3_errmsg(database->handle),
				 is_full ? "; set SQLITE_TMPDIR to a folder with more room" : "");
}

static struct weir_error *execute(struct weir_database *database, const char *statements)
{
	if (!statements)
		return weir_error_no_memory();
	if (sqlite3_exec(database->handle, statements, NULL, NULL, NULL) != SQLITE_OK)
		return weir_database_error(database, "cannot write the database");
	return NULL;
}

/* ATTACH counts as read-only, although it creates files. */
static int authorize(void *context, int action, const char *first, const char *second,
		     const char *database, const char *view)
{
	return action == SQLITE_ATTACH ? SQLITE_DENY : SQLITE_OK;
}

static struct weir_error *prepare_query(struct weir_database *database, const char *query)
{
	sqlite3_stmt *second = NULL;
	const char *rest;

	sqlite3_set_authorizer(database->handle, authorize, NULL);
	if (sqlite3_prepare_v2(database->handle, query, -1, &database->query, &rest) != SQLITE_OK)
		return weir_error_create(
			"the query is not right: %s; 'weir query --schema' lists the tables",
			sqlite3_errmsg(database->handle));
	bool has_more =
		sqlite3_prepare_v2(database->handle, rest, -1, &second, NULL) != SQLITE_OK ||
		second;

	sqlite3_finalize(second);
	if (!database->query)
		return weir_error_create("the query is empty");
	if (has_more || !sqlite3_stmt_readonly(database->query) ||
	    !sqlite3_column_count(database->query))
		return weir_error_create(
			"give one statement that only reads; for more, use --save and sqlite3");
	return NULL;
}

/* A query can read a column that it does not name only with NATURAL, or a * other than count(*). */
static bool may_read(const char *query, const char *table, const char *column)
{
	if (!strcasestr(query, table))
		return false;
	for (const char *star = strchr(query, '*'); star; star = strchr(star + 1, '*')) {
		if (star == query || star[-1] != '(')
			return true;
	}
	return strcasestr(query, column) || strcasestr(query, "natural");
}

static struct weir_error *prepare_insert(struct weir_database *database, enum weir_sql_table_id id,
					 const char *query)
{
	const struct weir_sql_table *table = &weir_sql_tables[id];
	WEIR_AUTO_BUFFER struct weir_buffer text = { 0 };

	if (query && !strcasestr(query, table->name))
		return NULL;
	weir_buffer_printf(&text, "INSERT INTO %s VALUES ", table->name);
	for (size_t index = 0; table->columns[index].name; index++) {
		bool wanted = !query || may_read(query, table->name, table->columns[index].name);

		database->columns[id] |= wanted << index;
		weir_buffer_printf(&text, "%s%s", index ? ", " : "(", wanted ? "?" : "NULL");
	}
	weir_buffer_printf(&text, ")");
	if (text.failed)
		return weir_error_no_memory();
	if (sqlite3_prepare_v2(database->handle, text.data, -1, &database->inserts[id], NULL) !=
	    SQLITE_OK)
		return weir_database_error(database, "cannot write the database");
	return NULL;
}

struct weir_error *weir_database_open(struct weir_database *database, const char *path,
				      const char *query)
{
	WEIR_AUTO_BUFFER struct weir_buffer name = { 0 };
	WEIR_AUTO_BUFFER struct weir_buffer schema = { 0 };

	/* SQLite gives a meaning to names that start with ":" or "file:". */
	weir_buffer_printf(&name, "%s%s", path && *path != '/' ? "./" : "", path ?: "");
	weir_sql_append_schema(&schema);
	database->name = path;
	sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
	if (name.failed || schema.failed)
		return weir_error_no_memory();
	if (sqlite3_open_v2(name.data, &database->handle,
			    SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
			    NULL) != SQLITE_OK)
		return weir_database_error(database, "cannot create the database");
	WEIR_TRY(execute(database, settings));
	WEIR_TRY(execute(database, schema.data));
	if (query)
		WEIR_TRY(prepare_query(database, query));
	for (size_t id = 0; id < WEIR_SQL_TABLES; id++)
		WEIR_TRY(prepare_insert(database, id, path ? NULL : query));
	return NULL;
}

void weir_database_close(struct weir_database *database)
{
	sqlite3_finalize(database->query);
	for (size_t id = 0; id < WEIR_SQL_TABLES; id++)
		sqlite3_finalize(database->inserts[id]);
	sqlite3_close(database->handle);
	*database = (struct weir_database){ 0 };
}

bool weir_database_wants(const struct weir_database *database, enum weir_sql_table_id table,
			 const char *column)
{
	const struct weir_sql_column *columns = weir_sql_tables[table].columns;

	for (size_t index = 0; columns[index].name; index++) {
		if (!strcmp(columns[index].name, column))
			return database->columns[table] >> index & 1;
	}
	return false;
}

struct weir_error *weir_database_insert(struct weir_database *database,
					enum weir_sql_table_id table,
					const struct weir_sql_value *values)
{
	sqlite3_stmt *insert = database->inserts[table];
	int place = 0;

	if (!insert)
		return NULL;
	for (uint32_t left = database->columns[table]; left; left &= left - 1) {
		const struct weir_sql_value *value = &values[__builtin_ctz(left)];

		if (value->type == WEIR_SQL_INTEGER)
			sqlite3_bind_int64(insert, ++place, value->integer);
		else if (value->type == WEIR_SQL_TEXT)
			sqlite3_bind_text(insert, ++place, value->text, value->size, SQLITE_STATIC);
		else
			sqlite3_bind_null(insert, ++place);
	}
	sqlite3_step(insert);
	return sqlite3_reset(insert) == SQLITE_OK
		       ? NULL
		       : weir_database_error(database, "cannot write the database");
}

struct weir_error *weir_database_commit(struct weir_database *database)
{
	return execute(database, "COMMIT");
}
