/* pprof's profile.proto: a sample for each distinct stack, with values for each event. */
#include "base/clock.h"
#include "output/encoding/gzip.h"
#include "output/encoding/protobuf.h"
#include "output/exports.h"
#include "output/pprof/fields.h"
#include "output/pprof/tables.h"
#include "output/spans/profile.h"
#include "record/piece.h"

/* The words of a stack. Location ids follow, innermost first. */
enum word {
	WORD_COLUMN,
	WORD_PID,
	WORD_TID,
	WORD_COMM,
	WORD_LOCATIONS,
};

enum {
	/* Every sample has a value for every event. */
	MOST_COLUMNS = 1024
};

struct value_type {
	uint32_t type; /* 0: there is no such value */
	uint32_t unit;
};

/* The values of one event. */
struct column {
	uint32_t event;
	bool is_sample;
	bool is_used;
	uint64_t period;
	struct value_type count;
	struct value_type weight;
};

struct pprof {
	struct weir_spans spans;
	struct weir_stream *stream;
	struct weir_gzip gzip;
	struct weir_pprof_tables tables;
	struct weir_profile profile;
	struct column columns[MOST_COLUMNS];
	size_t column_count;
	bool has_samples;
	bool columns_are_fixed;
};

static struct value_type value_type(struct pprof *pprof, const char *name, const char *suffix,
				    const char *unit)
{
	weir_buffer_printf(&pprof->tables.label, "%s%s", name, suffix);
	uint32_t type = weir_pprof_take_label(&pprof->tables);
	return (struct value_type){ type, weir_pprof_string(&pprof->tables, unit) };
}

static void name_samples(struct pprof *pprof, struct column *column,
			 const struct weir_known_event *event)
{
	/* The first sampled event gets the names that tools know from Go's profiles. */
	bool is_first = !pprof->has_samples;
	const struct weir_event_info *info = &event->info;

	column->is_sample = pprof->has_samples = true;
	column->count = is_first ? value_type(pprof, "samples", "", "count")
				 : value_type(pprof, event->name, "_samples", "count");
	column->weight =
		value_type(pprof, is_first && weir_event_is_clock(event) ? "cpu" : event->name, "",
			   weir_event_is_clock(event) ? "nanoseconds" : "count");
	if (!(info->flags & WEIR_EVENT_FREQUENCY))
		column->period = info->period;
	else if (weir_event_is_clock(event) && info->period)
		column->period = WEIR_SECOND / info->period;
}

/* NULL once there can be no more columns. */
static struct column *column_of(struct pprof *pprof, uint32_t number)
{
	for (size_t index = 0; index < pprof->column_count; index++) {
		if (pprof->columns[index].event == number)
			return &pprof->columns[index];
	}
	if (pprof->columns_are_fixed || pprof->column_count == MOST_COLUMNS)
		return NULL;

	const struct weir_known_event *event =
		weir_events_get(&pprof->spans.consumer.model->events, number);
	const char *name = weir_events_name(&pprof->spans.consumer.model->events, number);
	struct column *column = &pprof->columns[pprof->column_count++];
	column->event = number;
	if (event && weir_event_is_sampled(event)) {
		name_samples(pprof, column, event);
		return column;
	}
	if (number == WEIR_EVENT_SYSCALL)
		name = "syscall";
	column->count = value_type(pprof, name, "", "count");
	if (number == WEIR_EVENT_SYSCALL || (event && event->traits->is_call))
		column->weight = value_type(pprof, name, "_time", "nanoseconds");
	return column;
}

static struct weir_error *commit(struct pprof *pprof, bool last)
{
	if (weir_pprof_tables_failed(&pprof->tables))
		return weir_error_no_memory();
	if (!last && pprof->tables.out.size < WEIR_STREAM_BLOCK)
		return NULL;
	WEIR_TRY(weir_gzip_write(&pprof->gzip, &pprof->tables.out, &pprof->stream->buffer, last));
	return weir_stream_flush(pprof->stream);
}

