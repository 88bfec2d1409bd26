/*
 * The guardian: a small process in a session of its own. If weir is killed, it continues the
 * threads that weir has parked with SIGSTOP. It is also the supervisor's doorbell and alarm clock:
 * the supervisor sleeps in waitid, which only a child can end without a signal handler.
 */
#pragma once

#include <signal.h>
#include <stdatomic.h>
#include <sys/types.h>

#include "base/error.h"

struct weir_guardian {
	pid_t pid;
	atomic_int doorbell; /* the pid, while it may be rung */
	atomic_int ringers;
	_Atomic uint64_t *alarm; /* shared with the process */
};

/* Only the supervisor's thread calls these, and waits for the process. `parks_fd` may be -1. */
struct weir_error *weir_guardian_start(struct weir_guardian *guardian, int parks_fd);
void weir_guardian_end(struct weir_guardian *guardian);
/* Call it when waitid has reported the guardian. Returns false if that was its death. */
bool weir_guardian_answer(struct weir_guardian *guardian, const siginfo_t *report);
/* Makes waitid return at that time, or earlier. */
void weir_guardian_set_alarm(struct weir_guardian *guardian, uint64_t time);

/* Makes waitid return. Any thread may call it, and it is async-signal-safe. */
void weir_guardian_ring(struct weir_guardian *guardian);
