/* What the supervisor tells the reader, and what its parts have in common. */
#pragma once

#include <stdatomic.h>

#include "bpf/shared.h"
#include "capture/config.h"

enum weir_calls_from {
	WEIR_CALLS_FROM_NOWHERE,
	WEIR_CALLS_FROM_BPF,
	WEIR_CALLS_FROM_PTRACE,
};

struct weir_supervision {
	atomic_bool done;    /* it holds no thread any more, and queues no more records */
	atomic_bool gave_up; /* it has left, or could not hold, a thread that is still traced */
	_Atomic uint64_t parks;
	_Atomic uint64_t parked_time;
	/* The signals of a held tree. */
	_Atomic uint64_t signals;
	_Atomic uint64_t lost_signals;
	/* The ptrace back end's calls. */
	_Atomic uint64_t produced;
	_Atomic uint64_t filtered;
	_Atomic uint64_t gated;
	_Atomic uint64_t lost;
	pid_t first_target;
	size_t processes_found; /* at the start, in a scope or with running children */
	/* Valid once it is done. */
	bool time_is_up;
	bool command_ended;
	int command_status;
};

/* The parts of a capture that the supervisor works with. It owns none of them. */
struct weir_parts {
	const struct weir_capture_config *config;
	enum weir_calls_from calls;
	enum weir_way way;
	struct weir_kernel *kernel; /* or NULL */
	struct weir_queue *queue;
	struct weir_supervision *shown;
};
