#include "query/rows.h"

#include <math.h>

#include "output/encoding/printable.h"
#include "output/json/value.h"

enum {
	/* The rows in this many bytes decide the widths. A later value may push its neighbours. */
	MEASURED_BYTES = 1 << 20,
	WIDEST_COLUMN = 80,
};

struct column {
	int width;
	bool has_text; /* numbers stand at the right */
};

static void put_json_row(sqlite3_stmt *query, struct weir_buffer *out)
{
	for (int index = 0; index < sqlite3_column_count(query); index++) {
		const char *name = sqlite3_column_name(query, index) ?: "";
		int type = sqlite3_column_type(query, index);

		weir_buffer_append_char(out, index ? ',' : '{');
		weir_json_string(out, name, strlen(name));
		weir_buffer_append_char(out, ':');
		if (type == SQLITE_NULL ||
		    (type == SQLITE_FLOAT && !isfinite(sqlite3_column_double(query, index)))) {
			weir_buffer_append_text(out, "null");
			continue;
		}
		double real = type == SQLITE_FLOAT ? sqlite3_column_double(query, index) : 0;
		const char *text = (const char *)sqlite3_column_text(query, index) ?: "";

		/* SQLite gives 15 digits, and a time since 1970 in nanoseconds needs all 17. */
		if (type == SQLITE_FLOAT && strtod(text, NULL) != real)
			weir_buffer_printf(out, "%.17g", real);
		else if (type == SQLITE_INTEGER || type == SQLITE_FLOAT)
			weir_buffer_append_text(out, text);
		else
			weir_json_string(out, text, sqlite3_column_bytes(query, index));
	}
	weir_buffer_append_text(out, "}\n");
}

static int count_characters(const char *text)
{
	int count = 0;

	for (; *text; text++)
		count += (*text & 0xc0) != 0x80;
	return count;
}

/* Appends each cell with a NUL after it. Those of the titles do not decide the alignment. */
static void hold_row(sqlite3_stmt *query, struct column *columns, struct weir_buffer *cells,
		     bool titles)
{
	for (int index = 0; index < sqlite3_column_count(query); index++) {
		size_t start = cells->size;

		columns[index].has_text |=
			!titles && sqlite3_column_type(query, index) == SQLITE_TEXT;
		const char *text = (titles ? sqlite3_column_name(query, index)
					   : (const char *)sqlite3_column_text(query, index))
					   ?: "";

		weir_append_printable(cells, text,
				      titles ? strlen(text)
					     : (size_t)sqlite3_column_bytes(query, index));
		weir_buffer_append_char(cells, '\0');
		int width = cells->failed ? 0 : count_characters(cells->data + start);

		columns[index].width =
			WEIR_MAX(columns[index].width, WEIR_MIN(width, WIDEST_COLUMN));
	}
}

static void put_held_rows(const struct column *columns, int count, struct weir_buffer *cells,
			  struct weir_buffer *out)
{
	out->failed |= cells->failed;
	for (size_t offset = 0, index = 0; !out->failed && offset < cells->size;
	     index = (index + 1) % count) {
		const char *text = cells->data + offset;
		int room = columns[index].width - count_characters(text);
		bool is_last = index + 1 == (size_t)count;

		weir_put_spaces(out, columns[index].has_text ? 0 : room);
		weir_buffer_append_text(out, text);
		weir_put_spaces(out, columns[index].has_text && !is_last ? room : 0);
		weir_buffer_append_text(out, is_last ? "\n" : "  ");
		offset += strlen(text) + 1;
	}
	cells->size = 0;
}

struct weir_error *weir_rows_write(struct weir_database *database, struct weir_stream *stream,
				   bool json)
{
	sqlite3_stmt *query = database->query;
	int count = sqlite3_column_count(query), state;
	WEIR_AUTO_FREE struct column *columns = calloc(count, sizeof(*columns));
	WEIR_AUTO_BUFFER struct weir_buffer cells = { 0 };

	if (!columns)
		return weir_error_no_memory();
	if (!json)
		hold_row(query, columns, &cells, true);
	while ((state = sqlite3_step(query)) == SQLITE_ROW) {
		if (json)
			put_json_row(query, &stream->buffer);
		else
			hold_row(query, columns, &cells, false);
		if (cells.size >= MEASURED_BYTES)
			put_held_rows(columns, count, &cells, &stream->buffer);
		WEIR_TRY(weir_stream_commit(stream));
	}
	if (state != SQLITE_DONE)
		return weir_database_error(database, "the query has failed");
	put_held_rows(columns, count, &cells, &stream->buffer);
	return weir_stream_flush(stream);
}
