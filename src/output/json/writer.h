/*
 * What the files of the JSON writer share. To write another type of item, write a handler that
 * calls weir_json_begin_item() and weir_json_end_item(), add it to the table in writer.c, and
 * describe the line in docs/json.md and docs/trace.schema.json.
 */
#pragma once

#include "output/json/emitter.h"
#include "output/json/json.h"

/* In a slot of the model's thread. */
struct weir_json_thread {
	bool unwritten; /* it is in a call that has had no line */
	/* The JSON of its "pid", "tid" and "comm", and what that was made from. */
	uint8_t size;
	uint32_t tid;
	char comm[WEIR_COMM_SIZE];
	char json[64];
};

struct weir_json {
	struct weir_consumer consumer;
	const struct weir_display *display;
	struct weir_stream *stream;
	struct weir_json_listener *listener;
	struct weir_json_emitter emitter;
};

typedef void weir_json_handler(struct weir_json *writer, const struct weir_item *item);

/* Writes "type" and "time", and for a thread its "pid", "tid" and "comm". */
const struct weir_json_out *weir_json_begin_item(struct weir_json *writer, const char *type,
						 uint64_t time, const struct weir_thread *thread);

static inline void weir_json_tell_listener(struct weir_json *writer, const struct weir_item *item)
{
	if (writer->listener)
		writer->listener->line(writer->listener, item);
}

static inline void weir_json_end_item(struct weir_json *writer, const struct weir_item *item)
{
	weir_json_end_line(&writer->emitter.to);
	weir_json_tell_listener(writer, item);
}

/* calls.c */
weir_json_handler weir_json_enter, weir_json_exit;
/* Writes a syscall_enter line, if the thread is in a call that has had none. */
void weir_json_announce(struct weir_json *writer, struct weir_thread *thread);

/* hit.c and stack.c */
weir_json_handler weir_json_hit, weir_json_gate;
/* Adds nothing for an empty stack. */
void weir_json_add_stack(struct weir_json *writer, struct weir_stack stack);

/* lifecycle.c */
weir_json_handler weir_json_header, weir_json_ledger, weir_json_notice;
weir_json_handler weir_json_lost, weir_json_park;
weir_json_handler weir_json_signal, weir_json_stop, weir_json_exec;
weir_json_handler weir_json_thread_start, weir_json_thread_end, weir_json_detach;
