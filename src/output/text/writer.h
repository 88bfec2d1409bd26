/*
 * What the files of the text writer share. To print another type of record, write a handler that
 * calls weir_text_begin_line() and weir_text_end_line(), and add it to the table in writer.c.
 */
#pragma once

#include "decode/call.h"
#include "output/text/emitter.h"

/* In a slot of the model's thread. */
struct weir_text_thread {
	const struct weir_thread *known; /* NULL until the writer has met it */
	struct weir_call call;
	struct weir_text_emitter text; /* has the thread's page, and its buffer as `out` */
	struct weir_buffer dumps;
	char pid_text[16]; /* what its lines start with */
	uint32_t pid_text_size, pid_text_of;
	uint64_t ip;
	int number;	   /* of its last call, or -1 */
	enum weir_abi abi; /* of its last call */
	bool in_call;	   /* the line of its call has been begun, and has no result yet */
	bool ending;	   /* the line of its exit or exit_group has been closed */
};

struct weir_text {
	struct weir_consumer consumer;
	const struct weir_display *display;
	struct weir_page page;
	struct weir_map reopened; /* ids whose file goes on, as that of a forgotten waker does */
	const struct weir_item *item; /* whose line is being written */
	size_t thread_count;
	struct weir_buffer path;
	bool bare;	       /* see output/text/format.h */
	uint64_t last_line;    /* its time, for -r */
	uint64_t clock_second; /* since 1970; the next is its time of day */
	char clock_text[sizeof("00:00:00")];
	bool has_leader; /* some option puts more than a pid before each line */
	struct weir_text_peer peers[WEIR_TEXT_PEERS];
};

/* For a record about the whole run, `thread` has the id 0. */
typedef void weir_text_handler(struct weir_text *writer, struct weir_text_thread *thread,
			       const struct weir_record *record);

/* NULL for a type of item that has no line of its own. */
weir_text_handler *weir_text_handler_of(unsigned int type);

/* Readies a thread that is new. */
void weir_text_attach_page(struct weir_text *writer, struct weir_text_thread *thread,
			   struct weir_page *page);
/* Ends the line that is open, and starts one with the pid, the time and so on. */
struct weir_buffer *weir_text_begin_line(struct weir_text *writer, struct weir_text_thread *thread,
					 const struct weir_record *record);
/* Ends the open line of the page, if there is one, as "<unfinished ...>". */
void weir_text_interrupt(struct weir_text *writer, struct weir_page *page);
/* Seconds, with `digits` after the point. */
void weir_text_put_seconds(struct weir_buffer *out, uint64_t nanoseconds, int digits);

static inline void weir_text_end_line(struct weir_text_thread *thread)
{
	weir_buffer_append_char(thread->text.out, '\n');
	thread->text.page->open = NULL;
}

/* calls.c */
weir_text_handler weir_text_enter, weir_text_exit, weir_text_detach;
/* Ends the thread's call, if it is in one, with "= ?". */
weir_text_handler weir_text_abandon_call;
/* If the open line is that of a call that never returns, ends it so. */
void weir_text_close_last_call(struct weir_text *writer, struct weir_page *page);

/* hit.c */
weir_text_handler weir_text_hit, weir_text_gate;
/* The stack of a syscall or signal, if it has one, below its line. */
weir_text_handler weir_text_stack;

/* values.c */
void weir_text_put_value(struct weir_buffer *out, const struct weir_values *values, size_t argument,
			 enum weir_escapes escapes);
void weir_text_put_arguments(struct weir_buffer *out, const struct weir_values *values,
			     enum weir_escapes escapes);

/* lifecycle.c */
weir_text_handler weir_text_thread_start, weir_text_thread_end;
weir_text_handler weir_text_signal, weir_text_stop, weir_text_lost, weir_text_park;
weir_text_handler weir_text_superseded;
