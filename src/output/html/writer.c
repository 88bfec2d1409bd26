/* The page, and after it the data that its script draws. */
#include <inttypes.h>

#include "base/clock.h"
#include "output/formats.h"
#include "output/html/aggregator.h"
#include "output/html/page.h"
#include "output/json/value.h"
#include "output/spans/caption.h"
#include "output/spans/profile.h"
#include "output/table/answer.h"
#include "record/piece.h"

enum {
	/* Beyond this, spans with a new stack go without it. The flame graph still has them. */
	STACK_MEMORY = 16 << 20,
	MOST_NOTICES = 100,
};

struct html {
	struct weir_spans spans;
	struct weir_block block;
	struct weir_aggregator aggregator;
	struct weir_text_formatter *formatter;
	struct weir_profile profile;
	struct weir_labels labels;
	uint32_t written_labels;
	uint32_t kind_labels[WEIR_SPAN_KINDS];
	struct weir_interner stacks;
	struct weir_interner frames;
	struct weir_interner events;
	struct weir_stream summary_lines;
	unsigned notice_count;
	bool lacks_stacks;
};

static uint64_t since_start(const struct html *html, uint64_t time)
{
	return WEIR_MIN(weir_model_since_start(html->spans.consumer.model, time),
			(uint64_t)WEIR_JSON_LARGEST);
}

static void put_text(struct weir_buffer *item, const char *text)
{
	weir_block_put_text(item, text, strlen(text));
}

static struct weir_error *commit(struct html *html, bool last)
{
	if (html->labels.texts.failed || html->stacks.failed || html->frames.failed ||
	    html->events.failed || html->aggregator.failed)
		return weir_error_no_memory();
	while (html->written_labels < html->labels.texts.count)
		put_text(&html->block.parts[WEIR_BLOCK_LABELS],
			 weir_interner_text(&html->labels.texts, ++html->written_labels));
	return weir_block_commit(&html->block, last);
}

static bool is_new(struct weir_interner *numbers, uint32_t number)
{
	return weir_interner_add(numbers, &number, sizeof(number)) && numbers->added;
}

static void write_frame(struct html *html, uint32_t id)
{
	const struct weir_known_frame *frame =
		weir_frames_get(&html->spans.consumer.model->frames, id);
	struct weir_buffer *item = weir_block_open_item(&html->block, WEIR_BLOCK_FRAMES);
	WEIR_AUTO_BUFFER struct weir_buffer place = { 0 };

	if (frame->path)
		weir_buffer_printf(&place, "%s:%u", frame->path, frame->line);
	else if (frame->library)
		weir_buffer_append_text(&place, frame->library);
	weir_block_put_number(item, id);
	weir_block_put_number(
		item, weir_labels_of_frame(&html->labels, &html->spans.consumer.model->frames, id));
	weir_block_put_text(item, place.data, place.size);
	weir_buffer_append_char(item, ']');
}

static uint32_t intern_stack(struct html *html, struct weir_stack stack)
{
	if (!stack.depth)
		return 0;
	size_t size = stack.depth * sizeof(*stack.ids);
	if (html->stacks.footprint >= STACK_MEMORY) {
		uint32_t known = weir_interner_find(&html->stacks, stack.ids, size);

		html->lacks_stacks |= !known;
		return known;
	}
	uint32_t id = weir_interner_add(&html->stacks, stack.ids, size);
	if (!html->stacks.added)
		return id;
	struct weir_buffer *item = weir_block_open_item(&html->block, WEIR_BLOCK_STACKS);
	for (size_t depth = 0; depth < stack.depth; depth++) {
		weir_block_put_number(item, stack.ids[depth]);
		if (is_new(&html->frames, stack.ids[depth]))
			write_frame(html, stack.ids[depth]);
	}
	weir_buffer_append_char(item, ']');
	return id;
}

static struct weir_error *write_profile(struct html *html)
{
	for (uint32_t id = 1; id <= html->profile.stacks.count; id++) {
		struct weir_profile_row row = weir_profile_row(&html->profile, id);
		struct weir_buffer *item = weir_block_open_item(&html->block, WEIR_BLOCK_PROFILE);

		weir_block_put_number(item, row.words[0]);
		weir_block_put_number(item, row.totals.count);
		weir_block_put_number(item, row.totals.weight);
		for (size_t index = 1; index < row.word_count; index++)
			weir_block_put_number(item, row.words[index]);
		weir_buffer_append_char(item, ']');
		WEIR_TRY(commit(html, false));
	}
	weir_profile_release(&html->profile);
	return NULL;
}

