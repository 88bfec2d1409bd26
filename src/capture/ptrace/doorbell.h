/*
 * The doorbell and alarm clock of a supervisor that holds a tree. That thread sleeps in waitid,
 * which only a child can end without a signal handler. So the doorbell is a small process that
 * stops.
 */
#pragma once

#include <signal.h>
#include <stdatomic.h>
#include <sys/types.h>

#include "base/error.h"

struct weir_doorbell {
	pid_t pid;
	atomic_int ready_pid; /* the same, while it may be rung */
	atomic_int ringers;
	_Atomic uint64_t *alarm; /* shared with the process */
};

/*
 * Only the supervisor's thread calls these, and waits for the process. Each entry in the BPF ring
 * `ring_fd`, which may be -1, rings too.
 */
struct weir_error *weir_doorbell_start(struct weir_doorbell *doorbell, int ring_fd);
void weir_doorbell_end(struct weir_doorbell *doorbell);
/* Call it when waitid has reported the process. Returns false if that was its death. */
bool weir_doorbell_answer(struct weir_doorbell *doorbell, const siginfo_t *report);
/* Makes waitid return at that time, or earlier. */
void weir_doorbell_set_alarm(struct weir_doorbell *doorbell, uint64_t time);

/* Makes waitid return. Any thread may call it, and it is async-signal-safe. */
void weir_doorbell_ring(struct weir_doorbell *doorbell);
