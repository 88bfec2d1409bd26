/*
 * The state of a park, which the BPF programs, the catchers and the supervisor share. A thread has
 * a mark from when it asks to be parked until it runs again. docs/parking.md has the whole story.
 */
#pragma once

#include "bpf/shared.h"

enum weir_park_state {
	WEIR_RUNNING,	/* the mark is free */
	WEIR_ASKED,	/* the thread has rung the bell */
	WEIR_TAKING,	/* its stop is on the way */
	WEIR_STOPPED,	/* whoever ptraces it has seen that stop */
	WEIR_PARKED,	/* the supervisor has it on its list */
	WEIR_KICKED,	/* and has told the catcher to let it go */
	WEIR_REPAIRING, /* it is finishing a call that weir has disturbed */
	WEIR_NO_STEP,	/* not a state: the event cannot happen in this one */
};

enum weir_park_event {
	WEIR_ASK,
	WEIR_WITHDRAW,
	WEIR_CLAIM,
	WEIR_STOP,
	WEIR_LIST,
	WEIR_KICK,
	WEIR_REPAIR,
	WEIR_RELEASE,
};

static inline __attribute__((always_inline)) enum weir_park_state
weir_park_step(enum weir_park_state state, enum weir_park_event event)
{
	switch (event) {
	case WEIR_ASK:
		return state == WEIR_RUNNING ? WEIR_ASKED : WEIR_NO_STEP;
	case WEIR_WITHDRAW:
		return state == WEIR_ASKED ? WEIR_RUNNING : WEIR_NO_STEP;
	case WEIR_CLAIM:
		return state == WEIR_ASKED ? WEIR_TAKING : WEIR_NO_STEP;
	case WEIR_STOP:
		return state == WEIR_TAKING || state == WEIR_REPAIRING ? WEIR_STOPPED
								       : WEIR_NO_STEP;
	case WEIR_LIST:
		return state == WEIR_STOPPED ? WEIR_PARKED : WEIR_NO_STEP;
	case WEIR_KICK:
		return state == WEIR_PARKED ? WEIR_KICKED : WEIR_NO_STEP;
	case WEIR_REPAIR:
		return state == WEIR_TAKING || state == WEIR_KICKED || state == WEIR_REPAIRING
			       ? WEIR_REPAIRING
			       : WEIR_NO_STEP;
	case WEIR_RELEASE:
		return state == WEIR_RUNNING ? WEIR_NO_STEP : WEIR_RUNNING;
	}
	return WEIR_NO_STEP;
}

enum weir_mark_flags {
	/* The stop may have cut into a call. */
	WEIR_MARK_DISTURBED = 1 << 0,
	/* It is about to get SIGTRAP for `trap_address`, which may have a copy of a probe. */
	WEIR_MARK_TRAPPED = 1 << 4,
	WEIR_MARK_AT_TRAP = 1 << 5,	/* it is stopped for that signal */
	WEIR_MARK_MENDED = 1 << 6,	/* the instruction is back, so the signal is dropped */
	WEIR_MARK_INTERRUPTED = 1 << 7, /* by its catcher, so it stops before it runs user code */

	/* The rest is for a held tree. The park's signal is in the thread's queue. */
	WEIR_MARK_QUEUED = 1 << 1,
	/* A real signal of the same number merged with it, and is in `merged`. */
	WEIR_MARK_MERGED = 1 << 2,
	/* It merged with a real one that was queued already. */
	WEIR_MARK_ABSORBED = 1 << 3,
};

struct weir_mark {
	__u32 word; /* the thread's id above its enum weir_park_state, or 0 */
	__u32 pid;
	__u32 reasons; /* a bit for each enum weir_park_reason */
	__u32 flags;
	__u64 time; /* of the thread's last record */
	/* The time of an EXIT that needs the collector, while no user code has run since; or 0. */
	__u64 held_call;
	__u64 stopped_at;
	__u64 trap_address;
	__u32 cpu; /* whose catchers may claim it */
	__u32 catcher;

