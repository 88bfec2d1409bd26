/* The lines around the calls: the header, threads, signals, losses, parks and the ledger. */
#include <inttypes.h>
#include <sys/wait.h>

#include "decode/call.h"
#include "output/json/writer.h"
#include "syscall/common/generated/common.h"

enum {
	SCHEMA_VERSION = 1
};

static void add_piece_text(const struct weir_json_out *out, const char *key,
			   const struct weir_record *record, enum weir_text_key text)
{
	struct weir_record_text found = weir_record_text(record, text);

	weir_json_add_bytes(out, key, found.bytes, found.size);
}

static void add_command(const struct weir_json_out *out, const struct weir_record *record)
{
	weir_json_open(out, "command", '[');
	weir_for_each_piece(piece, record) {
		if (piece->kind == WEIR_PIECE_TEXT && piece->key == WEIR_TEXT_ARGUMENT)
			weir_json_add_bytes(out, NULL, weir_piece_data(piece), piece->size);
	}
	weir_json_close(out, ']');
}

void weir_json_format_date(char date[WEIR_JSON_DATE_SIZE], uint64_t wall_clock)
{
	time_t seconds = wall_clock / WEIR_SECOND;
	struct tm fields;
	size_t length = strftime(date, WEIR_JSON_DATE_SIZE, "%FT%T", gmtime_r(&seconds, &fields));

	snprintf(date + length, WEIR_JSON_DATE_SIZE - length, ".%09" PRIu64 "Z",
		 wall_clock % WEIR_SECOND);
}

void weir_json_write_header(const struct weir_json_out *out, const struct weir_model *model)
{
	const struct weir_run *run = model->run;
	char start[WEIR_JSON_DATE_SIZE];

	weir_json_begin_line(out, "header");
	weir_json_add_integer(out, "schema", SCHEMA_VERSION);
	weir_json_add_text(out, "weir", WEIR_VERSION);
	add_piece_text(out, "host", &run->header, WEIR_TEXT_HOST);
	add_piece_text(out, "kernel", &run->header, WEIR_TEXT_KERNEL);
	add_command(out, &run->header);
	weir_json_format_date(start, run->wall_clock);
	weir_json_add_text(out, "start", start);
	weir_json_add_text(out, "backend", run->flags & WEIR_RUN_PTRACE ? "ptrace" : "bpf");
	weir_json_end_line(out);
}

void weir_json_header(struct weir_json *writer, const struct weir_item *item)
{
	weir_json_write_header(&writer->emitter.to, writer->consumer.model);
	weir_json_tell_listener(writer, item);
}

static void add_ledger_row(const struct weir_json_out *out, const char *name,
			   const struct weir_ledger_row *row)
{
	weir_json_open(out, NULL, '{');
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
	weir_json_close(out, '}');
}

void weir_json_write_ledger(const struct weir_json_out *out, const struct weir_model *model)
{
	const struct weir_ledger *ledger = (const void *)model->ledger.data;

	if (!ledger)
		return;
	weir_json_begin_line(out, "ledger");
	weir_json_open(out, "events", '[');
	weir_for_each_piece(piece, &ledger->header) {
		if (weir_piece_row(piece))
			add_ledger_row(out, weir_events_name(&model->events, piece->key),
				       weir_piece_data(piece));
	}
	weir_json_close(out, ']');
	weir_json_add_integer(out, "parks", ledger->parks);
	weir_json_add_integer(out, "parked_ns", ledger->parked_time);
	if (ledger->skipped_probes)
		weir_json_add_integer(out, "skipped_probes", ledger->skipped_probes);
	weir_json_end_line(out);
}

void weir_json_ledger(struct weir_json *writer, const struct weir_item *item)
{
	weir_json_write_ledger(&writer->emitter.to, writer->consumer.model);
	weir_json_tell_listener(writer, item);
}

/* The command prints these on standard error, where the library must not. */
void weir_json_notice(struct weir_json *writer, const struct weir_item *item)
{
	if (!writer->listener)
		return;
	add_piece_text(weir_json_begin_item(writer, "notice", item->record->time, item->thread),
		       "message", item->record, WEIR_TEXT_MESSAGE);
	weir_json_end_item(writer, item);
}

void weir_json_lost(struct weir_json *writer, const struct weir_item *item)
{
	const struct weir_lost *lost = (const void *)item->record;
	const struct weir_json_out *out =
		weir_json_begin_item(writer, "lost", item->record->time, item->thread);

	weir_json_add_text(out, "event",
			   weir_events_name(&writer->consumer.model->events, lost->event));
	weir_json_add_integer(out, "count", lost->count);
	weir_json_end_item(writer, item);
}

