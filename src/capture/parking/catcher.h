/*
 * A catcher: a real-time thread that sleeps on one CPU, and seizes the threads that ring there. It
 * never waits for one of them to stop, and does nothing that takes long.
 */
#pragma once

#include "capture/parking/bell.h"
#include "capture/parking/desk.h"
#include "capture/parking/repair.h"

struct weir_catcher {
	struct weir_desk *desk;
	struct weir_marks *marks;
	struct weir_repair *repairs; /* one for each mark */
	uint32_t number;
	int cpu;
	struct weir_bell bell;
	int waiting_fd; /* an epoll of the bell, which wakes one of the catchers that share it */
	int news_fd;	/* a byte on it wakes the supervisor */
	struct weir_mark_set timed; /* the marks whose repairs have a deadline */
	uint64_t next_deadline;	    /* or 0 */
};

/* Gives the calling thread a catcher's priority. Sets errno on failure. */
bool weir_catcher_raise_priority(void);
bool weir_catcher_pin(int cpu);
/* WEIR_ORDER_SIGNAL must be blocked, and have a handler. */
_Noreturn void weir_catcher_serve(struct weir_catcher *catcher);
