#include "output/table/totals.h"

#include <inttypes.h>
#include <linux/perf_event.h>

#include "base/clock.h"
#include "output/json/json.h"
#include "output/text/quote.h"
#include "record/builder.h"

enum {
	COUNT_WIDTH = 18,
	NAME_WIDTH = 28,
	GROUP_DIGITS = 3
};

struct weir_totals {
	struct weir_consumer consumer;
	struct weir_stream *stream;
	bool json;
	bool has_intervals;
	struct weir_map earlier;    /* uint64_t by event: its count up to the last interval */
	struct weir_buffer changes; /* a LEDGER with the counts of this one */
	uint64_t origin, start;	    /* of the run, and of the interval */
	bool awaits_exec;	    /* the time of a command starts there */
};

/* The note beside a count: its ratio to another. */
static const struct ratio {
	uint64_t config;
	uint64_t base_config;
	double scale;
	const char *unit;
} ratios[] = {
	{ PERF_COUNT_HW_INSTRUCTIONS, PERF_COUNT_HW_CPU_CYCLES, 1, " a cycle" },
	{ PERF_COUNT_HW_BRANCH_MISSES, PERF_COUNT_HW_BRANCH_INSTRUCTIONS, 100, "% of branches" },
	{ PERF_COUNT_HW_CACHE_MISSES, PERF_COUNT_HW_CACHE_REFERENCES, 100, "% of references" },
};

static bool is_counter(const struct weir_known_event *event, uint32_t type, uint64_t config)
{
	return weir_event_is_sampled(event) && event->info.perf_type == type &&
	       event->info.perf_config == config;
}

/* NULL for a piece that is not the row of an event of the run's. */
static const struct weir_known_event *event_of(const struct weir_totals *totals,
					       const struct weir_piece *piece)
{
	if (!weir_piece_row(piece) || piece->key == WEIR_EVENT_SYSCALL)
		return NULL;
	return weir_events_get(&totals->consumer.model->events, piece->key);
}

static void put_grouped(struct weir_buffer *out, uint64_t count)
{
	char digits[WEIR_NUMBER_ROOM];
	int length = snprintf(digits, sizeof(digits), "%" PRIu64, count);

	weir_buffer_printf(out, "%*s",
			   WEIR_MAX(COUNT_WIDTH - length - (length - 1) / GROUP_DIGITS, 0), "");
	for (int index = 0; index < length; index++)
		weir_buffer_printf(out, "%s%c",
				   index && (length - index) % GROUP_DIGITS == 0 ? "," : "",
				   digits[index]);
}

static void put_ratio(const struct weir_totals *totals, const struct weir_record *ledger,
		      const struct ratio *ratio, uint64_t count, int padding)
{
	weir_for_each_piece(piece, ledger) {
		const struct weir_known_event *base = event_of(totals, piece);

		if (base && is_counter(base, PERF_TYPE_HARDWARE, ratio->base_config) &&
		    weir_piece_row(piece)->delivered) {
			weir_buffer_printf(&totals->stream->buffer, "%*s # %.2f%s", padding, "",
					   ratio->scale * (double)count /
						   (double)weir_piece_row(piece)->delivered,
					   ratio->unit);
			return;
		}
	}
}

static void put_row(const struct weir_totals *totals, const struct weir_record *ledger,
		    const struct weir_known_event *event, uint64_t count)
{
	struct weir_buffer *out = &totals->stream->buffer;
	int padding = WEIR_MAX(NAME_WIDTH - (int)strlen(event->name), 0);

	if (totals->has_intervals)
		weir_buffer_printf(out, "%16.9f ",
				   (double)(ledger->time - totals->origin) / WEIR_SECOND);
	if (weir_event_is_clock(event))
		weir_buffer_printf(out, "%*.2f", COUNT_WIDTH, (double)count / WEIR_MILLISECOND);
	else
		put_grouped(out, count);
	weir_put_short(out, weir_event_is_clock(event) ? " ms  " : "     ");
	weir_text_escape(out, event->name, strlen(event->name), WEIR_ESCAPES_OCTAL);
	if (weir_event_is_clock(event))
		weir_buffer_printf(out, "%*s # %.3f CPUs", padding, "",
				   (double)count / (double)(ledger->time - totals->start));
	for (const struct ratio *ratio = ratios; ratio < ratios + WEIR_COUNT(ratios); ratio++) {
		if (is_counter(event, PERF_TYPE_HARDWARE, ratio->config))
			put_ratio(totals, ledger, ratio, count, padding);
	}
	weir_buffer_append_char(out, '\n');
}

