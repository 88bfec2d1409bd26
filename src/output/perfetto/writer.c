/*
 * A Perfetto trace. A thread's track has its calls and marks. Slices on one track must nest, so
 * its states, its parks, each of its gates and the calls of its goroutines have tracks of their own
 * below it.
 */
#include "output/encoding/protobuf.h"
#include "output/exports.h"
#include "output/perfetto/sequence.h"
#include "output/spans/caption.h"

/* A track's uuid is a lane's serial above one of these. */
enum track {
	OF_PROCESS = 1,
	OF_THREAD,
	OF_PARKS,
	OF_STATES,
	OF_FIRST_GATE,
	OF_FIRST_GOROUTINE = 1 << 17,
	TRACK_BITS = 18,
};

enum {
	MAIN_SEQUENCE = 1,
	/* Perfetto tells sampled events apart by their sequence. Further ones become marks. */
	SAMPLE_SEQUENCES = 16,
};

struct samples {
	struct weir_sequence sequence;
	struct weir_map totals; /* of the periods, by CPU */
};

struct perfetto {
	struct weir_spans spans;
	struct weir_stream *stream;
	struct weir_text_formatter *formatter;
	struct weir_libraries libraries;
	struct weir_sequence main;
	struct samples samples[SAMPLE_SEQUENCES];
	struct weir_map
		tracks; /* by serial: a map of the lane's lower tracks, each to its last end */
};

static uint64_t uuid_of(uint32_t owner, uint32_t track)
{
	return (uint64_t)owner << TRACK_BITS | track;
}

static void write_clocks(struct weir_buffer *out, const struct weir_run *run)
{
	size_t packet = weir_protobuf_open(out, TRACE_PACKET);

	weir_protobuf_number(out, PACKET_SEQUENCE, MAIN_SEQUENCE);
	size_t snapshot = weir_protobuf_open(out, PACKET_CLOCK_SNAPSHOT);
	weir_protobuf_pair(out, SNAPSHOT_CLOCK, CLOCK_ID, PERFETTO_MONOTONIC, CLOCK_TIMESTAMP,
			   run->header.time);
	/* Perfetto needs this one. It differs only by time spent suspended, which is not recorded.
	 */
	weir_protobuf_pair(out, SNAPSHOT_CLOCK, CLOCK_ID, PERFETTO_BOOTTIME, CLOCK_TIMESTAMP,
			   run->header.time);
	weir_protobuf_pair(out, SNAPSHOT_CLOCK, CLOCK_ID, PERFETTO_REALTIME, CLOCK_TIMESTAMP,
			   run->wall_clock);
	weir_protobuf_number(out, SNAPSHOT_PRIMARY_CLOCK, PERFETTO_MONOTONIC);
	weir_protobuf_close(out, snapshot);
	weir_protobuf_close(out, packet);
}

struct descriptor {
	size_t packet;
	size_t track;
};

static struct descriptor open_track(struct perfetto *perfetto, uint64_t uuid)
{
	struct weir_buffer *out = perfetto->main.out;
	size_t packet = weir_sequence_packet(&perfetto->main, perfetto->spans.now);
	size_t track = weir_protobuf_open(out, PACKET_TRACK);

	weir_protobuf_number(out, TRACK_UUID, uuid);
	return (struct descriptor){ packet, track };
}

static void close_track(struct weir_buffer *out, struct descriptor descriptor)
{
	weir_protobuf_close(out, descriptor.track);
	weir_protobuf_close(out, descriptor.packet);
}

static void describe_process(struct perfetto *perfetto, const struct weir_lane *leader)
{
	struct weir_buffer *out = perfetto->main.out;
	struct descriptor track = open_track(perfetto, uuid_of(leader->serial, OF_PROCESS));
	size_t process = weir_protobuf_open(out, TRACK_PROCESS);

	weir_protobuf_number(out, PROCESS_PID, leader->pid);
	weir_protobuf_text(out, PROCESS_NAME, leader->comm);
	weir_protobuf_close(out, process);
	close_track(out, track);
}

