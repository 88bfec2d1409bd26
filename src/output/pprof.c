/*
 * pprof's profile.proto. A message's fields may come in any order, so each string, function and
 * location is written when it is first needed.
 */
#include <linux/perf_event.h>

#include "base/clock.h"
#include "output/exports.h"
#include "output/gzip.h"
#include "output/libraries.h"
#include "output/profile.h"
#include "output/protobuf.h"
#include "record/piece.h"

enum field {
	PROFILE_SAMPLE_TYPE = 1,
	PROFILE_SAMPLE = 2,
	PROFILE_MAPPING = 3,
	PROFILE_LOCATION = 4,
	PROFILE_FUNCTION = 5,
	PROFILE_STRING_TABLE = 6,
	PROFILE_TIME = 9,
	PROFILE_DURATION = 10,
	PROFILE_PERIOD_TYPE = 11,
	PROFILE_PERIOD = 12,
	PROFILE_COMMENT = 13,
	PROFILE_DEFAULT_SAMPLE_TYPE = 14,
	VALUE_TYPE = 1,
	VALUE_UNIT = 2,
	SAMPLE_LOCATION = 1,
	SAMPLE_VALUE = 2,
	SAMPLE_LABEL = 3,
	LABEL_KEY = 1,
	LABEL_STRING = 2,
	LABEL_NUMBER = 3,
	MAPPING_ID = 1,
	MAPPING_LIMIT = 3,
	MAPPING_FILENAME = 5,
	MAPPING_BUILD_ID = 6,
	MAPPING_HAS_FUNCTIONS = 7, /* then file names, line numbers and inlined frames */
	MAPPING_HAS_INLINE_FRAMES = 10,
	LOCATION_ID = 1,
	LOCATION_MAPPING = 2,
	LOCATION_ADDRESS = 3,
	LOCATION_LINE = 4,
	LINE_FUNCTION = 1,
	LINE_NUMBER = 2,
	FUNCTION_ID = 1,
	FUNCTION_NAME = 2,
	FUNCTION_SYSTEM_NAME = 3,
	FUNCTION_FILENAME = 4,
};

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

struct line {
	uint32_t function;
	uint32_t number;
};

struct pprof {
	struct weir_sink sink;
	struct weir_spans spans;
	struct weir_stream *stream;
	struct weir_gzip gzip;
	struct weir_buffer out;
	struct weir_buffer label;
	struct weir_buffer lines;
	struct weir_profile profile;
	struct weir_libraries libraries;
	struct weir_interner strings;
	struct weir_interner functions;
	struct weir_interner locations;
	struct column columns[MOST_COLUMNS];
	size_t column_count;
	bool has_samples;
	bool columns_are_fixed;
};

static uint32_t intern(struct pprof *pprof, const char *text, size_t size)
{
	uint32_t id = size ? weir_interner_add(&pprof->strings, text, size) : 0;

	if (id && pprof->strings.added)
		weir_protobuf_string(&pprof->out, PROFILE_STRING_TABLE, text, size);
	return id;
}

static uint32_t intern_text(struct pprof *pprof, const char *text)
{
	return text ? intern(pprof, text, strlen(text)) : 0;
}

static uint32_t intern_label(struct pprof *pprof)
{
	uint32_t id = intern(pprof, pprof->label.data, pprof->label.size);

	pprof->label.size = 0;
	return id;
}

static uint32_t intern_function(struct pprof *pprof, uint32_t name, uint32_t symbol, uint32_t path)
{
	const uint32_t key[] = { name, symbol, path };
	uint32_t id = weir_interner_add(&pprof->functions, key, sizeof(key));

	if (pprof->functions.added) {
		size_t function = weir_protobuf_open(&pprof->out, PROFILE_FUNCTION);

		weir_protobuf_number(&pprof->out, FUNCTION_ID, id);
		weir_protobuf_number(&pprof->out, FUNCTION_NAME, name);
		weir_protobuf_number(&pprof->out, FUNCTION_SYSTEM_NAME, symbol);
		weir_protobuf_number(&pprof->out, FUNCTION_FILENAME, path);
		weir_protobuf_close(&pprof->out, function);
	}
	return id;
}