void weir_json_park(struct weir_json *writer, const struct weir_item *item)
{
	static const char *const reasons[] = {
		[WEIR_PARK_FULL] = "full",     [WEIR_PARK_COLLECT] = "collect",
		[WEIR_PARK_ARM] = "arm",       [WEIR_PARK_YIELD] = "yield",
		[WEIR_PARK_ALWAYS] = "always", [WEIR_PARK_OPEN] = "open",
	};
	uint64_t duration = ((const struct weir_park *)item->record)->duration;
	uint64_t reason = weir_park_reason_of(item->record);
	const struct weir_json_out *out =
		weir_json_begin_item(writer, "park", item->record->time - duration, item->thread);

	weir_json_add_integer(out, "duration", duration);
	/* The first release recorded no reasons. */
	if (weir_record_find(item->record, WEIR_PIECE_REASON, reason) &&
	    reason < WEIR_COUNT(reasons))
		weir_json_add_text(out, "reason", reasons[reason]);
	weir_json_end_item(writer, item);
}

static void add_signal(struct weir_json *writer, int number)
{
	struct weir_emitter *emitter = &writer->emitter.emitter;

	emitter->ops->constant(emitter, "signal", number, WEIR_FORMAT_SIGNED,
			       weir_constant_name(&weir_signals, number), NULL);
}

void weir_json_signal(struct weir_json *writer, const struct weir_item *item)
{
	const struct weir_signal *signal = (const void *)item->record;

	weir_json_begin_item(writer, "signal", item->record->time, item->thread);
	add_signal(writer, weir_signal_number(signal));
	weir_decode_signal(writer->display->detail, &writer->emitter.emitter, "info", signal);
	weir_json_add_stack(writer, weir_record_stack(item->record));
	weir_json_end_item(writer, item);
}

void weir_json_stop(struct weir_json *writer, const struct weir_item *item)
{
	weir_json_begin_item(writer, "stop", item->record->time, item->thread);
	add_signal(writer, ((const struct weir_stop *)item->record)->signal);
	weir_json_end_item(writer, item);
}

void weir_json_exec(struct weir_json *writer, const struct weir_item *item)
{
	uint32_t old_tid = ((const struct weir_exec *)item->record)->old_tid;

	if (old_tid == item->record->tid)
		return;
	weir_json_add_integer(
		weir_json_begin_item(writer, "superseded", item->record->time, item->thread),
		"old_tid", old_tid);
	weir_json_end_item(writer, item);
}

void weir_json_thread_start(struct weir_json *writer, const struct weir_item *item)
{
	const struct weir_thread_start *start = (const void *)item->record;
	const struct weir_json_out *out =
		weir_json_begin_item(writer, "thread", item->record->time, item->thread);

	if (start->parent_tid) {
		weir_json_add_integer(out, "parent_pid", start->parent_pid);
		weir_json_add_integer(out, "parent_tid", start->parent_tid);
	}
	weir_for_each_piece(piece, item->record) {
		if (piece->kind == WEIR_PIECE_PLACE && piece->size)
			weir_json_add_bytes(out, "cgroup", weir_piece_data(piece), piece->size);
		if (piece->kind == WEIR_PIECE_PLACE && piece->key)
			weir_json_add_integer(out, "container_pid", (uint32_t)piece->key);
	}
	weir_json_end_item(writer, item);
}

static void add_killer(const struct weir_json_out *out, const struct weir_process *killer)
{
	if (!killer)
		return;
	weir_json_add_integer(out, "sender_pid", (uint32_t)killer->pid);
	weir_json_add_bytes(out, "sender_comm", killer->comm,
			    strnlen(killer->comm, sizeof(killer->comm)));
}

void weir_json_thread_end(struct weir_json *writer, const struct weir_item *item)
{
	int status = ((const struct weir_thread_end *)item->record)->status;
	const struct weir_json_out *out =
		weir_json_begin_item(writer, "exit", item->record->time, item->thread);

	if (WIFSIGNALED(status)) {
		add_signal(writer, WTERMSIG(status));
		weir_json_add_boolean(out, "core_dumped", WCOREDUMP(status));
		add_killer(out, weir_killer_of(item->record));
	} else {
		weir_json_add_integer(out, "status", WEXITSTATUS(status));
	}
	weir_json_end_item(writer, item);
}

void weir_json_detach(struct weir_json *writer, const struct weir_item *item)
{
	weir_json_begin_item(writer, "detach", item->record->time, item->thread);
	weir_json_end_item(writer, item);
}
