/* Folded stacks: "comm;outermost;...;innermost count". Off CPU, it counts microseconds. */
#include <inttypes.h>

#include "output/encoding/printable.h"
#include "output/exports.h"
#include "output/spans/profile.h"

struct folded {
	struct weir_spans spans;
	struct weir_stream *stream;
	struct weir_labels labels;
	struct weir_profile profile;
	/* The format has one kind of count, so once there are samples, nothing else is counted. */
	bool has_samples;
	/* With more than one event, each stack starts with its event's name. */
	bool has_events;
	bool has_several;
	uint32_t first_event;
};

static void append_label(struct weir_buffer *out, const char *label)
{
	size_t start = out->size;

	weir_append_printable(out, label, strlen(label));
	for (size_t offset = start; offset < out->size; offset++) {
		if (out->data[offset] == ';')
			out->data[offset] = ':';
	}
}

static int compare_rows(const void *left_id, const void *right_id, void *context)
{
	const struct folded *folded = context;
	const struct weir_interner *texts = &folded->labels.texts;
	struct weir_profile_row left = weir_profile_row(&folded->profile, *(uint32_t *)left_id);
	struct weir_profile_row right = weir_profile_row(&folded->profile, *(uint32_t *)right_id);

	if (left.words[0] != right.words[0])
		return left.words[0] < right.words[0] ? -1 : 1;
	for (size_t index = 1; index < WEIR_MIN(left.word_count, right.word_count); index++) {
		if (left.words[index] != right.words[index])
			return strcmp(weir_interner_text(texts, left.words[index]),
				      weir_interner_text(texts, right.words[index]));
	}
	return (left.word_count > right.word_count) - (left.word_count < right.word_count);
}

static struct weir_error *write_row(struct folded *folded, struct weir_profile_row row)
{
	struct weir_buffer *out = &folded->stream->buffer;

	if (folded->has_several) {
		append_label(out,
			     weir_events_name(&folded->spans.consumer.model->events, row.words[0]));
		weir_buffer_append_char(out, ';');
	}
	for (size_t index = 1; index < row.word_count; index++) {
		append_label(out, weir_interner_text(&folded->labels.texts, row.words[index]));
		weir_buffer_append_char(out, index + 1 < row.word_count ? ';' : ' ');
		WEIR_TRY(weir_stream_commit(folded->stream));
	}
	weir_buffer_printf(out, "%" PRIu64 "\n",
			   folded->spans.mode == WEIR_SPANS_OFF_CPU
				   ? (row.totals.weight + WEIR_MICROSECOND - 1) / WEIR_MICROSECOND
				   : row.totals.count);
	return NULL;
}

static struct weir_error *write_rows(struct folded *folded)
{
	uint32_t count = folded->profile.stacks.count;
	WEIR_AUTO_FREE uint32_t *order = calloc(count + 1, sizeof(*order));

	if (!order)
		return weir_error_no_memory();
	for (uint32_t index = 0; index < count; index++)
		order[index] = index + 1;
	qsort_r(order, count, sizeof(*order), compare_rows, folded);
	for (uint32_t index = 0; index < count; index++)
		WEIR_TRY(write_row(folded, weir_profile_row(&folded->profile, order[index])));
	weir_profile_release(&folded->profile);
	return NULL;
}

static struct weir_error *on_span(struct weir_spans *spans, const struct weir_span *span)
{
	struct folded *folded = WEIR_CONTAINER_OF(spans, struct folded, spans);
	bool is_sample = span->kind == WEIR_SPAN_SAMPLE;

	if (!weir_spans_counts(spans, span) || (folded->has_samples && !is_sample))
		return NULL;
	if (!folded->has_events || is_sample != folded->has_samples) {
		weir_profile_release(&folded->profile);
		folded->has_samples = is_sample;
		folded->has_events = true;
		folded->has_several = false;
		folded->first_event = span->event;
	}
	folded->has_several |= span->event != folded->first_event;
	WEIR_TRY(weir_labels_count(&folded->labels, &folded->profile,
				   &spans->consumer.model->frames, span));
	return weir_profile_is_full(&folded->profile) ? write_rows(folded) : NULL;
}

static struct weir_error *finish(struct weir_consumer *consumer)
{
	struct folded *folded = (struct folded *)consumer;

	WEIR_TRY(write_rows(folded));
	return weir_stream_flush(folded->stream);
}

static void release(struct weir_consumer *consumer)
{
	struct folded *folded = (struct folded *)consumer;

	weir_labels_release(&folded->labels);
	weir_profile_release(&folded->profile);
}

struct weir_error *weir_folded_add(struct weir_model *model, const struct weir_display *display,
				   struct weir_stream *stream)
{
	static const struct weir_spans_ops ops = { on_span };
	struct folded *folded =
		weir_spans_add(model, sizeof(*folded),
			       (struct weir_consumer){ weir_spans_take, finish, release }, &ops);

	if (!folded)
		return weir_error_no_memory();
	folded->stream = stream;
	if (display && display->off_cpu)
		weir_spans_set_mode(&folded->spans, WEIR_SPANS_OFF_CPU);
	return NULL;
}