static void write_location(struct weir_buffer *out, uint32_t id, uint32_t mapping, uint64_t address,
			   const struct line *lines, size_t line_count)
{
	size_t location = weir_protobuf_open(out, PROFILE_LOCATION);

	weir_protobuf_number(out, LOCATION_ID, id);
	weir_protobuf_number(out, LOCATION_MAPPING, mapping);
	weir_protobuf_number(out, LOCATION_ADDRESS, address);
	for (size_t index = 0; index < line_count; index++) {
		size_t line = weir_protobuf_open(out, LOCATION_LINE);

		weir_protobuf_number(out, LINE_FUNCTION, lines[index].function);
		weir_protobuf_number(out, LINE_NUMBER, lines[index].number);
		weir_protobuf_close(out, line);
	}
	weir_protobuf_close(out, location);
}

/* One address: the functions that were inlined there, and last the one that holds them. */
static uint32_t intern_location(struct pprof *pprof, const uint32_t *ids, size_t count)
{
	uint32_t id = weir_interner_add(&pprof->locations, ids, count * sizeof(*ids));
	const struct weir_known_frame *frame = NULL;

	if (!pprof->locations.added)
		return id;
	pprof->lines.size = 0;
	for (size_t index = 0; index < count; index++) {
		frame = weir_frames_get(&pprof->spans.frames, ids[index]);
		weir_frame_append_label(frame, &pprof->label);
		uint32_t name = intern_label(pprof);
		uint32_t symbol = intern_text(pprof, frame->symbol);
		uint32_t path = intern_text(pprof, frame->path);
		struct line line = { intern_function(pprof, name, symbol, path), frame->line };
		weir_buffer_append(&pprof->lines, &line, sizeof(line));
	}
	write_location(&pprof->out, id,
		       weir_interner_add_text(&pprof->libraries.paths, weir_library_path(frame)),
		       weir_library_address(frame), WEIR_BUFFER_ITEMS(&pprof->lines, struct line),
		       WEIR_BUFFER_COUNT(&pprof->lines, struct line));
	return id;
}

/* The location of a leaf that is no code, such as a syscall. Its name is in `label`. */
static uint32_t intern_leaf(struct pprof *pprof)
{
	uint32_t name = intern_label(pprof);
	/* Frame ids start at 1, so this is not the key of any frames. */
	const uint32_t key[] = { 0, name };
	uint32_t id = weir_interner_add(&pprof->locations, key, sizeof(key));

	if (pprof->locations.added) {
		struct line line = { intern_function(pprof, name, 0, 0) };

		write_location(&pprof->out, id, 0, 0, &line, 1);
	}
	return id;
}

static struct value_type value_type(struct pprof *pprof, const char *name, const char *suffix,
				    const char *unit)
{
	weir_buffer_printf(&pprof->label, "%s%s", name, suffix);
	uint32_t type = intern_label(pprof);
	return (struct value_type){ type, intern_text(pprof, unit) };
}

static bool is_clock(const struct weir_event_info *info)
{
	return info->perf_type == PERF_TYPE_SOFTWARE &&
	       (info->perf_config == PERF_COUNT_SW_CPU_CLOCK ||
		info->perf_config == PERF_COUNT_SW_TASK_CLOCK);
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
	column->weight = value_type(pprof, is_first && is_clock(info) ? "cpu" : event->name, "",
				    is_clock(info) ? "nanoseconds" : "count");
	if (!(info->flags & WEIR_EVENT_FREQUENCY))
		column->period = info->period;
	else if (is_clock(info) && info->period)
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

	const struct weir_known_event *event = weir_events_get(&pprof->spans.events, number);
	const char *name = weir_events_name(&pprof->spans.events, number);
	struct column *column = &pprof->columns[pprof->column_count++];
	column->event = number;
	if (event && event->info.kind == WEIR_EVENT_KIND_SAMPLE) {
		name_samples(pprof, column, event);
		return column;
	}
	if (number == WEIR_EVENT_SYSCALL)
		name = "syscall";
	column->count = value_type(pprof, name, "", "count");
	if (number == WEIR_EVENT_SYSCALL || (event && event->info.kind == WEIR_EVENT_KIND_CALL))
		column->weight = value_type(pprof, name, "_time", "nanoseconds");
	return column;
}

