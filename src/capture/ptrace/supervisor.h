/*
 * The supervisor: a thread that starts or attaches the target, is its ptrace parent, and parks and
 * kicks its threads. It never waits for the reader, so a stalled output delays no fork or signal.
 */
#pragma once

#include "capture/loading/kernel.h"
#include "capture/stream/queue.h"

struct weir_supervisor;

enum weir_calls_from {
	WEIR_CALLS_FROM_NOWHERE,
	WEIR_CALLS_FROM_BPF,
	WEIR_CALLS_FROM_PTRACE,
};

/* What the supervisor tells the reader. */
struct weir_supervision {
	atomic_bool done;    /* it holds no thread any more, and queues no more records */
	atomic_bool gave_up; /* it has left, or could not hold, a thread that is still traced */
	_Atomic uint64_t released_at; /* when it last let threads go before the reader was ready */
	_Atomic uint64_t parks;
	_Atomic uint64_t parked_time;
	atomic_uint lost_signals; /* records of signals that found no room */
	/* The ptrace back end's calls. */
	_Atomic uint64_t produced;
	_Atomic uint64_t filtered;
	_Atomic uint64_t gated;
	_Atomic uint64_t lost;
	pid_t first_target;
	/* Valid once it is done. */
	bool command_ended;
	int command_status;
};

/*
 * Returns once the target is being traced. The arguments must outlive the supervisor, except for
 * `target`. `kernel` may be NULL.
 */
struct weir_error *weir_supervisor_create(const struct weir_capture_config *config,
					  enum weir_calls_from calls, struct weir_kernel *kernel,
					  struct weir_queue *queue,
					  const struct weir_target *target,
					  struct weir_supervisor **created);
/* Detaches first, if that has not happened. */
void weir_supervisor_destroy(struct weir_supervisor *supervisor);

const struct weir_supervision *weir_supervisor_state(const struct weir_supervisor *supervisor);
/* Every record older than `time` has been read, so threads that wait for those may go on. */
void weir_supervisor_note_drained(struct weir_supervisor *supervisor, uint64_t time);
/* Asks it to detach from every thread. Async-signal-safe. */
void weir_supervisor_stop(struct weir_supervisor *supervisor);
