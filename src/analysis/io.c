/* Bytes, calls, errors and time for each file, pipe and peer. */
#include "analysis/analysis.h"
#include "base/interner.h"
#include "model/descriptors.h"

struct row {
	uint32_t object, comm; /* in `texts` */
	uint32_t pid;	       /* 0 in a row for all processes */
	enum weir_object_kind kind;
	uint64_t bytes[2]; /* read, and written */
	uint64_t calls, errors, duration;
};

struct io {
	struct weir_analysis analysis;
	struct weir_interner texts;
	struct weir_map rows; /* by process and object */
};

static struct weir_error *take(struct weir_analysis *analysis, const struct weir_item *item)
{
	const struct weir_analysis_options *options = analysis->options;
	const struct weir_process_state *process =
		options && options->by_process ? item->thread->process : NULL;
	struct io *io = (struct io *)analysis;

	weir_for_each_item(const struct weir_transfer, transfer,
			   weir_model_transfers(analysis->model, item)) {
		struct weir_object *object = transfer->object;

		object->tag = object->tag ?: weir_interner_add_text(&io->texts, object->name);
		uint64_t key = (uint64_t)(process ? process->serial : 0) << 32 | object->tag;
		struct row *row = weir_map_obtain(&io->rows, key, sizeof(*row));

		if (!row || io->texts.failed)
			return weir_error_no_memory();
		if (process &&
		    strcmp(weir_interner_text(&io->texts, row->comm), item->thread->comm) != 0)
			row->comm = weir_interner_add_text(&io->texts, item->thread->comm);
		row->object = object->tag;
		row->kind = object->kind;
		row->pid = process ? process->pid : 0;
		row->bytes[transfer->written] += transfer->bytes;
		row->calls++;
		row->errors += transfer->error != 0;
		row->duration += transfer->duration;
	}
	return NULL;
}

enum {
	OBJECT,
	KIND,
	PID,
	COMM,
	READ,
	WRITTEN,
	CALLS,
	ERRORS,
	DURATION,
	COLUMN_COUNT
};

static const struct weir_column columns[COLUMN_COUNT] = {
	[OBJECT] = { "object", WEIR_COLUMN_TEXT, 8, "object", .before = "  " },
	[KIND] = { "kind", WEIR_COLUMN_TEXT },
	[PID] = { "pid", WEIR_COLUMN_NUMBER, 6, "pid", 7, " " },
	[COMM] = { "comm", WEIR_COLUMN_TEXT, 7, "process", 1 - WEIR_COMM_SIZE, "  " },
	[READ] = { "read_bytes", WEIR_COLUMN_NUMBER, 1, "read", 12 },
	[WRITTEN] = { "written_bytes", WEIR_COLUMN_NUMBER, 2, "written", 12, " " },
	[CALLS] = { "calls", WEIR_COLUMN_NUMBER, 3, "calls", 9, " " },
	[ERRORS] = { "errors", WEIR_COLUMN_NUMBER, 4, "errors", 7, " " },
	[DURATION] = { "duration", WEIR_COLUMN_DURATION, 5, "time", 9 },
};

static void fill(const struct weir_table *table, size_t index, struct weir_cell *cells)
{
	const struct row *row = (const struct row *)table->rows + index;

	cells[OBJECT] = weir_cell_text(weir_interner_text(table->context, row->object));
	cells[KIND] = weir_cell_text(weir_object_kind_name(row->kind));
	cells[PID] = weir_cell_nonzero(row->pid);
	cells[COMM] =
		weir_cell_text(row->pid ? weir_interner_text(table->context, row->comm) : NULL);
	cells[READ] = weir_cell_number(row->bytes[0]);
	cells[WRITTEN] = weir_cell_number(row->bytes[1]);
	cells[CALLS] = weir_cell_number(row->calls);
	cells[ERRORS] = weir_cell_number(row->errors);
	cells[DURATION] = weir_cell_number(row->duration);
}

static int compare_rows(const void *left, const void *right)
{
	const struct row *first = left, *second = right;

	return WEIR_COMPARE(second->bytes[0] + second->bytes[1], first->bytes[0] + first->bytes[1])
		?: WEIR_COMPARE(first->object, second->object) ?: WEIR_COMPARE(first->pid, second->pid);
}

static struct weir_error *report(struct weir_analysis *analysis, struct weir_table_writer *writer)
{
	const struct weir_analysis_options *options = analysis->options;
	struct io *io = (struct io *)analysis;
	WEIR_AUTO_BUFFER struct weir_buffer rows = { 0 };
	struct weir_column shown[COLUMN_COUNT];

	memcpy(shown, columns, sizeof(shown));
	if (!options || !options->by_process)
		shown[PID].title = shown[COMM].title = NULL;
	weir_map_for_each(entry, &io->rows)
		weir_buffer_append(&rows, entry->value, sizeof(struct row));
	weir_buffer_sort(&rows, sizeof(struct row), compare_rows);
	const struct weir_table table = {
		"io", shown, COLUMN_COUNT, fill, rows.data, &io->texts, io->rows.count,
	};
	return rows.failed ? weir_error_no_memory() : writer->write(writer, &table);
}

static void release(struct weir_analysis *analysis)
{
	weir_interner_release(&((struct io *)analysis)->texts);
	weir_map_release(&((struct io *)analysis)->rows, free);
}

const struct weir_analysis_kind weir_io_analysis = {
	sizeof(struct io), take, report, release, .needs_descriptors = true,
};