static struct weir_error *count_event(struct html *html, const struct weir_span *span)
{
	if (is_new(&html->events, span->event)) {
		struct weir_buffer *item = weir_block_open_item(&html->block, WEIR_BLOCK_EVENTS);

		weir_block_put_number(item, span->event);
		put_text(item, weir_events_name(&html->spans.consumer.model->events, span->event));
		weir_block_put_number(item, span->kind == WEIR_SPAN_SAMPLE);
		weir_block_put_number(item, weir_span_lasts(span->kind));
		weir_buffer_append_char(item, ']');
	}
	WEIR_TRY(weir_labels_count(&html->labels, &html->profile,
				   &html->spans.consumer.model->frames, span));
	return weir_profile_is_full(&html->profile) ? write_profile(html) : NULL;
}

static void write_arrow(struct html *html, const struct weir_span *woken)
{
	struct weir_buffer *item = weir_block_open_item(&html->block, WEIR_BLOCK_ARROWS);

	weir_block_put_number(item, woken->wakeup.waker);
	weir_block_put_number(item, since_start(html, woken->wakeup.time));
	weir_block_put_number(item, woken->lane->serial);
	weir_block_put_number(item, since_start(html, woken->start));
	weir_buffer_append_char(item, ']');
}

static struct weir_error *write_span(struct html *html, const struct weir_span *span)
{
	struct weir_block_span numbers = {
		.kind = span->kind,
		.flags = (span->failed ? WEIR_BLOCK_FAILED : 0) |
			 (span->unfinished ? WEIR_BLOCK_UNFINISHED : 0),
		.lane = span->lane->serial,
		.name = weir_interner_add_text(&html->labels.texts, span->name),
		.event = weir_span_is_event(span) ? span->event + 1 : 0,
		.count = span->kind == WEIR_SPAN_LOST
				 ? ((const struct weir_lost *)span->first)->count
				 : 1,
		.start = since_start(html, span->start),
		.end = since_start(html, span->end),
	};
	struct weir_caption caption;

	if (weir_aggregator_absorb(&html->aggregator, &numbers, html->kind_labels[span->kind]))
		return NULL;
	numbers.stack = intern_stack(html, span->stack);
	WEIR_TRY(weir_span_caption(span, html->formatter, &caption));
	weir_block_add_span(&html->block, &numbers, caption.text, caption.size);
	return NULL;
}

static struct weir_error *on_span(struct weir_spans *spans, const struct weir_span *span)
{
	struct html *html = WEIR_CONTAINER_OF(spans, struct html, spans);

	if (weir_span_is_event(span))
		WEIR_TRY(count_event(html, span));
	if (span->kind != WEIR_SPAN_WOKEN)
		return write_span(html, span);
	if (!html->aggregator.grain)
		write_arrow(html, span);
	return NULL;
}

static void on_lane_named(struct weir_spans *spans, const struct weir_lane *lane)
{
	struct html *html = WEIR_CONTAINER_OF(spans, struct html, spans);

	/* The runs so far belong to the old name. */
	weir_aggregator_end_lane(&html->aggregator, lane->serial);
	struct weir_buffer *item = weir_block_open_item(&html->block, WEIR_BLOCK_LANES);

	weir_block_put_number(item, lane->serial);
	weir_block_put_number(item, lane->pid);
	weir_block_put_number(item, lane->tid);
	put_text(item, lane->comm);
	weir_block_put_number(item, html->block.span_count);
	weir_buffer_append_char(item, ']');
}

static void on_lane_ended(struct weir_spans *spans, const struct weir_lane *lane)
{
	struct html *html = WEIR_CONTAINER_OF(spans, struct html, spans);

	weir_aggregator_end_lane(&html->aggregator, lane->serial);
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct html *html = (struct html *)consumer;

	if (item->type == WEIR_RECORD_NOTICE && html->notice_count++ < MOST_NOTICES) {
		struct weir_record_text message = weir_record_text(item->record, WEIR_TEXT_MESSAGE);

		weir_block_put_text(&html->block.parts[WEIR_BLOCK_NOTICES], message.bytes,
				    message.size);
	}
	WEIR_TRY(weir_spans_take(consumer, item));
	return commit(html, false);
}

