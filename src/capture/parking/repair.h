/*
 * Repairs a call that weir has disturbed: by a stop of its own, or by an ignored signal that the
 * kernel has queued only since a thread was ptraced. A call that has failed with EINTR is repeated
 * for the time that is left, and a transfer that was cut is finished.
 *
 * Whoever ptraces the thread calls these, while it is stopped. They allocate nothing and take no
 * lock, so a catcher can.
 */
#pragma once

#include "bpf/mark.h"
#include "capture/parking/cut.h"

enum weir_repair_phase {
	WEIR_REPAIR_IDLE,
	WEIR_REPAIR_DUE,     /* the registers hold the result so far */
	WEIR_REPAIR_REWOUND, /* the thread is on its way back into the call */
	WEIR_REPAIR_IN_CALL,
};

/* All zeros while there is nothing to repair. */
struct weir_repair {
	enum weir_repair_phase phase;
	struct weir_cut cut;
	uint64_t deadline; /* or 0 */
	bool has_expired;  /* weir has interrupted this try, since the time is up */
	/* Where the probes have noted the interruption, and are told of the timeout; or NULL. */
	struct weir_interruption *noted;
};

/*
 * At a signal's stop or at a trap. `call_start` is when the call began, or 0: the probes then say,
 * through `marks`, which may be NULL.
 */
void weir_repair_suspect(struct weir_repair *repair, pid_t tid, struct weir_marks *marks,
			 uint64_t call_start);
/* At every stop but a call's enter. Returns whether the time is up, and the result says so now. */
bool weir_repair_settle(struct weir_repair *repair, pid_t tid, bool at_exit);
void weir_repair_note_enter(struct weir_repair *repair);
/* Before a signal is passed on. One that the program takes note of has the call end as it is. */
void weir_repair_note_signal(struct weir_repair *repair, pid_t tid, int signal);
/* Before the thread is resumed. Returns whether that has to be with PTRACE_SYSCALL. */
bool weir_repair_go_on(struct weir_repair *repair, pid_t tid);
/* In its place, for a thread that is to be detached. Does what can be done without a tracer. */
void weir_repair_leave(struct weir_repair *repair, pid_t tid);

/* When weir_repair_expire is due, or 0. */
static inline uint64_t weir_repair_deadline(const struct weir_repair *repair)
{
	return repair->phase == WEIR_REPAIR_IN_CALL ? repair->deadline : 0;
}

/* Interrupts the call, whose time is up. The thread need not be stopped. */
void weir_repair_expire(struct weir_repair *repair, pid_t tid);