static struct weir_error *commit(struct pprof *pprof, bool last)
{
	if (pprof->strings.failed || pprof->functions.failed || pprof->locations.failed ||
	    pprof->libraries.paths.failed || pprof->label.failed || pprof->lines.failed)
		return weir_error_no_memory();
	if (!last && pprof->out.size < WEIR_STREAM_BLOCK)
		return NULL;
	WEIR_TRY(weir_gzip_write(&pprof->gzip, &pprof->out, &pprof->stream->buffer, last));
	return weir_stream_flush(pprof->stream);
}

static void write_label(struct weir_buffer *out, uint32_t key, enum field field, uint32_t value)
{
	size_t label = weir_protobuf_open(out, SAMPLE_LABEL);

	weir_protobuf_number(out, LABEL_KEY, key);
	weir_protobuf_number(out, field, value);
	weir_protobuf_close(out, label);
}

static void write_sample(struct pprof *pprof, struct weir_profile_row row)
{
	struct weir_buffer *out = &pprof->out;
	uint32_t pid = intern_text(pprof, "pid");
	uint32_t tid = intern_text(pprof, "tid");
	uint32_t comm = intern_text(pprof, "comm");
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

	write_label(out, pid, LABEL_NUMBER, row.words[WORD_PID]);
	write_label(out, tid, LABEL_NUMBER, row.words[WORD_TID]);
	write_label(out, comm, LABEL_STRING, row.words[WORD_COMM]);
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
	struct column *column = weir_span_is_event(span) ? column_of(pprof, span->event) : NULL;
	struct weir_profile *profile = &pprof->profile;
	const struct weir_stack *stack = &span->stack;

	if (!column)
		return NULL;
	column->is_used = true;
	weir_profile_push(profile, column - pprof->columns);
	weir_profile_push(profile, span->lane->pid);
	weir_profile_push(profile, span->lane->tid);
	weir_profile_push(profile, intern_text(pprof, span->lane->comm));
	if (weir_span_append_leaf(span, &pprof->label))
		weir_profile_push(profile, intern_leaf(pprof));
	for (size_t start = 0, end = 1; end <= stack->depth; end++) {
		uint32_t flags = weir_frames_get(&spans->frames, stack->ids[end - 1])->flags;

		if (end < stack->depth && (flags & WEIR_FRAME_INLINED))
			continue;
		weir_profile_push(profile, intern_location(pprof, stack->ids + start, end - start));
		start = end;
	}
	WEIR_TRY(weir_profile_count(profile, span));
	return weir_profile_is_full(profile) ? write_samples(pprof) : commit(pprof, false);
}

static void write_value_type(struct weir_buffer *out, enum field field, struct value_type value)
{
	if (!value.type)
		return;
	size_t message = weir_protobuf_open(out, field);
	weir_protobuf_number(out, VALUE_TYPE, value.type);
	weir_protobuf_number(out, VALUE_UNIT, value.unit);
	weir_protobuf_close(out, message);
}

/* pprof opens with the first event that has anything to show, and samples go before the rest. */
static void write_columns(struct pprof *pprof)
{
	const struct column *shown = pprof->columns;

	for (const struct column *column = pprof->columns;
	     column < pprof->columns + pprof->column_count; column++) {
		write_value_type(&pprof->out, PROFILE_SAMPLE_TYPE, column->count);
		write_value_type(&pprof->out, PROFILE_SAMPLE_TYPE, column->weight);
		if (column->is_used && (!shown->is_used || column->is_sample > shown->is_sample))
			shown = column;
	}
	weir_protobuf_number(&pprof->out, PROFILE_DEFAULT_SAMPLE_TYPE,
			     shown->is_sample ? shown->weight.type : shown->count.type);
	write_value_type(&pprof->out, PROFILE_PERIOD_TYPE,
			 shown->is_sample ? shown->weight : shown->count);
	weir_protobuf_number(&pprof->out, PROFILE_PERIOD, shown->is_sample ? shown->period : 1);
}

