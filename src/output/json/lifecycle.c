/* The lines around the calls: the header, threads, signals, losses, parks and the ledger. */
#include <inttypes.h>
#include <sys/wait.h>

#include "decode/call.h"
#include "output/json/writer.h"
#include "syscall/common/generated/common.h"

enum {
	SCHEMA_VERSION = 1
};

static void add_piece_text(struct weir_buffer *out, const char *key,
			   const struct weir_record *record, enum weir_text_key text)
{
	const struct weir_piece *piece = weir_record_find(record, WEIR_PIECE_TEXT, text);

	weir_json_key(out, key);
	weir_json_string(out, piece ? weir_piece_data(piece) : "", piece ? piece->size : 0);
}

static void add_command(struct weir_buffer *out, const struct weir_record *record)
{
	weir_json_key(out, "command");
	weir_buffer_append_char(out, '[');
	weir_for_each_piece(piece, record) {
		if (piece->kind == WEIR_PIECE_TEXT && piece->key == WEIR_TEXT_ARGUMENT) {
			weir_json_next(out);
			weir_json_string(out, weir_piece_data(piece), piece->size);
		}
	}
	weir_buffer_append_char(out, ']');
}

static void add_start(struct weir_buffer *out, uint64_t wall_clock)
{
	time_t seconds = wall_clock / WEIR_SECOND;
	char date[sizeof("1970-01-01T00:00:00")];
	struct tm fields;

	strftime(date, sizeof(date), "%FT%T", gmtime_r(&seconds, &fields));
	weir_json_key(out, "start");
	weir_buffer_printf(out, "\"%s.%09" PRIu64 "Z\"", date, wall_clock % WEIR_SECOND);
}

void weir_json_header(struct weir_json *writer, struct weir_json_thread *thread,
		      const struct weir_record *record)
{
	const struct weir_run *run = (const void *)record;
	struct weir_buffer *out = &writer->stream->buffer;

	writer->start = record->time;
	weir_buffer_append_text(out, "{\"type\":\"header\"");
	weir_json_add_integer(out, "schema", SCHEMA_VERSION);
	weir_json_add_text(out, "weir", WEIR_VERSION);
	add_piece_text(out, "host", record, WEIR_TEXT_HOST);
	add_piece_text(out, "kernel", record, WEIR_TEXT_KERNEL);
	add_command(out, record);
	add_start(out, run->wall_clock);
	weir_json_add_text(out, "backend", run->flags & WEIR_RUN_PTRACE ? "ptrace" : "bpf");
	weir_json_end_line(writer);
}

static void add_ledger_row(struct weir_buffer *out, const char *name,
			   const struct weir_ledger_row *row)
{
	weir_json_next(out);
	weir_buffer_append_char(out, '{');
	weir_json_add_text(out, "event", name);
	weir_json_add_text(out, "guarantee",
			   row->guarantee == WEIR_GUARANTEE_LOSSLESS ? "lossless" : "counted");
	weir_json_add_integer(out, "produced", row->produced);
	weir_json_add_integer(out, "delivered", row->delivered);
	weir_json_add_integer(out, "filtered", row->filtered);
	weir_json_add_integer(out, "gated", row->gated);
	weir_json_add_integer(out, "lost", row->lost);
	if (row->truncated)
		weir_json_add_integer(out, "truncated", row->truncated);
	if (row->condition_faults)
		weir_json_add_integer(out, "condition_faults", row->condition_faults);
	weir_buffer_append_char(out, '}');
}

void weir_json_ledger(struct weir_json *writer, struct weir_json_thread *thread,
		      const struct weir_record *record)
{
	const struct weir_ledger *ledger = (const void *)record;
	struct weir_buffer *out = &writer->stream->buffer;

	weir_buffer_append_text(out, "{\"type\":\"ledger\",\"events\":[");
	weir_for_each_piece(piece, record) {
		if (piece->kind == WEIR_PIECE_LEDGER_ROW &&
		    piece->size >= sizeof(struct weir_ledger_row))
			add_ledger_row(out, weir_events_name(&writer->events, piece->key),
				       weir_piece_data(piece));
	}
	weir_buffer_append_char(out, ']');
	weir_json_add_integer(out, "parks", ledger->parks);
	weir_json_add_integer(out, "parked_ns", ledger->parked_time);
	if (ledger->skipped_probes)
		weir_json_add_integer(out, "skipped_probes", ledger->skipped_probes);
	weir_json_end_line(writer);
}