static void on_lane_named(struct weir_spans *spans, const struct weir_lane *lane)
{
	struct perfetto *perfetto = WEIR_CONTAINER_OF(spans, struct perfetto, spans);
	struct weir_buffer *out = perfetto->main.out;

	if (lane->serial && lane->pid == lane->tid)
		describe_process(perfetto, lane);
	struct descriptor track = open_track(perfetto, uuid_of(lane->serial, OF_THREAD));
	if (lane->serial) {
		size_t thread = weir_protobuf_open(out, TRACK_THREAD);

		weir_protobuf_number(out, THREAD_PID, lane->pid);
		weir_protobuf_number(out, THREAD_TID, lane->tid);
		weir_protobuf_text(out, THREAD_NAME, lane->comm);
		weir_protobuf_close(out, thread);
	} else {
		weir_protobuf_text(out, TRACK_NAME, "weir");
	}
	close_track(out, track);
}

static void destroy_tracks(void *tracks)
{
	if (tracks)
		weir_map_release(tracks, free);
	free(tracks);
}

static void on_lane_ended(struct weir_spans *spans, const struct weir_lane *lane)
{
	struct perfetto *perfetto = WEIR_CONTAINER_OF(spans, struct perfetto, spans);

	destroy_tracks(weir_map_remove(&perfetto->tracks, lane->serial));
}

/* Spans come in the order of their ends, so one fits a track whose last span ended before it. */
static uint32_t choose_lower_track(const struct weir_map *known, const struct weir_span *span)
{
	uint32_t track = OF_FIRST_GOROUTINE;

	if (span->kind == WEIR_SPAN_STATE)
		return OF_STATES;
	if (!span->overlaps)
		return span->kind == WEIR_SPAN_PARK ? OF_PARKS : OF_FIRST_GATE + span->event;
	for (const uint64_t *end; (end = weir_map_get(known, track)) && *end > span->start &&
				  track + 1 < 1 << TRACK_BITS;)
		track++;
	return track;
}

/* Describes the span's track if it is new. Returns 0 without memory. */
static uint64_t track_of(struct perfetto *perfetto, const struct weir_span *span)
{
	uint32_t serial = span->lane->serial;
	struct weir_buffer *out = perfetto->main.out;

	if (span->kind != WEIR_SPAN_PARK && span->kind != WEIR_SPAN_GATE &&
	    span->kind != WEIR_SPAN_STATE && !span->overlaps)
		return uuid_of(serial, OF_THREAD);
	struct weir_map *known = weir_map_obtain(&perfetto->tracks, serial, sizeof(*known));
	if (!known)
		return 0;
	uint32_t lower = choose_lower_track(known, span);
	bool is_new = !weir_map_get(known, lower);
	uint64_t *end = weir_map_obtain(known, lower, sizeof(*end));
	if (!end)
		return 0;
	*end = span->end;
	if (is_new) {
		struct descriptor track = open_track(perfetto, uuid_of(serial, lower));
		const char *name = span->overlaps  ? "goroutines"
				   : span->stretch ? "state"
						   : span->name;

		weir_protobuf_number(out, TRACK_PARENT, uuid_of(serial, OF_THREAD));
		weir_protobuf_text(out, TRACK_NAME, lower == OF_PARKS ? "parked by weir" : name);
		close_track(out, track);
	}
	return uuid_of(serial, lower);
}

static struct samples *samples_of(struct perfetto *perfetto, const struct weir_span *span)
{
	const struct weir_known_event *event =
		weir_events_get(&perfetto->spans.consumer.model->events, span->event);

	for (uint32_t index = 0; index < SAMPLE_SEQUENCES; index++) {
		struct weir_sequence *sequence = &perfetto->samples[index].sequence;

		if (!sequence->timebase)
			*sequence =
				(struct weir_sequence){ MAIN_SEQUENCE + 1 + index,
							perfetto->main.out, perfetto->main.frames,
							&perfetto->libraries, event };
		if (sequence->timebase == event)
			return &perfetto->samples[index];
	}
	return NULL;
}

static struct weir_error *write_sample(struct samples *samples, const struct weir_span *span)
{
	const struct weir_hit *hit = (const void *)span->first;
	uint16_t cpu = hit->header.cpu == WEIR_CPU_UNKNOWN ? 0 : hit->header.cpu;
	uint64_t *total = weir_map_obtain(&samples->totals, cpu, sizeof(*total));
	struct weir_sequence *sequence = &samples->sequence;
	struct weir_buffer *out = sequence->out;