/* Addresses are offsets in the file, so that one mapping serves all processes. */
static void write_mapping(struct pprof *pprof, uint32_t id)
{
	const struct weir_build_id *build_id = weir_libraries_build_id(&pprof->libraries, id);
	uint32_t path = intern_text(pprof, weir_interner_text(&pprof->libraries.paths, id));

	for (size_t index = 0; index < build_id->size; index++)
		weir_buffer_printf(&pprof->label, "%02x", build_id->bytes[index]);
	uint32_t digits = intern_label(pprof);
	size_t mapping = weir_protobuf_open(&pprof->out, PROFILE_MAPPING);
	weir_protobuf_number(&pprof->out, MAPPING_ID, id);
	weir_protobuf_number(&pprof->out, MAPPING_LIMIT, UINT64_MAX);
	weir_protobuf_number(&pprof->out, MAPPING_FILENAME, path);
	weir_protobuf_number(&pprof->out, MAPPING_BUILD_ID, digits);
	/* Otherwise pprof would look up the names again, in whatever is at that path now. */
	for (unsigned field = MAPPING_HAS_FUNCTIONS; field <= MAPPING_HAS_INLINE_FRAMES; field++)
		weir_protobuf_number(&pprof->out, field, true);
	weir_protobuf_close(&pprof->out, mapping);
}

static void write_losses(struct pprof *pprof, const struct weir_record *ledger)
{
	weir_for_each_piece(piece, ledger) {
		const struct weir_ledger_row *row = weir_piece_data(piece);

		if (piece->kind != WEIR_PIECE_LEDGER_ROW || piece->size < sizeof(*row) ||
		    !row->lost)
			continue;
		weir_buffer_printf(&pprof->label, "%s: lost %llu of %llu",
				   weir_events_name(&pprof->spans.events, piece->key), row->lost,
				   row->produced);
		weir_protobuf_number(&pprof->out, PROFILE_COMMENT, intern_label(pprof));
	}
}

static struct weir_error *write_record(struct weir_sink *sink, const struct weir_record *record)
{
	struct pprof *pprof = (struct pprof *)sink;

	WEIR_TRY(weir_libraries_note(&pprof->libraries, record));
	WEIR_TRY(weir_spans_write(&pprof->spans, record));
	if (record->type == WEIR_RECORD_RUN)
		weir_protobuf_number(&pprof->out, PROFILE_TIME,
				     ((const struct weir_run *)record)->wall_clock);
	if (record->type == WEIR_RECORD_EVENT)
		column_of(pprof, ((const struct weir_event_info *)record)->event);
	if (record->type == WEIR_RECORD_LEDGER)
		write_losses(pprof, record);
	return NULL;
}

static struct weir_error *finish(struct weir_sink *sink)
{
	struct pprof *pprof = (struct pprof *)sink;
	const struct weir_spans *spans = &pprof->spans;

	WEIR_TRY(weir_spans_finish(&pprof->spans));
	if (!pprof->column_count)
		column_of(pprof, WEIR_EVENT_SYSCALL);
	WEIR_TRY(write_samples(pprof));
	write_columns(pprof);
	for (uint32_t id = 1; id <= pprof->libraries.paths.count; id++)
		write_mapping(pprof, id);
	weir_protobuf_number(&pprof->out, PROFILE_DURATION,
			     WEIR_MAX(spans->now, spans->start) - spans->start);
	return commit(pprof, true);
}

static void destroy(struct weir_sink *sink)
{
	struct pprof *pprof = (struct pprof *)sink;

	weir_spans_release(&pprof->spans);
	weir_gzip_release(&pprof->gzip);
	weir_buffer_release(&pprof->out);
	weir_buffer_release(&pprof->label);
	weir_buffer_release(&pprof->lines);
	weir_profile_release(&pprof->profile);
	weir_libraries_release(&pprof->libraries);
	weir_interner_release(&pprof->strings);
	weir_interner_release(&pprof->functions);
	weir_interner_release(&pprof->locations);
	free(pprof);
}

struct weir_error *weir_pprof_sink_create(const struct weir_display *display,
					  struct weir_stream *stream, struct weir_sink **sink)
{
	static const struct weir_spans_ops ops = { on_span };
	struct pprof *pprof = calloc(1, sizeof(*pprof));

	if (!pprof)
		return weir_error_no_memory();
	pprof->sink = (struct weir_sink){ write_record, finish, destroy };
	pprof->spans.ops = &ops;
	pprof->stream = stream;
	weir_protobuf_text(&pprof->out, PROFILE_STRING_TABLE, "");
	*sink = &pprof->sink;
	return NULL;
}
