/* Streams of made-up records, and a sink that collects what it is given. */
#pragma once

#include "unit.h"

#include "model/model.h"
#include "record/builder.h"
#include "record/event.h"
#include "record/sink.h"

#define HEADER(name, structure, when, thread)                                                     \
	{                                                                                         \
		.size = sizeof(structure), .type = WEIR_RECORD_##name,                            \
		.body_words = sizeof(structure) / sizeof(__u64), .time = (when), .pid = (thread), \
		.tid = (thread)                                                                   \
	}

static inline void add(struct weir_buffer *stream, const struct weir_record *record)
{
	weir_buffer_append(stream, record, record->size);
}

static inline void add_in_process(struct weir_buffer *stream, const struct weir_record *record,
				  uint32_t pid)
{
	add(stream, record);
	((struct weir_record *)(stream->data + stream->size - record->size))->pid = pid;
}

static inline void add_run(struct weir_buffer *stream, uint64_t time)
{
	add(stream, &(struct weir_run){ HEADER(RUN, struct weir_run, time, 0) }.header);
}

static inline void add_enter(struct weir_buffer *stream, uint64_t time, uint32_t tid, int number)
{
	struct weir_enter enter = { HEADER(ENTER, struct weir_enter, time, tid), { number } };

	add(stream, &enter.header);
}

static inline void add_exit(struct weir_buffer *stream, uint64_t time, uint32_t tid, int number,
			    int64_t result)
{
	struct weir_exit exit = { HEADER(EXIT, struct weir_exit, time, tid), { number }, result };

	add(stream, &exit.header);
}

static inline void add_tick(struct weir_buffer *stream, uint64_t time, bool idle)
{
	add(stream, &(struct weir_tick){ HEADER(TICK, struct weir_tick, time, 0), idle }.header);
}

static inline void feed(struct weir_sink *sink, const struct weir_buffer *stream)
{
	weir_for_each_record(record, stream)
		assert_ok(sink->write(sink, record));
}

#define MODEL(name)                            \
	struct weir_model *(name) = NULL;      \
	assert_ok(weir_model_create(&(name))); \
	WEIR_CLEANUP(weir_sink_destroy_at) struct weir_sink *sink = &(name)->sink

static inline void feed_all(struct weir_sink *sink, const struct weir_buffer *stream)
{
	feed(sink, stream);
	assert_ok(sink->finish(sink));
}

static inline size_t count_type(const struct weir_buffer *stream, enum weir_record_type type)
{
	size_t count = 0;

	weir_for_each_record(record, stream)
		count += record->type == type;
	return count;
}

static inline void add_event(struct weir_buffer *stream, uint32_t number, enum weir_event_kind kind,
			     const char *name)
{
	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	struct weir_event_info info = { HEADER(EVENT, struct weir_event_info, 0, 0), number, kind };

	weir_builder_start(&built, &info.header, sizeof(info));
	weir_builder_add_text(&built, WEIR_TEXT_NAME, name);
	add(stream, weir_builder_record(&built));
}

static inline void add_named(struct weir_buffer *stream, const struct weir_record *record,
			     const char *name)
{
	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	char comm[WEIR_COMM_SIZE] = { 0 };

	snprintf(comm, sizeof(comm), "%s", name);
	weir_builder_copy(&built, record);
	weir_builder_add(&built, WEIR_PIECE_COMM, 0, comm, sizeof(comm));
	add(stream, weir_builder_record(&built));
}

static inline void add_process(struct weir_buffer *stream, uint64_t time, uint32_t pid,
			       uint32_t parent, const char *name)
{
	struct weir_thread_start start = { HEADER(THREAD, struct weir_thread_start, time, pid),
					   parent, parent };

	add_named(stream, &start.header, name);
}

static inline void add_end(struct weir_buffer *stream, uint64_t time, uint32_t tid, uint32_t status)
{
	struct weir_thread_end end = { HEADER(THREAD_END, struct weir_thread_end, time, tid),
				       .status = status };

	add(stream, &end.header);
}

static inline void add_frame(struct weir_buffer *stream, uint32_t id, const char *name)
{
	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	struct weir_frame frame = { HEADER(FRAME, struct weir_frame, 0, 0), id };

	weir_builder_start(&built, &frame.header, sizeof(frame));
	weir_builder_add_text(&built, WEIR_TEXT_NAME, name);
	add(stream, weir_builder_record(&built));
}

static inline void add_hit(struct weir_buffer *stream, uint64_t time, uint32_t tid, uint32_t event,
			   uint32_t flags, uint64_t value, uint64_t other)
{
	struct weir_hit hit = {
		HEADER(HIT, struct weir_hit, time, tid), event, flags, 0, value, other
	};

	add(stream, &hit.header);
}

struct collector {
	struct weir_sink sink;
	struct weir_buffer *stream;
};

static inline struct weir_error *collect(struct weir_sink *sink, const struct weir_record *record)
{
	add(WEIR_CONTAINER_OF(sink, struct collector, sink)->stream, record);
	return NULL;
}

static inline struct weir_error *finish_collecting(struct weir_sink *sink)
{
	return NULL;
}

static inline void destroy_collector(struct weir_sink *sink)
{
	free(sink);
}

static inline struct weir_sink *collector_create(struct weir_buffer *stream)
{
	struct collector *collector = malloc(sizeof(*collector));

	*collector =
		(struct collector){ { collect, finish_collecting, destroy_collector }, stream };
	return &collector->sink;
}