	if (!total)
		return weir_error_no_memory();
	*total += hit->value;
	WEIR_TRY(weir_sequence_prepare(sequence, span->start));
	uint32_t stack = weir_sequence_stack(sequence, span->stack);
	size_t packet = weir_sequence_packet(sequence, span->start);
	size_t sample = weir_protobuf_open(out, PACKET_PERF_SAMPLE);
	weir_protobuf_number(out, SAMPLE_CPU, cpu);
	weir_protobuf_number(out, SAMPLE_PID, hit->header.pid);
	weir_protobuf_number(out, SAMPLE_TID, hit->header.tid);
	weir_protobuf_number(out, SAMPLE_CALLSTACK, stack);
	weir_protobuf_number(out, SAMPLE_MODE,
			     hit->flags & WEIR_HIT_KERNEL ? MODE_KERNEL : MODE_USER);
	weir_protobuf_number(out, SAMPLE_TIMEBASE_COUNT, *total);
	weir_protobuf_close(out, sample);
	weir_protobuf_close(out, packet);
	return NULL;
}

/* A mark, or the beginning of a slice. */
static void write_start(struct weir_sequence *sequence, const struct weir_span *span,
			uint64_t track, struct weir_caption caption)
{
	struct weir_buffer *out = sequence->out;
	const char *outcome = span->unfinished ? "unfinished" : span->failed ? "failed" : NULL;
	uint32_t category =
		weir_sequence_text(sequence, TABLE_CATEGORIES, weir_span_kind_name(span->kind));
	uint32_t name = weir_sequence_text(sequence, TABLE_EVENT_NAMES, span->name);
	uint32_t text = weir_sequence_text(sequence, TABLE_ANNOTATION_NAMES, "text");
	uint32_t flag = outcome ? weir_sequence_text(sequence, TABLE_ANNOTATION_NAMES, outcome) : 0;
	uint32_t stack = span->stack.depth ? weir_sequence_stack(sequence, span->stack) : 0;
	size_t packet = weir_sequence_packet(sequence, span->start);
	size_t event = weir_protobuf_open(out, PACKET_TRACK_EVENT);

	weir_protobuf_number(out, EVENT_TYPE,
			     weir_span_lasts(span->kind) ? TYPE_BEGIN : TYPE_INSTANT);
	weir_protobuf_number(out, EVENT_TRACK, track);
	weir_protobuf_number(out, EVENT_CATEGORY, category);
	weir_protobuf_number(out, EVENT_NAME, name);
	if (caption.size) {
		size_t annotation = weir_protobuf_open(out, EVENT_ANNOTATION);

		weir_protobuf_number(out, ANNOTATION_NAME, text);
		weir_protobuf_string(out, ANNOTATION_STRING, caption.text, caption.size);
		weir_protobuf_close(out, annotation);
	}
	if (flag)
		weir_protobuf_pair(out, EVENT_ANNOTATION, ANNOTATION_NAME, flag, ANNOTATION_BOOL,
				   true);
	if (stack)
		weir_protobuf_number(out, EVENT_CALLSTACK, stack);
	if (span->wakeup.id)
		weir_protobuf_fixed64(
			out, span->kind == WEIR_SPAN_WOKEN ? EVENT_TERMINATING_FLOW : EVENT_FLOW,
			span->wakeup.id);
	weir_protobuf_close(out, event);
	weir_protobuf_close(out, packet);
}

static void write_end(struct weir_sequence *sequence, const struct weir_span *span, uint64_t track)
{
	size_t packet = weir_sequence_packet(sequence, span->end);
	size_t event = weir_protobuf_open(sequence->out, PACKET_TRACK_EVENT);

	weir_protobuf_number(sequence->out, EVENT_TYPE, TYPE_END);
	weir_protobuf_number(sequence->out, EVENT_TRACK, track);
	weir_protobuf_close(sequence->out, event);
	weir_protobuf_close(sequence->out, packet);
}