static void write_sample(struct pprof *pprof, struct weir_profile_row row)
{
	struct weir_buffer *out = &pprof->tables.out;
	uint32_t pid = weir_pprof_string(&pprof->tables, "pid");
	uint32_t tid = weir_pprof_string(&pprof->tables, "tid");
	uint32_t comm = weir_pprof_string(&pprof->tables, "comm");
	size_t sample = weir_protobuf_open(out, PROFILE_SAMPLE);

	size_t list = weir_protobuf_open(out, SAMPLE_LOCATION);
	for (size_t index = WORD_LOCATIONS; index < row.word_count; index++)
		weir_protobuf_varint(out, row.words[index]);
	weir_protobuf_close(out, list);

	list = weir_protobuf_open(out, SAMPLE_VALUE);
	for (size_t index = 0; index < pprof->column_count; index++) {
		bool is_own = index == row.words[WORD_COLUMN];

		weir_protobuf_varint(out, is_own ? row.totals.count : 0);
		if (pprof->columns[index].weight.type)
			weir_protobuf_varint(out, is_own ? row.totals.weight : 0);
	}
	weir_protobuf_close(out, list);

	weir_protobuf_pair(out, SAMPLE_LABEL, LABEL_KEY, pid, LABEL_NUMBER, row.words[WORD_PID]);
	weir_protobuf_pair(out, SAMPLE_LABEL, LABEL_KEY, tid, LABEL_NUMBER, row.words[WORD_TID]);
	weir_protobuf_pair(out, SAMPLE_LABEL, LABEL_KEY, comm, LABEL_STRING, row.words[WORD_COMM]);
	weir_protobuf_close(out, sample);
}

static struct weir_error *write_samples(struct pprof *pprof)
{
	pprof->columns_are_fixed = true;
	for (uint32_t id = 1; id <= pprof->profile.stacks.count; id++) {
		write_sample(pprof, weir_profile_row(&pprof->profile, id));
		WEIR_TRY(commit(pprof, false));
	}
	weir_profile_release(&pprof->profile);
	return NULL;
}

static struct weir_error *on_span(struct weir_spans *spans, const struct weir_span *span)
{
	struct pprof *pprof = WEIR_CONTAINER_OF(spans, struct pprof, spans);
	struct column *column =
		weir_spans_counts(spans, span) ? column_of(pprof, span->event) : NULL;
	struct weir_profile *profile = &pprof->profile;
	const struct weir_stack *stack = &span->stack;

	if (!column || weir_profile_count_again(profile, span))
		return NULL;
	column->is_used = true;
	weir_profile_push(profile, column - pprof->columns);
	weir_profile_push(profile, span->lane->pid);
	weir_profile_push(profile, span->lane->tid);
	weir_profile_push(profile, weir_pprof_string(&pprof->tables, span->lane->comm));
	if (weir_span_append_leaf(span, &pprof->tables.label))
		weir_profile_push(profile, weir_pprof_leaf(&pprof->tables));
	for (size_t start = 0, end = 1; end <= stack->depth; end++) {
		uint32_t flags =
			weir_frames_get(&spans->consumer.model->frames, stack->ids[end - 1])->flags;

		if (end < stack->depth && (flags & WEIR_FRAME_INLINED))
			continue;
		weir_profile_push(profile, weir_pprof_location(&pprof->tables, stack->ids + start,
							       end - start));
		start = end;
	}
	WEIR_TRY(weir_profile_count(profile, span));
	return weir_profile_is_full(profile) ? write_samples(pprof) : commit(pprof, false);
}

static void write_value_type(struct weir_buffer *out, enum weir_pprof_field field,
			     struct value_type value)
{
	if (value.type)
		weir_protobuf_pair(out, field, VALUE_TYPE, value.type, VALUE_UNIT, value.unit);
}