	/* For a held tree. */
	__u32 signal;  /* that was sent to park it, or 0 */
	__u32 masking; /* the signals whose handlers would block that one; bit 0 is signal 1 */
	__u8 merged[WEIR_SIGINFO_SIZE];
};

/* A thread's last call that has failed with EINTR. */
struct weir_interruption {
	__u64 call_start; /* no earlier than it really was */
	__u32 tid;
	/* Set by a repair that interrupts the call, since its time is up. */
	__s16 is_timeout;
	__s16 timeout_result;
};

enum {
	WEIR_MAX_MARKS = 16 * 1024,
	WEIR_NO_MARK = WEIR_MAX_MARKS, /* on a bell, it only wakes the catcher */
	WEIR_MARK_PROBES = 32,
	WEIR_STATE_BITS = 8,
	/* Of the ring on which a thread rings, with the number of its mark. */
	WEIR_BELL_SIZE = 16 * 1024,
	WEIR_DOORBELL_SIZE = 256 * 1024,
};

/* The tables of stamps and interruptions are indexed by thread id, wrapped. */
struct weir_marks {
	__u32 renamed;	  /* an exec has changed the id in a mark, which then lies out of place */
	__u32 spare_bell; /* for a CPU that has no catcher */
	struct weir_stamp takes[WEIR_STAMP_SLOTS];  /* until when a catcher has ptraced it */
	struct weir_stamp wanted[WEIR_STAMP_SLOTS]; /* when the program wanted to ptrace it */
	struct weir_interruption interruptions[WEIR_STAMP_SLOTS];
	struct weir_mark slots[WEIR_MAX_MARKS];
};

static inline __u32 weir_mark_tid(const struct weir_mark *mark)
{
	return *(const volatile __u32 *)&mark->word >> WEIR_STATE_BITS;
}

/* As far as that thread is concerned. */
static inline enum weir_park_state weir_mark_state(const struct weir_mark *mark, __u32 tid)
{
	__u32 word = *(const volatile __u32 *)&mark->word;

	return word >> WEIR_STATE_BITS == tid ? word % (1 << WEIR_STATE_BITS) : WEIR_RUNNING;
}

/* Returns false if the mark is another thread's, or the event cannot happen in its state. */
static inline __attribute__((always_inline)) bool weir_mark_step(struct weir_mark *mark, __u32 tid,
								 enum weir_park_event event)
{
	/* Only a release can happen in more than one state that others may move on from. */
	for (int tries = event == WEIR_RELEASE ? WEIR_NO_STEP : 1; tries; tries--) {
		__u32 word = *(volatile __u32 *)&mark->word;
		enum weir_park_state next = weir_park_step(word % (1 << WEIR_STATE_BITS), event);

		if (next == WEIR_NO_STEP || (word && word >> WEIR_STATE_BITS != tid))
			return false;
		if (__sync_val_compare_and_swap(&mark->word, word,
						next ? tid << WEIR_STATE_BITS | next : 0) == word)
			return true;
	}
	return false;
}

/* Where a thread's mark can lie: it takes the first of WEIR_MARK_PROBES places that is free. */
static inline __u32 weir_mark_place(__u32 tid, __u32 probe)
{
	const __u32 golden_ratio = 0x9e3779b1;

	return (tid + probe * (tid * golden_ratio >> 16 | 1)) % WEIR_MAX_MARKS;
}

/* For user space. NULL if the thread is running. */
static inline struct weir_mark *weir_marks_find(struct weir_marks *marks, __u32 tid)
{
	__u32 probes = *(volatile __u32 *)&marks->renamed ? WEIR_MAX_MARKS : WEIR_MARK_PROBES;

	for (__u32 probe = 0; probe < probes; probe++) {
		struct weir_mark *mark = &marks->slots[weir_mark_place(tid, probe)];

		if (weir_mark_tid(mark) == tid)
			return mark;
	}
	return (struct weir_mark *)0;
}
