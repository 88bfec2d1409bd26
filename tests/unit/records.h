/* Streams of made-up records, and a sink that collects what it is given. */
#pragma once

#include "unit.h"

#include "record/builder.h"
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

static inline size_t count_type(const struct weir_buffer *stream, enum weir_record_type type)
{
	size_t count = 0;

	weir_for_each_record(record, stream)
		count += record->type == type;
	return count;
}
