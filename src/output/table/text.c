#include <ctype.h>

#include "base/put.h"
#include "output/table/writer.h"
#include "output/text/quote.h"

enum {
	/* Deeper rows are not indented further, so that a line has a bound. */
	DEEPEST_INDENT = 40
};

struct layout {
	const struct weir_table *table;
	struct weir_buffer *out;
	unsigned int last_place;
	/* By place: its first column, and its width without the column's `before`. */
	const struct weir_column *firsts[WEIR_MOST_COLUMNS + 1];
	int widths[WEIR_MOST_COLUMNS + 1];
};

static void put_duration(struct weir_buffer *out, uint64_t nanoseconds)
{
	static const char *const units[] = { "ns", "us", "ms", "s" };
	const double step = 1000, rounds_up = 999.5;
	double value = (double)nanoseconds;
	size_t unit = 0;

	for (; value >= rounds_up && unit + 1 < WEIR_COUNT(units); unit++)
		value /= step;
	int decimals = unit ? (value < rounds_up / 10) + (value < rounds_up / 100) : 0;
	weir_buffer_printf(out, "%.*f%s", decimals, value, units[unit]);
}

static void put_size(struct weir_buffer *out, uint64_t bytes)
{
	static const char *const units[] = { "", "K", "M", "G", "T" };
	const double step = 1024, one_digit = 9.95;
	double value = (double)bytes;
	size_t unit = 0;

	for (; value >= step && unit + 1 < WEIR_COUNT(units); unit++)
		value /= step;
	weir_buffer_printf(out, "%.*f%s", unit && value < one_digit, value, units[unit]);
}

static bool needs_quotes(const char *word)
{
	for (const char *next = word; *next; next++) {
		if (!isalnum((unsigned char)*next) && !strchr("%+,-./:=@_", *next))
			return true;
	}
	return !*word;
}

static void put_words(struct weir_buffer *out, const char *words, size_t size)
{
	for (const char *word = words; word < words + size; word += strlen(word) + 1) {
		const char *quote = needs_quotes(word) ? "\"" : "";

		weir_put_short(out, word == words ? "" : " ");
		weir_put_short(out, quote);
		weir_text_put_name(out, word);
		weir_put_short(out, quote);
	}
}

static void put_value(struct weir_buffer *out, const struct weir_column *column,
		      const struct weir_cell *cell)
{
	switch (column->type) {
	case WEIR_COLUMN_NUMBER:
		weir_put_unsigned(out, cell->number);
		break;
	case WEIR_COLUMN_DURATION:
		put_duration(out, cell->number);
		break;
	case WEIR_COLUMN_SIZE:
		put_size(out, cell->number);
		break;
	case WEIR_COLUMN_REAL:
		weir_buffer_printf(out, "%.*f", column->decimals, cell->real);
		break;
	case WEIR_COLUMN_TEXT:
		weir_text_put_name(out, cell->text);
		break;
	case WEIR_COLUMN_FILE:
		weir_text_put_name(out, basename(cell->text));
		break;
	case WEIR_COLUMN_WORDS:
		put_words(out, cell->text, cell->size);
		break;
	case WEIR_COLUMN_DEPTH:
		weir_put_spaces(out, 2 * WEIR_MIN(cell->number, DEEPEST_INDENT));
		break;
	case WEIR_COLUMN_ROWS:
		break;
	}
	weir_put_short(out, column->after ?: "");
}

/* Pads what has been written since `start` to the width of its place. */
static void align(struct layout *layout, unsigned int place, size_t start)
{
	struct weir_buffer *out = layout->out;
	size_t size = out->size - start;
	bool at_left = layout->firsts[place]->width <= 0;
	int width = 0;

	if (!layout->widths[place] && !layout->table->ruled)
		return;
	/* The later bytes of a character in UTF-8 take no room. */
	for (size_t at = start; at < out->size; at++)
		width += (out->data[at] & 0xc0) != 0x80;
	if (layout->table->ruled)
		layout->widths[place] = WEIR_MAX(layout->widths[place], width);
	if (at_left && place == layout->last_place)
		return;
	weir_put_spaces(out, layout->widths[place] - width);
	if (!at_left && !out->failed && out->size > start + size) {
		memmove(out->data + out->size - size, out->data + start, size);
		memset(out->data + start, ' ', out->size - size - start);
	}
}

