/* The threads that wait for the reader: when each may go, and what bounds that wait. */
#pragma once

#include "capture/parking/ration.h"
#include "capture/supervision.h"

#define WEIR_NEVER UINT64_MAX

struct weir_waiter {
	pid_t tid;
	pid_t pid;
	uint32_t reasons; /* a bit for each enum weir_park_reason */
	bool is_exempt;
	uint64_t since;
	uint64_t last_time; /* of its records */
};

/* Whoever keeps the threads stopped. */
struct weir_holder {
	/* It may have been killed. */
	bool (*is_parked)(struct weir_holder *holder, const struct weir_waiter *waiter);
	void (*kick)(struct weir_holder *holder, const struct weir_waiter *waiter);
	/* The process is never to be parked again. May be NULL. */
	void (*exempt)(struct weir_holder *holder, pid_t pid);
};

/* Only the supervisor's thread touches it, except through weir_waitlist_note_drained. */
struct weir_waitlist {
	const struct weir_parts *parts;
	struct weir_holder *holder;
	/* Places the probes that threads have asked for so far. */
	void (*arm)(struct weir_waitlist *waitlist);
	struct weir_buffer waiters;
	_Atomic uint64_t drained_until;
	_Atomic uint64_t kick_wanted_at; /* the lowest `last_time` that is waited for */
	uint64_t review_due_at;		 /* whatever the reader does */
	struct weir_ration ration;
	uint64_t suspended_at; /* when --max-park ran out, until the reader has caught up */
	uint64_t readers_checked_at;
	bool is_closing; /* nobody waits any more */
};

void weir_waitlist_init(struct weir_waitlist *waitlist, const struct weir_parts *parts);
void weir_waitlist_release(struct weir_waitlist *waitlist);
/* For a thread that is stopped. The holder's `kick` may be called at once. */
void weir_waitlist_add(struct weir_waitlist *waitlist, const struct weir_waiter *waiter);
/* Kicks every thread whose time has come. Returns when to call it again, or WEIR_NEVER. */
uint64_t weir_waitlist_review(struct weir_waitlist *waitlist);
/* For the reader, which has read every record older than `time`. Returns whether a review is due.
 */
bool weir_waitlist_note_drained(struct weir_waitlist *waitlist, uint64_t time);
