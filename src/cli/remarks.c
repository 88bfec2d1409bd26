#include "cli/remarks.h"

#include "base/clock.h"
#include "cli/message.h"
#include "record/piece.h"

void remarks_release(struct remarks *remarks)
{
	weir_events_release(&remarks->events);
}

/* A failure shows again at the sink's next write. */
static void flush(const struct remarks *remarks)
{
	if (remarks->stream)
		weir_error_destroy(weir_stream_flush(remarks->stream));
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
	if (start->parent_tid) {
		flush(remarks);
		say("Process %u attached", start->header.tid);
	} else if (remarks->run_flags & WEIR_RUN_ATTACHED) {
		remarks->target = target;
		remarks->target_threads++;
	}
}

static void say_row(const struct remarks *remarks, const char *name,
		    const struct weir_ledger_row *row)
{
	bool lossless = row->guarantee == WEIR_GUARANTEE_LOSSLESS;
	uint64_t known = row->delivered + row->filtered + row->gated + row->lost;

	if (remarks->show_ledger || row->lost)
		say("%s (%s): produced %llu = delivered %llu + filtered %llu + gated %llu + lost %llu%s",
		    name, lossless ? "lossless" : "counted", row->produced, row->delivered,
		    row->filtered, row->gated, row->lost,
		    known == row->produced ? "" : ", which does not add up");
	if (row->truncated)
		say("%s: %llu were delivered without all of their memory", name, row->truncated);
	if (row->condition_faults)
		say("%s: the condition divided by zero %llu times, and was false", name,
		    row->condition_faults);
}

static void say_ledger(const struct remarks *remarks, const struct weir_ledger *ledger)
{
	weir_for_each_piece(piece, &ledger->header) {
		if (piece->kind == WEIR_PIECE_LEDGER_ROW &&
		    piece->size >= sizeof(struct weir_ledger_row))
			say_row(remarks, weir_events_name(&remarks->events, piece->key),
				weir_piece_data(piece));
	}
	if (remarks->show_ledger)
		say("%llu parks, %.6f s in all", ledger->parks,
		    (double)ledger->parked_time / WEIR_SECOND);
	if (ledger->skipped_probes)
		say("the kernel skipped a probe %llu times, for this or any other process; "
		    "events may be missing that the ledger does not show",
		    ledger->skipped_probes);
}

void remarks_note(struct remarks *remarks, const struct weir_record *record)
{
	const struct weir_piece *text;

	if (record->type != WEIR_RECORD_THREAD)
		say_target_attached(remarks);
	switch (record->type) {
	case WEIR_RECORD_RUN:
		remarks->run_flags = ((const struct weir_run *)record)->flags;
		break;
	case WEIR_RECORD_EVENT:
		weir_error_destroy(weir_events_note(&remarks->events, record));
		break;
	case WEIR_RECORD_THREAD:
		if (remarks->show_attach)
			note_thread(remarks, (const void *)record);
		break;
	case WEIR_RECORD_DETACH:
		if (remarks->show_attach) {
			flush(remarks);
			say("Process %u detached", record->tid);
		}
		break;
	case WEIR_RECORD_NOTICE:
		text = weir_record_find(record, WEIR_PIECE_TEXT, WEIR_TEXT_MESSAGE);
		flush(remarks);
		if (text)
			say("%.*s", (int)text->size, (const char *)weir_piece_data(text));
		break;
	case WEIR_RECORD_LEDGER:
		say_ledger(remarks, (const void *)record);
		break;
	default:
		break;
	}
}
