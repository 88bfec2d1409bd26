/* A live thread and its process, as the model knows them. Only the model changes these. */
#pragma once

#include "base/buffer.h"
#include "base/clock.h"
#include "model/function_calls.h"
#include "model/stretch.h"
#include "record/piece.h"
#include "syscall/table.h"

struct weir_process_state {
	uint32_t pid;
	uint32_t parent_pid; /* 0 if its start was not seen */
	/* Pids are reused, so processes are also numbered, from 1. The parent's may be 0. */
	uint32_t serial;
	uint32_t parent_serial;
	uint32_t thread_count;
	bool forked;   /* it still runs its parent's program */
	bool selected; /* by the filter, as the descendant of a process that was named */
	struct weir_buffer command; /* a NUL follows each word; empty if it is not known */
	struct weir_function_calls goroutine_calls;
};

/* The state that consumers keep for the thread follows this struct: see weir_model_add_slot(). */
struct weir_thread {
	uint32_t pid;
	uint32_t tid;
	char comm[WEIR_COMM_SIZE + 1]; /* comes from outside: escape it */
	bool in_call;		       /* still true during the item that ends the call */
	/* Otherwise it has only had hits, as one that woke a traced thread, and its end is not
	 * told. */
	bool traced;
	bool recent; /* it has had a hit since the last sweep of such threads */
	struct weir_process_state *process; /* NULL only for the thread with the id 0 */
	struct weir_buffer enter;	    /* the ENTER record of its current or last syscall */
	const struct weir_entry *entry;	    /* that syscall, in the table */
	const char *previous_call;	    /* the one that a restart_syscall resumes, or NULL */
	struct weir_function_calls function_calls;
	/* Bit N % 64: the model has ended calls of event N, whose own returns may still come. */
	uint64_t cut_events;
	struct weir_open_stretch stretch;
};

static inline const struct weir_enter *weir_thread_call(const struct weir_thread *thread)
{
	return (const void *)thread->enter.data;
}

/* Whether the thread's call has lasted so long that a writer should announce it. */
static inline bool weir_thread_is_blocked(const struct weir_thread *thread,
					  const struct weir_tick *tick)
{
	return tick->idle ||
	       tick->header.time >= weir_thread_call(thread)->header.time + 10 * WEIR_MILLISECOND;
}
