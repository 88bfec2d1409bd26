/*
 * The records of `weir record --waits`: a traced thread leaves its CPU, and gets one again. BPF
 * programs include this file too.
 */
#pragma once

#include "record/record.h"

enum weir_thread_state {
	WEIR_STATE_RUNNING = 0,
	WEIR_STATE_RUNNABLE = 1,
	WEIR_STATE_BLOCKED = 2,
	WEIR_STATE_PARKED = 3, /* weir holds it */
	WEIR_STATE_COUNT,
};

enum weir_switch_out_flags {
	WEIR_SWITCH_STOPPED = 1 << 0, /* by a signal or a debugger */
};

/* A thread that is asleep when it comes into the trace has one of these after its THREAD. */
struct weir_switch_out {
	struct weir_record header;
	struct weir_call_id call; /* that it is blocked in, recorded or not; or the number -1 */
	__u32 state;		  /* enum weir_thread_state */
	__u32 flags;
};

enum weir_switch_in_flags {
	WEIR_WAKER_IS_INTERRUPT = 1 << 0, /* a timer or a device; `waker` is empty */
	WEIR_WAKER_IS_TRACED = 1 << 1,
};

/* The id is 0 for one that weir's pid namespace lacks. The name need not end with a NUL. */
struct weir_switch_in {
	struct weir_record header;
	__u64 woken_at; /* 0: it has not slept. May be just before its SWITCH_OUT */
	__u32 flags;
	__u32 waker;
	char waker_comm[WEIR_COMM_SIZE];
	/* The task with the longest recent turn on this CPU during the wait; all zeros for none. */
	char ahead_comm[WEIR_COMM_SIZE];
	__u32 ahead;
	__u32 padding;
};
