#include "query/schema.h"

enum {
	HELP_COLUMN = 26
};

/* clang-format off */
#define INTEGER(name, help) { name, "INTEGER", help }
#define TEXT(name, help) { name, "TEXT", help }
#define RECORDING INTEGER("recording", "recordings.id")
#define WHEN(end) INTEGER("time", "its start"), INTEGER("duration", "NULL if " end)
#define WHO INTEGER("pid", NULL), INTEGER("tid", NULL), TEXT("comm", "the thread's name")
#define END INTEGER("status", "of its exit"), TEXT("signal", "or the one that killed it")
#define STACK INTEGER("stack", "stacks.id, with weir record -g")

const struct weir_sql_table weir_sql_tables[WEIR_SQL_TABLES] = {
	[WEIR_SQL_RECORDINGS] = { "recordings", "One row for each file. All times are nanoseconds, and each `time` counts from `start`.", {
		INTEGER("id", "1 for the first file, and so on"),
		TEXT("file", NULL),
		TEXT("host", NULL),
		TEXT("kernel", NULL),
		TEXT("command", "its words, joined by spaces"),
		TEXT("start", "in UTC: 2026-01-31T12:00:00.000000000Z"),
		INTEGER("start_ns", "the same, since 1970"),
		INTEGER("duration", NULL),
		INTEGER("lost", "events that found no room, and have no rows"),
		INTEGER("complete", "0 if the file is damaged or unfinished"),
	} },
	[WEIR_SQL_PROCESSES] = { "processes", "One row for each process.", {
		RECORDING, WHEN("it outlived the recording"),
		INTEGER("pid", NULL),
		INTEGER("parent_pid", "NULL for a first one"),
		TEXT("comm", "its name"),
		TEXT("command", "of its last exec"),
		END,
		INTEGER("cpu_time", "of its own threads"),
	} },
	[WEIR_SQL_THREADS] = { "threads", "One row for each thread.", {
		RECORDING, WHEN("it outlived the recording"), WHO, END, INTEGER("cpu_time", NULL),
	} },
	[WEIR_SQL_SYSCALLS] = { "syscalls", "One row for each syscall.", {
		RECORDING, WHEN("it never returned"), WHO,
		TEXT("name", NULL),
		INTEGER("ret", "-1 after a failure"),
		TEXT("errno", "such as ENOENT; NULL after a success"),
		TEXT("path", "the first one that it names, made absolute"),
		INTEGER("fd", "that it acts on, or else that it returned; for a copy, the target"),
		TEXT("object", "the file, pipe or peer of fd, as in weir report --format=io"),
		INTEGER("bytes", "that it has read, written or copied"),
		TEXT("args", "as in weir report --json; use args ->> 'flags'"),
		STACK,
	} },
	[WEIR_SQL_CALLS] = { "calls", "One row for each call of a probed function.", {
		RECORDING, WHEN("it never returned"), WHO,
		TEXT("function", NULL),
		INTEGER("ret", NULL),
		TEXT("args", "JSON"),
		STACK,
	} },
	[WEIR_SQL_EVENTS] = { "events", "One row for each sample, tracepoint, watch, signal, loss and so on.", {
		RECORDING, INTEGER("time", NULL), WHO,
		TEXT("type", "as in weir report --json"),
		TEXT("event", "such as cpu-clock; for a signal, its name"),
		TEXT("data", "its line of weir report --json, without the stack"),
		STACK,
	} },
	[WEIR_SQL_FRAMES] = { "frames", "One row for each place in the code that a stack has.", {
		RECORDING, INTEGER("id", NULL),
		TEXT("function", NULL), TEXT("file", NULL), INTEGER("line", NULL),
		TEXT("library", NULL), INTEGER("library_offset", NULL),
		INTEGER("inlined", "1 or 0"), INTEGER("kernel", "1 or 0"),
	} },
	[WEIR_SQL_STACKS] = { "stacks", "One row for each frame of each distinct stack.", {
		RECORDING, INTEGER("id", NULL),
		INTEGER("depth", "0 is the innermost"),
		INTEGER("frame", "frames.id"),
	} },
};
/* clang-format on */

void weir_sql_append_schema(struct weir_buffer *out)
{
	for (size_t id = 0; id < WEIR_SQL_TABLES; id++) {
		const struct weir_sql_table *table = &weir_sql_tables[id];

		weir_buffer_printf(out, "%sCREATE TABLE %s (\n  -- %s\n", id ? "\n" : "",
				   table->name, table->help);
		for (const struct weir_sql_column *column = table->columns; column->name;
		     column++) {
			size_t start = out->size;

			weir_buffer_printf(out, "  %s %s%s", column->name, column->type,
					   column[1].name ? "," : "");
			if (column->help)
				weir_buffer_printf(out, "%*s-- %s",
						   HELP_COLUMN - (int)(out->size - start), "",
						   column->help);
			weir_buffer_printf(out, "\n");
		}
		weir_buffer_printf(out, ");\n");
	}
}