void weir_json_lost(struct weir_json *writer, struct weir_json_thread *thread,
		    const struct weir_record *record)
{
	const struct weir_lost *lost = (const void *)record;
	struct weir_buffer *out = weir_json_begin_line(writer, "lost", record->time, thread);

	weir_json_add_text(out, "event", weir_events_name(&writer->events, lost->event));
	weir_json_add_integer(out, "count", lost->count);
	weir_json_end_line(writer);
}

void weir_json_park(struct weir_json *writer, struct weir_json_thread *thread,
		    const struct weir_record *record)
{
	uint64_t duration = ((const struct weir_park *)record)->duration;

	weir_json_add_integer(weir_json_begin_line(writer, "park", record->time - duration, thread),
			      "duration", duration);
	weir_json_end_line(writer);
}

static void add_signal(struct weir_json *writer, int number)
{
	struct weir_emitter *emitter = &writer->emitter.emitter;

	emitter->ops->constant(emitter, "signal", number, WEIR_FORMAT_SIGNED,
			       weir_constant_name(&weir_signals, number), NULL);
}

void weir_json_signal(struct weir_json *writer, struct weir_json_thread *thread,
		      const struct weir_record *record)
{
	const struct weir_signal *signal = (const void *)record;

	weir_json_begin_line(writer, "signal", record->time, thread);
	add_signal(writer, weir_signal_number(signal));
	weir_decode_signal(writer->display->detail, &writer->emitter.emitter, "info", signal);
	weir_json_add_stack(writer, weir_record_stack(record));
	weir_json_end_line(writer);
}

void weir_json_stop(struct weir_json *writer, struct weir_json_thread *thread,
		    const struct weir_record *record)
{
	weir_json_begin_line(writer, "stop", record->time, thread);
	add_signal(writer, ((const struct weir_stop *)record)->signal);
	weir_json_end_line(writer);
}

void weir_json_exec(struct weir_json *writer, struct weir_json_thread *thread,
		    const struct weir_record *record)
{
	uint32_t old_tid = ((const struct weir_exec *)record)->old_tid;

	if (old_tid == record->tid)
		return;
	weir_json_add_integer(weir_json_begin_line(writer, "superseded", record->time, thread),
			      "old_tid", old_tid);
	weir_json_end_line(writer);
}

void weir_json_thread_start(struct weir_json *writer, struct weir_json_thread *thread,
			    const struct weir_record *record)
{
	const struct weir_thread_start *start = (const void *)record;
	struct weir_buffer *out = weir_json_begin_line(writer, "thread", record->time, thread);

	if (start->parent_tid) {
		weir_json_add_integer(out, "parent_pid", start->parent_pid);
		weir_json_add_integer(out, "parent_tid", start->parent_tid);
	}
	weir_json_end_line(writer);
}

void weir_json_thread_end(struct weir_json *writer, struct weir_json_thread *thread,
			  const struct weir_record *record)
{
	int status = ((const struct weir_thread_end *)record)->status;

	weir_json_announce(writer, thread);
	struct weir_buffer *out = weir_json_begin_line(writer, "exit", record->time, thread);

	if (WIFSIGNALED(status)) {
		add_signal(writer, WTERMSIG(status));
		weir_json_add_boolean(out, "core_dumped", WCOREDUMP(status));
	} else {
		weir_json_add_integer(out, "status", WEXITSTATUS(status));
	}
	weir_json_end_line(writer);
}

void weir_json_detach(struct weir_json *writer, struct weir_json_thread *thread,
		      const struct weir_record *record)
{
	weir_json_announce(writer, thread);
	weir_json_begin_line(writer, "detach", record->time, thread);
	weir_json_end_line(writer);
}