enum {
	STATE_CAPTION_SIZE = 128
};

static struct weir_caption caption_of_state(const struct weir_stretch *stretch,
					    char text[STATE_CAPTION_SIZE])
{
	const char *call = stretch->call ? stretch->call->name : NULL;
	int size =
		snprintf(text, STATE_CAPTION_SIZE, "%s%s%s",
			 stretch->is_stopped ? "stopped" : weir_thread_state_name(stretch->state),
			 call ? " in " : "", call ?: "");

	if (stretch->waker_flags & WEIR_WAKER_IS_INTERRUPT)
		snprintf(text + size, STATE_CAPTION_SIZE - size, ", woken by an interrupt");
	else if (*stretch->other_comm)
		snprintf(text + size, STATE_CAPTION_SIZE - size, ", %s %u %s",
			 stretch->state == WEIR_STATE_BLOCKED ? "woken by" : "behind",
			 stretch->other, stretch->other_comm);
	return (struct weir_caption){ text, strlen(text) };
}

static struct weir_error *on_span(struct weir_spans *spans, const struct weir_span *span)
{
	struct perfetto *perfetto = WEIR_CONTAINER_OF(spans, struct perfetto, spans);
	struct samples *samples =
		span->kind == WEIR_SPAN_SAMPLE ? samples_of(perfetto, span) : NULL;
	struct weir_caption caption;
	char room[STATE_CAPTION_SIZE];

	WEIR_TRY(weir_stream_commit(perfetto->stream));
	if (samples)
		return write_sample(samples, span);
	if (span->stretch)
		caption = caption_of_state(span->stretch, room);
	else
		WEIR_TRY(weir_span_caption(span, perfetto->formatter, &caption));
	WEIR_TRY(weir_sequence_prepare(&perfetto->main, span->start));
	uint64_t track = track_of(perfetto, span);
	if (!track)
		return weir_error_no_memory();
	write_start(&perfetto->main, span, track, caption);
	if (weir_span_lasts(span->kind))
		write_end(&perfetto->main, span, track);
	return NULL;
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct perfetto *perfetto = (struct perfetto *)consumer;
	const struct weir_record *record = item->record;

	if (item->type == WEIR_RECORD_RUN) {
		write_clocks(perfetto->main.out, (const void *)record);
		WEIR_TRY(weir_sequence_prepare(&perfetto->main, record->time));
	}
	if (item->type == WEIR_RECORD_MAPPING)
		WEIR_TRY(weir_libraries_note(&perfetto->libraries, record));
	WEIR_TRY(weir_spans_take(consumer, item));
	return weir_stream_commit(perfetto->stream);
}

static struct weir_error *finish(struct weir_consumer *consumer)
{
	struct perfetto *perfetto = (struct perfetto *)consumer;

	return weir_stream_flush(perfetto->stream);
}

static void release(struct weir_consumer *consumer)
{
	struct perfetto *perfetto = (struct perfetto *)consumer;

	weir_text_formatter_destroy(perfetto->formatter);
	weir_libraries_release(&perfetto->libraries);
	weir_sequence_release(&perfetto->main);
	for (size_t index = 0; index < SAMPLE_SEQUENCES; index++) {
		weir_sequence_release(&perfetto->samples[index].sequence);
		weir_map_release(&perfetto->samples[index].totals, free);
	}
	weir_map_release(&perfetto->tracks, destroy_tracks);
}

struct weir_error *weir_perfetto_add(struct weir_model *model, const struct weir_display *display,
				     struct weir_stream *stream)
{
	static const struct weir_spans_ops ops = { on_span, on_lane_named, on_lane_ended };
	struct perfetto *perfetto = weir_spans_add(
		model, sizeof(*perfetto), (struct weir_consumer){ take, finish, release }, &ops);

	if (!perfetto)
		return weir_error_no_memory();
	perfetto->stream = stream;
	weir_spans_set_mode(&perfetto->spans, WEIR_SPANS_WITH_STATES);
	perfetto->main = (struct weir_sequence){ MAIN_SEQUENCE, &stream->buffer, &model->frames,
						 &perfetto->libraries };
	return weir_text_formatter_create(model, display, true, &perfetto->formatter);
}