static void put_line(const struct weir_totals *totals, uint64_t time, const char *name,
		     uint64_t count, bool is_time)
{
	const struct weir_json_out json = { &totals->stream->buffer };

	weir_json_begin_line(&json, "counter");
	if (totals->has_intervals)
		weir_json_add_count(&json, "time", time - totals->origin);
	weir_json_add_text(&json, "event", name);
	weir_json_add_count(&json, "count", count);
	if (is_time)
		weir_json_add_text(&json, "unit", "ns");
	weir_json_end_line(&json);
}

static void put_totals(const struct weir_totals *totals, const struct weir_record *ledger)
{
	struct weir_buffer *out = &totals->stream->buffer;
	uint64_t elapsed = ledger->time - totals->start;

	weir_put_short(out, totals->json || totals->has_intervals ? "" : "\n");
	weir_for_each_piece(piece, ledger) {
		const struct weir_known_event *event = event_of(totals, piece);

		if (event && totals->json)
			put_line(totals, ledger->time, event->name,
				 weir_piece_row(piece)->delivered, weir_event_is_clock(event));
		else if (event)
			put_row(totals, ledger, event, weir_piece_row(piece)->delivered);
	}
	if (totals->json)
		put_line(totals, ledger->time, "elapsed", elapsed, true);
	else if (!totals->has_intervals)
		weir_buffer_printf(out, "\n%*.6f s   elapsed\n\n", COUNT_WIDTH,
				   (double)elapsed / WEIR_SECOND);
}

struct weir_error *weir_totals_write_interval(struct weir_totals *totals,
					      const struct weir_record *ledger)
{
	weir_builder_copy(&totals->changes, ledger);
	ledger = weir_builder_record(&totals->changes);
	if (!ledger)
		return weir_error_no_memory();
	if (!totals->json && totals->start == totals->origin)
		weir_buffer_printf(&totals->stream->buffer, "#%15s %*s     events\n", "time",
				   COUNT_WIDTH, "counts");
	weir_for_each_piece(piece, ledger) {
		uint64_t *earlier =
			event_of(totals, piece)
				? weir_map_obtain(&totals->earlier, piece->key, sizeof(*earlier))
				: NULL;
		struct weir_ledger_row *row = (void *)weir_piece_data(piece);

		/* An estimate can shrink. */
		if (earlier) {
			row->delivered -= WEIR_MIN(*earlier, row->delivered);
			*earlier += row->delivered;
		}
	}
	put_totals(totals, ledger);
	totals->start = ledger->time;
	totals->awaits_exec = false;
	return weir_stream_flush(totals->stream);
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct weir_totals *totals = (struct weir_totals *)consumer;
	const struct weir_json_out json = { &totals->stream->buffer };

	if (item->type == WEIR_RECORD_RUN ||
	    (item->type == WEIR_RECORD_EXEC && totals->awaits_exec)) {
		totals->origin = totals->start = item->record->time;
		totals->awaits_exec = item->type == WEIR_RECORD_RUN &&
				      !(consumer->model->run->flags & WEIR_RUN_ATTACHED);
	}
	if (item->type == WEIR_RECORD_RUN && totals->json)
		weir_json_write_header(&json, consumer->model);
	if (item->type != WEIR_RECORD_LEDGER)
		return NULL;
	if (totals->has_intervals)
		WEIR_TRY(weir_totals_write_interval(totals, item->record));
	else
		put_totals(totals, item->record);
	if (totals->json)
		weir_json_write_ledger(&json, consumer->model);
	return weir_stream_flush(totals->stream);
}

static void release(struct weir_consumer *consumer)
{
	weir_map_release(&((struct weir_totals *)consumer)->earlier, free);
	weir_buffer_release(&((struct weir_totals *)consumer)->changes);
}

struct weir_error *weir_totals_add(struct weir_model *model, struct weir_stream *stream, bool json,
				   bool has_intervals, struct weir_totals **result)
{
	struct weir_totals *totals = *result = weir_model_add_consumer(
		model, sizeof(*totals), (struct weir_consumer){ take, NULL, release });

	if (!totals)
		return weir_error_no_memory();
	totals->stream = stream;
	totals->json = json;
	totals->has_intervals = has_intervals;
	return NULL;
}
