/*
 * A stretch is a time for which a thread was running, runnable, blocked or parked. The stretches of
 * a thread follow each other without a gap. The model makes them from the switches of a run with
 * --waits, once a consumer has set model->wants_stretches.
 */
#pragma once

#include "record/switch.h"
#include "syscall/table.h"

/* The texts come from outside: escape them. */
struct weir_stretch {
	enum weir_thread_state state;
	uint64_t start, end;
	/* Blocked: its waker. Runnable: the task that was ahead of it. 0 and "" for none. */
	uint32_t other;
	char other_comm[WEIR_COMM_SIZE + 1];

	/* The rest is for one that is blocked. */
	const struct weir_entry *call; /* NULL outside any syscall */
	bool call_is_recorded;	       /* it is the thread's current call */
	bool is_stopped;	       /* by a signal or a debugger */
	uint32_t waker_flags;	       /* enum weir_switch_in_flags */
};

/* What the model keeps of the stretch that a thread is in. */
struct weir_open_stretch {
	uint64_t start; /* 0 before the first */
	uint8_t state;	/* enum weir_thread_state */
	bool is_stopped;
	struct weir_call_id call;
};

static inline const char *weir_thread_state_name(enum weir_thread_state state)
{
	static const char *const names[WEIR_STATE_COUNT] = { "running", "runnable", "blocked",
							     "parked" };

	return names[state];
}
