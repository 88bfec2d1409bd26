#include "cli/remarks.h"

#include "base/clock.h"
#include "cli/message.h"
#include "cli/progress.h"
#include "model/events.h"
#include "record/builder.h"
#include "record/classify.h"
#include "record/stage.h"
#include "tracer/pipeline.h"

struct remarks {
	struct weir_stage stage;
	struct remarks_options options;
	uint32_t run_flags;
	uint32_t target; /* the process whose threads are being counted */
	uint32_t target_threads;
	struct weir_events events;
	struct weir_buffer ledger;
};

/* A failure shows again at the sink's next write. */
static void flush(const struct remarks *remarks)
{
	if (remarks->options.progress)
		progress_clear(remarks->options.progress);
	if (remarks->options.stream)
		weir_error_destroy(weir_stream_flush(remarks->options.stream));
}

static void say_target_attached(struct remarks *remarks)
{
	if (remarks->target_threads > 1)
		say("Process %u attached with %u threads", remarks->target,
		    remarks->target_threads);
	else if (remarks->target_threads)
		say("Process %u attached", remarks->target);
	remarks->target_threads = 0;
}

static void note_thread(struct remarks *remarks, const struct weir_thread_start *start)
{
	uint32_t target =
		remarks->run_flags & WEIR_RUN_FOLLOWS ? start->header.pid : start->header.tid;

	if (start->parent_tid || target != remarks->target)
		say_target_attached(remarks);
	if (start->parent_tid || remarks->options.is_daemon) {
		flush(remarks);
		say("Process %u attached", start->header.tid);
	} else if (remarks->run_flags & WEIR_RUN_ATTACHED &&
		   (pid_t)target != weir_pipeline_command(remarks->options.pipeline)) {
		remarks->target = target;
		remarks->target_threads++;
	}
}

static void say_row(const struct remarks *remarks, const char *name,
		    const struct weir_ledger_row *row)
{
	bool lossless = row->guarantee == WEIR_GUARANTEE_LOSSLESS;
	uint64_t known = row->delivered + row->filtered + row->gated + row->lost;

	if (remarks->options.show_ledger || row->lost)
		say("%s (%s): produced %llu = delivered %llu + filtered %llu + gated %llu + lost %llu%s",
		    name, lossless ? "lossless" : "counted", row->produced, row->delivered,
		    row->filtered, row->gated, row->lost,
		    known == row->produced ? "" : ", which does not add up");
	if (row->truncated)
		say("%s: %llu were delivered without all of their memory", name, row->truncated);
	if (row->condition_faults)
		say("%s: the condition met a bad pointer or too long a text, or divided by zero %llu times, and was false",
		    name, row->condition_faults);
}

static void say_ledger(const struct remarks *remarks, const struct weir_ledger *ledger)
{
	weir_for_each_piece(piece, &ledger->header) {
		if (weir_piece_row(piece))
			say_row(remarks, weir_events_name(&remarks->events, piece->key),
				weir_piece_data(piece));
	}
	if (remarks->options.show_ledger)
		say("%llu parks, %.6f s in all", ledger->parks,
		    (double)ledger->parked_time / WEIR_SECOND);
	if (ledger->skipped_probes)
		say("the kernel skipped a probe %llu times, for this or any other process; "
		    "events may be missing that the ledger does not show",
		    ledger->skipped_probes);
}

__attribute__((noinline)) static void note(struct remarks *remarks,
					   const struct weir_record *record)
{
	struct weir_record_text text;

	/* The stack of a thread's call comes before the next thread. */
	if (record->type != WEIR_RECORD_THREAD && record->type != WEIR_RECORD_FRAME &&
	    record->type != WEIR_RECORD_MAPPING)
		say_target_attached(remarks);
	switch (record->type) {
	case WEIR_RECORD_RUN:
		remarks->run_flags = ((const struct weir_run *)record)->flags;
		break;
	case WEIR_RECORD_EVENT:
		weir_error_destroy(weir_events_note(&remarks->events, record));
		break;
	case WEIR_RECORD_THREAD:
		if (remarks->options.show_attach)
			note_thread(remarks, (const void *)record);
		break;
	case WEIR_RECORD_DETACH:
		if (remarks->options.show_attach) {
			flush(remarks);
			say("Process %u detached", record->tid);
		}
		break;
	case WEIR_RECORD_NOTICE:
		text = weir_record_text(record, WEIR_TEXT_MESSAGE);
		flush(remarks);
		say("%.*s", text.size, text.bytes);
		break;
	case WEIR_RECORD_LEDGER:
		weir_builder_copy(&remarks->ledger, record);
		break;
	default:
		break;
	}
}

static struct weir_error *write_record(struct weir_sink *sink, const struct weir_record *record)
{
	struct remarks *remarks = WEIR_STAGE_OF(sink, struct remarks);

	if (!weir_record_is_call(record))
		note(remarks, record);
	return weir_stage_pass(&remarks->stage, record);
}

static struct weir_error *finish(struct weir_sink *sink)
{
	struct remarks *remarks = WEIR_STAGE_OF(sink, struct remarks);
	struct weir_error *error = weir_stage_finish(sink);
	const struct weir_buffer *ledger = remarks->options.ledger ?: &remarks->ledger;

	if (ledger->size)
		say_ledger(remarks, (const void *)ledger->data);
	return error;
}

static void destroy(struct weir_sink *sink)
{
	struct remarks *remarks = WEIR_STAGE_OF(sink, struct remarks);

	weir_events_release(&remarks->events);
	weir_buffer_release(&remarks->ledger);
	weir_stage_destroy(sink);
}

struct weir_error *remarks_insert(const struct remarks_options *options, struct weir_sink **sink)
{
	struct remarks *remarks = weir_stage_insert(sizeof(*remarks), write_record, destroy, sink);

	if (!remarks)
		return weir_error_no_memory();
	remarks->stage.sink.finish = finish;
	remarks->options = *options;
	return NULL;
}
