/*
 * What the files of the JSON writer share. To write another type of record, write a handler that
 * calls weir_json_begin_line() and weir_json_end_line(), add it to the table in sink.c, and
 * describe the line in docs/json.md and docs/trace.schema.json.
 */
#pragma once

#include "base/stream.h"
#include "model/events.h"
#include "model/frames.h"
#include "output/display.h"
#include "output/json/emitter.h"
#include "output/json/value.h"
#include "output/known/threads.h"
#include "record/sink.h"

struct weir_json_thread {
	struct weir_thread thread;
	bool announced; /* its call has had a syscall_enter line */
};

struct weir_json {
	struct weir_sink sink;
	const struct weir_display *display;
	struct weir_stream *stream;
	struct weir_json_emitter emitter;
	struct weir_threads threads;
	struct weir_events events;
	struct weir_frames frames;
	uint64_t start;
};

/* For a record about the whole run, `thread` has the id 0. */
typedef void weir_json_handler(struct weir_json *writer, struct weir_json_thread *thread,
			       const struct weir_record *record);

/* Writes "type" and "time", and for a thread its "pid", "tid" and "comm". */
struct weir_buffer *weir_json_begin_line(struct weir_json *writer, const char *type, uint64_t time,
					 const struct weir_json_thread *thread);

static inline void weir_json_end_line(struct weir_json *writer)
{
	weir_buffer_append_text(&writer->stream->buffer, "}\n");
}

/* calls.c */
weir_json_handler weir_json_enter, weir_json_exit;
/* Writes a syscall_enter line, if the thread is in a call that has had none. */
void weir_json_announce(struct weir_json *writer, struct weir_json_thread *thread);

/* hit.c and stack.c */
weir_json_handler weir_json_hit, weir_json_gate;
/* Adds nothing for an empty stack. */
void weir_json_add_stack(struct weir_json *writer, struct weir_stack stack);

/* lifecycle.c */
weir_json_handler weir_json_header, weir_json_ledger, weir_json_lost, weir_json_park;
weir_json_handler weir_json_signal, weir_json_stop, weir_json_exec;
weir_json_handler weir_json_thread_start, weir_json_thread_end, weir_json_detach;