/* The page says what it has left out. */
static void write_limits(struct html *html)
{
	struct weir_buffer *notices = &html->block.parts[WEIR_BLOCK_NOTICES];
	const struct weir_aggregator *aggregator = &html->aggregator;

	if (aggregator->joined) {
		uint64_t milliseconds = aggregator->since / WEIR_MILLISECOND;

		weir_json_next(notices);
		weir_buffer_printf(
			notices,
			"\"From %" PRIu64 " ms on, the timeline has aggregated %" PRIu64 " short "
			"events into runs, without their text or arrows. The flame graph and "
			"the summary count them all. For their details, use "
			"weir report --since=%" PRIu64 "ms.\"",
			milliseconds, aggregator->joined, milliseconds);
	}
	if (html->lacks_stacks)
		put_text(notices,
			 "There are too many different stacks for each event to keep its own. "
			 "The flame graph of the whole run has them all.");
	if (html->notice_count > MOST_NOTICES)
		put_text(notices, "There are more messages, which weir report has printed.");
}

static struct weir_error *write_summary(struct html *html)
{
	const struct weir_buffer *lines = &html->summary_lines.buffer;

	for (size_t start = 0, end = 0; end < lines->size; end++) {
		if (lines->data[end] != '\n')
			continue;
		weir_json_next(&html->block.parts[WEIR_BLOCK_SUMMARY]);
		weir_buffer_append(&html->block.parts[WEIR_BLOCK_SUMMARY], lines->data + start,
				   end - start);
		start = end + 1;
		WEIR_TRY(commit(html, false));
	}
	return NULL;
}

static struct weir_error *finish(struct weir_consumer *consumer)
{
	struct html *html = (struct html *)consumer;

	WEIR_TRY(write_profile(html));
	write_limits(html);
	WEIR_TRY(write_summary(html));
	return commit(html, true);
}

static void release(struct weir_consumer *consumer)
{
	struct html *html = (struct html *)consumer;

	weir_block_release(&html->block);
	weir_aggregator_release(&html->aggregator);
	weir_text_formatter_destroy(html->formatter);
	weir_profile_release(&html->profile);
	weir_labels_release(&html->labels);
	weir_interner_release(&html->stacks);
	weir_interner_release(&html->frames);
	weir_interner_release(&html->events);
	weir_buffer_release(&html->summary_lines.buffer);
}

/* page/tables.js shows their lines. The summary's also have the header and the ledger. */
static struct weir_error *add_analyses(struct weir_model *model, struct weir_stream *lines)
{
	struct weir_answer_options options = { lines, .json = true };

	WEIR_TRY(weir_answer_add(model, &weir_summary_analysis, options));
	options.follows_trace = true;
	WEIR_TRY(weir_answer_add(model, &weir_tree_analysis, options));
	WEIR_TRY(weir_answer_add(model, &weir_waits_analysis, options));
	return weir_answer_add(model, &weir_io_analysis, options);
}

struct weir_error *weir_html_add(struct weir_model *model, const struct weir_display *display,
				 struct weir_stream *stream)
{
	static const struct weir_spans_ops ops = { on_span, on_lane_named, on_lane_ended };
	struct html *html = weir_spans_add(model, sizeof(*html),
					   (struct weir_consumer){ take, finish, release }, &ops);

	if (!html)
		return weir_error_no_memory();
	html->block.stream = stream;
	html->aggregator.block = &html->block;
	html->summary_lines.fd = -1;
	for (unsigned kind = 0; kind < WEIR_SPAN_KINDS; kind++)
		html->kind_labels[kind] =
			weir_interner_add_text(&html->labels.texts, weir_span_kind_name(kind));
	weir_buffer_append_text(&stream->buffer, weir_html_page);
	weir_block_put_number(&html->block.parts[WEIR_BLOCK_RANGE], display->since);
	if (display->until)
		weir_block_put_number(&html->block.parts[WEIR_BLOCK_RANGE], display->until);
	WEIR_TRY(weir_text_formatter_create(model, display, true, &html->formatter));
	return add_analyses(model, &html->summary_lines);
}