static void put_inner_rows(struct weir_buffer *out, const struct weir_cell *cell);

static void put_row(struct layout *layout, size_t row)
{
	const struct weir_table *table = layout->table;
	const struct weir_column *shown[WEIR_MOST_COLUMNS + 1] = { 0 };
	struct weir_cell cells[WEIR_MOST_COLUMNS];

	memset(cells, 0, table->column_count * sizeof(*cells));
	table->fill(table, row, cells);
	for (size_t index = table->column_count; index--;) {
		if (cells[index].known)
			shown[table->columns[index].place] = &table->columns[index];
	}
	for (unsigned int place = 1; place <= layout->last_place; place++) {
		const struct weir_column *column = shown[place] ?: layout->firsts[place];

		if (!shown[place] && !column->absent)
			continue;
		weir_put_short(layout->out, column->before ?: "");
		size_t start = layout->out->size;

		if (shown[place])
			put_value(layout->out, column, &cells[column - table->columns]);
		else
			weir_put_short(layout->out, column->absent);
		align(layout, place, start);
	}
	weir_buffer_append_char(layout->out, '\n');
	for (size_t index = 0; index < table->column_count; index++) {
		if (cells[index].table)
			put_inner_rows(layout->out, &cells[index]);
	}
}

static void put_titles(struct layout *layout)
{
	if (!layout->firsts[1]->title)
		return;
	for (unsigned int place = 1; place <= layout->last_place; place++) {
		const struct weir_column *column = layout->firsts[place];

		if (!column->title)
			continue;
		weir_put_short(layout->out, column->before ?: "");
		size_t start = layout->out->size;

		weir_put_short(layout->out, column->title);
		align(layout, place, start);
	}
	weir_text_put_name(layout->out, layout->table->subject ?: "");
	weir_buffer_append_char(layout->out, '\n');
}

static void put_rule(const struct layout *layout)
{
	for (unsigned int place = 1; place <= layout->last_place; place++) {
		weir_put_short(layout->out, layout->firsts[place]->before ?: "");
		for (int count = 0; count < layout->widths[place]; count++)
			weir_buffer_append_char(layout->out, '-');
	}
	weir_buffer_append_char(layout->out, '\n');
}

static void lay_out(struct layout *layout)
{
	const struct weir_table *table = layout->table;

	for (size_t index = table->column_count; index--;) {
		const struct weir_column *column = &table->columns[index];

		layout->firsts[column->place] = column;
		layout->widths[column->place] = abs(column->width);
		layout->last_place = WEIR_MAX(layout->last_place, column->place);
	}
	/* Writing a row widens the columns of such a table. */
	for (size_t row = 0, size = layout->out->size; table->ruled && row <= table->row_count;
	     row++) {
		put_row(layout, row);
		layout->out->size = size;
	}
}

static void put_inner_rows(struct weir_buffer *out, const struct weir_cell *cell)
{
	struct layout layout = { cell->table, out };

	lay_out(&layout);
	for (size_t row = 0; row < WEIR_MIN(cell->size, cell->table->most_rows ?: SIZE_MAX); row++)
		put_row(&layout, cell->number + row);
}

struct weir_error *weir_table_write_text(const struct weir_table *table, struct weir_stream *stream)
{
	struct layout layout = { table, &stream->buffer };

	lay_out(&layout);
	if (table->caption)
		weir_buffer_printf(layout.out, "%s\n", table->caption);
	put_titles(&layout);
	if (table->ruled)
		put_rule(&layout);
	for (size_t row = 0; row < WEIR_MIN(table->row_count, table->most_rows ?: SIZE_MAX);
	     row++) {
		put_row(&layout, row);
		WEIR_TRY(weir_stream_commit(stream));
	}
	if (table->ruled) {
		put_rule(&layout);
		put_row(&layout, table->row_count);
	}
	return NULL;
}