/* pprof opens with the first event that has anything to show, and samples go before the rest. */
static void write_columns(struct pprof *pprof)
{
	const struct column *shown = pprof->columns;

	for (const struct column *column = pprof->columns;
	     column < pprof->columns + pprof->column_count; column++) {
		write_value_type(&pprof->tables.out, PROFILE_SAMPLE_TYPE, column->count);
		write_value_type(&pprof->tables.out, PROFILE_SAMPLE_TYPE, column->weight);
		if (column->is_used && (!shown->is_used || column->is_sample > shown->is_sample))
			shown = column;
	}
	weir_protobuf_number(&pprof->tables.out, PROFILE_DEFAULT_SAMPLE_TYPE,
			     shown->is_sample || pprof->spans.mode == WEIR_SPANS_OFF_CPU
				     ? shown->weight.type
				     : shown->count.type);
	write_value_type(&pprof->tables.out, PROFILE_PERIOD_TYPE,
			 shown->is_sample ? shown->weight : shown->count);
	weir_protobuf_number(&pprof->tables.out, PROFILE_PERIOD,
			     shown->is_sample ? shown->period : 1);
}

static void write_losses(struct pprof *pprof, const struct weir_record *ledger)
{
	weir_for_each_piece(piece, ledger) {
		const struct weir_ledger_row *row = weir_piece_row(piece);

		if (!row || !row->lost)
			continue;
		weir_buffer_printf(
			&pprof->tables.label, "%s: lost %llu of %llu",
			weir_events_name(&pprof->spans.consumer.model->events, piece->key),
			row->lost, row->produced);
		weir_protobuf_number(&pprof->tables.out, PROFILE_COMMENT,
				     weir_pprof_take_label(&pprof->tables));
	}
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct pprof *pprof = (struct pprof *)consumer;
	const struct weir_record *record = item->record;

	if (item->type == WEIR_RECORD_MAPPING)
		WEIR_TRY(weir_libraries_note(&pprof->tables.libraries, record));
	WEIR_TRY(weir_spans_take(consumer, item));
	if (item->type == WEIR_RECORD_RUN)
		weir_protobuf_number(&pprof->tables.out, PROFILE_TIME,
				     ((const struct weir_run *)record)->wall_clock);
	if (item->type == WEIR_RECORD_EVENT)
		column_of(pprof, ((const struct weir_event_info *)record)->event);
	if (item->type == WEIR_RECORD_LEDGER)
		write_losses(pprof, record);
	return NULL;
}

static struct weir_error *finish(struct weir_consumer *consumer)
{
	struct pprof *pprof = (struct pprof *)consumer;
	const struct weir_spans *spans = &pprof->spans;

	if (!pprof->column_count)
		column_of(pprof, WEIR_EVENT_SYSCALL);
	WEIR_TRY(write_samples(pprof));
	write_columns(pprof);
	weir_pprof_write_mappings(&pprof->tables);
	weir_protobuf_number(&pprof->tables.out, PROFILE_DURATION,
			     weir_model_since_start(consumer->model, spans->now));
	return commit(pprof, true);
}

static void release(struct weir_consumer *consumer)
{
	struct pprof *pprof = (struct pprof *)consumer;

	weir_gzip_release(&pprof->gzip);
	weir_pprof_tables_release(&pprof->tables);
	weir_profile_release(&pprof->profile);
}

static void count_off_cpu(struct pprof *pprof)
{
	struct column *column = &pprof->columns[pprof->column_count++];

	weir_spans_set_mode(&pprof->spans, WEIR_SPANS_OFF_CPU);
	column->event = WEIR_EVENT_SYSCALL;
	column->count = value_type(pprof, "waits", "", "count");
	column->weight = value_type(pprof, "off_cpu", "", "nanoseconds");
	pprof->columns_are_fixed = true;
}

struct weir_error *weir_pprof_add(struct weir_model *model, const struct weir_display *display,
				  struct weir_stream *stream)
{
	static const struct weir_spans_ops ops = { on_span };
	struct pprof *pprof = weir_spans_add(model, sizeof(*pprof),
					     (struct weir_consumer){ take, finish, release }, &ops);

	if (!pprof)
		return weir_error_no_memory();
	pprof->stream = stream;
	pprof->tables.frames = &model->frames;
	weir_protobuf_text(&pprof->tables.out, PROFILE_STRING_TABLE, "");
	if (display && display->off_cpu)
		count_off_cpu(pprof);
	return NULL;
}
