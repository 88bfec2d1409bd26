#include "output/json/value.h"
#include "output/table/writer.h"

static void add_row(const struct weir_json_out *json, const struct weir_table *table, size_t row);

static void add_cell(const struct weir_json_out *json, const struct weir_column *column,
		     const struct weir_cell *cell)
{
	switch (column->type) {
	case WEIR_COLUMN_TEXT:
	case WEIR_COLUMN_FILE:
		weir_json_add_text(json, column->key, cell->text);
		break;
	case WEIR_COLUMN_WORDS:
		weir_json_open(json, column->key, '[');
		for (size_t at = 0; at < cell->size; at += strlen(cell->text + at) + 1)
			weir_json_add_text(json, NULL, cell->text + at);
		weir_json_close(json, ']');
		break;
	case WEIR_COLUMN_ROWS:
		weir_json_open(json, column->key, '[');
		for (size_t row = cell->number; row < cell->number + cell->size; row++) {
			weir_json_open(json, NULL, '{');
			add_row(json, cell->table, row);
			weir_json_close(json, '}');
		}
		weir_json_close(json, ']');
		break;
	case WEIR_COLUMN_REAL:
		weir_json_key(json, column->key);
		weir_buffer_printf(json->out, "%.*f", column->decimals, cell->real);
		break;
	default:
		weir_json_add_count(json, column->key, cell->number);
	}
}

static void add_row(const struct weir_json_out *json, const struct weir_table *table, size_t row)
{
	struct weir_cell cells[WEIR_MOST_COLUMNS];

	memset(cells, 0, table->column_count * sizeof(*cells));
	table->fill(table, row, cells);
	for (size_t index = 0; index < table->column_count; index++) {
		if (table->columns[index].key && cells[index].known)
			add_cell(json, &table->columns[index], &cells[index]);
	}
}

struct weir_error *weir_table_write_json(const struct weir_table *table, struct weir_stream *stream)
{
	const struct weir_json_out json = { &stream->buffer };

	for (size_t row = 0; row < table->row_count; row++) {
		weir_json_begin_line(&json, table->type);
		add_row(&json, table, row);
		weir_json_end_line(&json);
		WEIR_TRY(weir_stream_commit(stream));
	}
	return NULL;
}
