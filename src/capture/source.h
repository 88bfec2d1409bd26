/*
 * How capture drives the events other than syscalls. Their programs write to the rings of the
 * kernel half, and whatever else they have to say goes through the queue.
 */
#pragma once

#include <sys/types.h>

#include "base/buffer.h"
#include "base/error.h"
#include "record/record.h"

struct weir_kernel;
struct weir_queue;

struct weir_event_source {
	/* The kernel half has its maps, and there is no target yet. Starts to load the programs. */
	struct weir_error *(*load)(struct weir_event_source *source, struct weir_kernel *kernel,
				   struct weir_queue *queue);
	/* The kernel half is attached, so its programs run first. Queues the EVENT records. */
	struct weir_error *(*attach)(struct weir_event_source *source);
	/* Before the kernel half is detached; also after a failure. */
	void (*detach)(struct weir_event_source *source);
	/* In the supervisor's thread, once for each target. A command waits before its execve. */
	struct weir_error *(*open)(struct weir_event_source *source, pid_t target, bool is_command);
	/* With a scope, once before that: opens what serves all of it. */
	struct weir_error *(*open_scope)(struct weir_event_source *source);
	/* In the supervisor's thread, while a thread is stopped at a fork, an exec or a park. */
	void (*stopped)(struct weir_event_source *source);
	/* There too, for a thread that has run into a breakpoint: whether that was a copy of a
	 * probe, and is gone. */
	bool (*mends_trap)(struct weir_event_source *source, pid_t tid, uint64_t address);
	/* Before each round of the merge: queues LOST records. */
	void (*poll)(struct weir_event_source *source);
	/* Switches the events off, before the last round. It may be called again, or after a
	 * failure. */
	void (*close)(struct weir_event_source *source);
	/* Adds a LEDGER_ROW piece for each event. With `lossless` unset, no thread could wait. */
	void (*account)(struct weir_event_source *source, struct weir_buffer *ledger,
			bool lossless);
	/* For the ptrace back end: whether a selected call's gates are open. NULL without gates. */
	bool (*admits_call)(struct weir_event_source *source, pid_t pid, pid_t tid,
			    struct weir_call_id call);
	/* Whether one of its programs has ever had to leave an occurrence alone. */
	bool (*has_starved)(struct weir_event_source *source);
	/* How often the kernel has not run one of its programs. */
	uint64_t (*count_skips)(struct weir_event_source *source);
	/* Syscalls have rules, so the source brings the syscall programs itself. */
	bool needs_syscalls;
	/* The rules can hide a call, and do not only add its stack. */
	bool judges_syscalls;
	/* It has an event that is lossless, if the thread can be parked. */
	bool can_wait;
	/* It places or removes breakpoints while the program runs, which has to wait for that. */
	bool arms;
	/* It has probes that each process needs for itself, unless it inherits them. */
	bool probes_processes;
};
