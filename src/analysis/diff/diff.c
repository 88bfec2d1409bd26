#include "analysis/diff/diff.h"

#include "analysis/diff/comparison.h"
#include "base/text.h"

uint32_t weir_comparison_format(struct weir_comparison *comparison, const char *format, ...)
{
	WEIR_AUTO_FREE char *text = WEIR_FORMAT_ARGUMENTS(format);

	comparison->failed |= !text;
	return weir_interner_add_text(&comparison->shown, text ?: "");
}

uint32_t weir_comparison_text(struct weir_comparison *comparison, enum weir_side side,
			      uint32_t text)
{
	WEIR_AUTO_BUFFER struct weir_buffer line = { 0 };
	size_t size;
	const char *words = weir_interner_key(&comparison->names.digests[side]->texts, text, &size);

	for (const char *word = words; word < words + size; word += strlen(word) + 1)
		weir_buffer_printf(&line, "%s%s", word == words ? "" : " ", word);
	comparison->failed |= line.failed;
	return weir_interner_add(&comparison->shown, line.data, line.size);
}

uint32_t weir_comparison_process(struct weir_comparison *comparison, enum weir_side side,
				 uint32_t serial)
{
	const struct weir_digest *digest = comparison->names.digests[side];
	const struct weir_digest_process *process = weir_digest_process(digest, serial);

	return weir_comparison_format(comparison, "in %s (pid %u of %c)",
				      weir_interner_text(&digest->texts, process->command),
				      process->pid, "ab"[side]);
}

static int compare_differences(const void *left, const void *right)
{
	const struct weir_difference *first = left, *second = right;

	return WEIR_COMPARE(first->rank, second->rank) ?: WEIR_COMPARE(first->order, second->order)
		?: WEIR_COMPARE(first->subject, second->subject);
}

static void put_in_order(struct weir_buffer *differences)
{
	struct weir_difference *first = NULL;

	weir_for_each_item(struct weir_difference, each, differences) {
		if (each->rank == WEIR_RANK_RESULT &&
		    (!first || compare_differences(each, first) < 0))
			first = each;
	}
	if (first)
		first->rank = WEIR_RANK_FIRST_RESULT;
	weir_buffer_sort(differences, sizeof(*first), compare_differences);
}

static void shorten(struct weir_comparison *comparison, size_t most)
{
	struct weir_difference *all = (void *)comparison->differences.data;
	size_t count = WEIR_BUFFER_COUNT(&comparison->differences, *all), kept = 0;

	for (size_t start = 0, end = 1; end <= count; end++) {
		if (end < count && all[end].rank == all[start].rank)
			continue;
		size_t shown = end - start > most + 1 ? most : end - start;

		memmove(all + kept, all + start, shown * sizeof(*all));
		kept += shown;
		if (shown < end - start)
			all[kept++] = (struct weir_difference){
				.kind = "...",
				.subject = weir_comparison_format(
					comparison, "and %zu more of this kind, which --all shows",
					end - start - shown),
			};
		start = end;
	}
	comparison->differences.size = kept * sizeof(*all);
}

enum {
	KIND,
	SUBJECT,
	A,
	B,
	CONTEXT,
	COLUMN_COUNT
};

static const struct weir_column columns[COLUMN_COUNT] = {
	[KIND] = { "kind", WEIR_COLUMN_TEXT, 1, .width = -11 },
	[SUBJECT] = { "subject", WEIR_COLUMN_TEXT, 2, .before = " " },
	[A] = { "a", WEIR_COLUMN_TEXT, 3, .before = "\n         a: " },
	[B] = { "b", WEIR_COLUMN_TEXT, 4, .before = "\n         b: " },
	[CONTEXT] = { "context", WEIR_COLUMN_TEXT, 5, .before = "\n            " },
};

static void fill(const struct weir_table *table, size_t index, struct weir_cell *cells)
{
	const struct weir_difference *row = (const struct weir_difference *)table->rows + index;
	const uint32_t texts[] = {
		[SUBJECT] = row->subject, row->sides[0], row->sides[1], row->context
	};

	cells[KIND] = weir_cell_text(row->kind);
	for (size_t column = SUBJECT; column < COLUMN_COUNT; column++)
		cells[column] = weir_cell_text(
			texts[column] ? weir_interner_text(table->context, texts[column]) : NULL);
}

static void release(struct weir_comparison *comparison)
{
	weir_common_names_release(&comparison->names);
	for (enum weir_side side = 0; side < WEIR_SIDES; side++)
		weir_buffer_release(&comparison->groups[side]);
	weir_buffer_release(&comparison->group_sides);
	weir_buffer_release(&comparison->differences);
	weir_interner_release(&comparison->shown);
}

struct weir_error *weir_diff(const struct weir_digest *a, const struct weir_digest *b,
			     size_t most_of_a_kind, struct weir_table_writer *writer, size_t *count)
{
	WEIR_CLEANUP(release) struct weir_comparison comparison = { { { a, b } } };
	struct weir_buffer *differences = &comparison.differences;

	WEIR_TRY(weir_common_names_prepare(&comparison.names));
	weir_compare_processes(&comparison);
	if (!comparison.failed)
		weir_compare_calls(&comparison);
	put_in_order(differences);
	*count = WEIR_BUFFER_COUNT(differences, struct weir_difference);
	if (most_of_a_kind)
		shorten(&comparison, most_of_a_kind);
	if (comparison.failed || comparison.shown.failed || differences->failed)
		return weir_error_no_memory();
	const struct weir_table table = {
		"difference",
		columns,
		COLUMN_COUNT,
		fill,
		differences->data,
		&comparison.shown,
		WEIR_BUFFER_COUNT(differences, struct weir_difference),
	};
	return *count ? writer->write(writer, &table) : NULL;
}
