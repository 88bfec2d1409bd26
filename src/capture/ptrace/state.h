/* What the supervisor's files share. Only its own thread touches this, except for the atomics. */
#pragma once

#include <signal.h>
#include <sys/ptrace.h>

#include "base/map.h"
#include "capture/parking/ration.h"
#include "capture/process/collector.h"
#include "capture/ptrace/guardian.h"
#include "capture/ptrace/supervisor.h"

enum tracee_hold {
	NOT_HELD,
	HELD_PARKED,	/* until the reader has passed `waits_for` */
	HELD_UNCLAIMED, /* a new thread, until its parent reports the fork */
	HELD_YIELDING,	/* until the threads that it wants to ptrace have been detached */
	HELD_DELAYED,	/* by -e inject, until the time `waits_for` */
};

/* A thread that the supervisor ptraces. */
struct tracee {
	pid_t tid;
	pid_t pid;
	enum tracee_hold hold;
	uint64_t held_since;
	uint64_t waits_for;
	bool announced;	 /* the stream has its THREAD record */
	bool hidden;	 /* weir's own code in the command's process, before the execve */
	bool has_execed; /* or else it is the command, before its first exec */
	bool leaving;	 /* is detached at its next stop */
	bool owes_park;	 /* its signal has filled the queue, and it has been asked for one more stop
			  */
	bool exempt;	 /* reads weir's output, so it is never parked */

	/* Real signals, as siginfo_t: kept back for a park, and sent again after one. */
	struct weir_buffer held_signals;
	struct weir_buffer resent_signals;

	/* For the ptrace back end. */
	char comm[WEIR_COMM_SIZE];
	uint64_t comm_time;
	bool may_have_renamed;
	uint64_t last_time;
	struct weir_buffer enter; /* of the call in progress, if that is recorded */
	struct tampering *tampering;
	int delayed_signal;
};

struct weir_supervisor {
	const struct weir_capture_config *config;
	enum weir_calls_from calls;
	struct weir_kernel *kernel;
	struct weir_queue *queue;
	struct weir_supervision shown;
	struct weir_guardian guardian;

	pthread_t thread;
	pid_t tid;
	atomic_bool stop_wanted;
	_Atomic uint64_t drained_until;
	_Atomic uint64_t kick_wanted_at; /* the lowest `waits_for` of a parked thread */

	struct weir_map tracees;
	struct weir_buffer held;  /* the ids of threads that may be held */
	struct weir_buffer swept; /* the ids of the threads of a sweep */
	uint64_t review_due_at;	  /* when the held threads need a look, whatever the reader does */
	bool review_wanted;	  /* after the next stop */
	struct weir_ration ration;
	bool detaching;
	uint64_t suspended_at; /* when --max-park ran out, until the reader has caught up */
	uint64_t readers_checked_at;
	uint64_t attached_at;
	uint64_t vanish_check_at; /* or 0 */
	/* The thread that is being attached, or 0, and its process. */
	atomic_int seizing_tid;
	atomic_int seizing_pid;

	struct weir_buffer spared; /* pid_t: children that have ended, for the program to reap */
	uint64_t ends_checked_at;

	pid_t command;	  /* until it has ended */
	int exec_failure; /* a pipe, on which the command's process reports the errno */
	bool sigchld_was_ignored;
	bool children_vanish; /* the kernel reaps those that are not ptraced, with no report */

	struct weir_collector collector;
	struct weir_buffer record;
};

/* tracee.c: the table of threads, and resuming one. */
struct tracee *weir_tracee_add(struct weir_supervisor *supervisor, pid_t tid, pid_t pid);
/* The same for a thread whose process is not known. `relative` is a guess, or NULL. */
struct tracee *weir_tracee_discover(struct weir_supervisor *supervisor, pid_t tid,
				    const struct tracee *relative);
void weir_tracee_remove(struct weir_supervisor *supervisor, pid_t tid);
/* The same for a thread that has gone, with what the kernel half has under its id. */
void weir_tracee_forget(struct weir_supervisor *supervisor, const struct tracee *tracee);
void weir_tracee_destroy(void *value);
bool weir_tracee_is_ours(pid_t tid);
int weir_tracee_seize(const struct weir_supervisor *supervisor, pid_t tid);
/* Queues the THREAD record. `parent` is NULL for a target. */
void weir_tracee_announce(struct weir_supervisor *supervisor, struct tracee *tracee,
			  const struct tracee *parent);
/* Takes the stop out of wait's sight, and leaves the thread in it. */
void weir_tracee_hold(struct weir_supervisor *supervisor, struct tracee *tracee,
		      enum tracee_hold hold);
/* Frees a thread that is leaving. */
void weir_tracee_resume(struct weir_supervisor *supervisor, struct tracee *tracee, int signal);
void weir_tracee_consume_stop(pid_t tid);

static inline struct tracee *weir_tracee_find(const struct weir_supervisor *supervisor, pid_t tid)
{
	return weir_map_get(&supervisor->tracees, tid);
}

static inline struct weir_record weir_tracee_header(const struct tracee *tracee,
						    enum weir_record_type type)
{
	return (struct weir_record){
		.type = type,
		.cpu = WEIR_CPU_UNKNOWN,
		.pid = tracee->pid,
		.tid = tracee->tid,
	};
}

/* host.c. `mask` is the signal mask of the thread that has created the supervisor. */
void weir_host_prepare(struct weir_supervisor *supervisor, const sigset_t *mask);
/* Call it only after the command has been forked. */
void weir_host_raise_descriptor_limit(const struct weir_supervisor *supervisor);
/* Without spare descriptors, names and threads would be missed with no word about it. */
struct weir_error *weir_host_check_descriptors(void);

/* spawn.c and attach.c. `mask` is the signal mask that the command gets. */
struct weir_error *weir_spawn(struct weir_supervisor *supervisor, char *const *words,
			      const sigset_t *mask);
void weir_spawn_note_end(struct weir_supervisor *supervisor, int status);
struct weir_error *weir_attach(struct weir_supervisor *supervisor,
			       const struct weir_target *target);
/* Takes a process that is about to call execve, and hides it until then. */
struct weir_error *weir_attach_before_exec(struct weir_supervisor *supervisor, pid_t pid);
/* Brings a thread into scope that was created while its parent was being attached. */
void weir_attach_straggler(struct weir_supervisor *supervisor, pid_t pid, pid_t tid);

/* stop.c: each leaves the thread running or held. */
void weir_handle_stop(struct weir_supervisor *supervisor, struct tracee *tracee, int status);
void weir_handle_end(struct weir_supervisor *supervisor, const siginfo_t *report);

/* wait.c */
/* As waitid for a thread, or with 0 any, but leaves the report in place. `flags`: 0 or WNOHANG. */
bool weir_wait_peek(struct weir_supervisor *supervisor, pid_t tid, siginfo_t *report, int flags);
/* For a thread that has ended. A child that weir has not started stays for its parent to reap. */
void weir_wait_reap(struct weir_supervisor *supervisor, pid_t tid, bool is_command);

/* vanish.c */
/* Call it when an exec may have taken a thread away. A review then looks, a little later. */
void weir_vanish_suspect(struct weir_supervisor *supervisor);
void weir_vanish_review(struct weir_supervisor *supervisor);
/* Looks now at the process that is being attached, or with 0 at all. Returns whether any had gone.
 */
bool weir_vanish_forget(struct weir_supervisor *supervisor, pid_t attaching);
/*
 * PTRACE_SEIZE waits for an exec, and that waits until the threads that were seized before are
 * reaped. Another thread of weir has to do that.
 */
void weir_vanish_let_exec_pass(pid_t pid);

/* signal.c */
void weir_handle_signal(struct weir_supervisor *supervisor, struct tracee *tracee, int signal);
/* For a stop that is no signal and no job control: a new thread, an interruption, a SIGCONT. */
void weir_handle_trap(struct weir_supervisor *supervisor, struct tracee *tracee);
/* Resumes a thread from its park, with the real signals that were kept back. */
void weir_resume_with_held_signals(struct weir_supervisor *supervisor, struct tracee *tracee);
bool weir_park_is_in_flight(const struct weir_supervisor *supervisor, pid_t tid);

/* park.c */
/* Whether the records that the supervisor has made itself fill their share of the buffer. */
bool weir_park_queue_is_full(const struct weir_supervisor *supervisor);
bool weir_park_is_allowed(const struct weir_supervisor *supervisor, const struct tracee *tracee);
/* Holds a stopped thread until its records up to `time` have been read. */
void weir_park(struct weir_supervisor *supervisor, struct tracee *tracee, uint64_t time);
/* Lets every held thread go whose time has come, and sets the alarm for the next. */
void weir_review_held(struct weir_supervisor *supervisor);

/* yield.c */
/* Starts to make way for a program that uses ptrace itself. Returns whether there is cause to. */
bool weir_yield(struct weir_supervisor *supervisor, struct tracee *tracee);
bool weir_yield_is_pending(const struct weir_supervisor *supervisor);

/* output_reader.c */
bool weir_reads_output(pid_t pid, int output_fd);

/* snapshot.c */
/* If stacks are wanted, adds that of a stopped thread to the record that is being built. */
void weir_add_snapshot(struct weir_supervisor *supervisor, const struct tracee *tracee,
		       struct weir_buffer *record);

/* inject.c, for a thread whose call is in `enter`. */
struct injection {
	uint64_t delay;
	int signal;
};
struct injection weir_inject_enter(struct weir_supervisor *supervisor, struct tracee *tracee);
struct injection weir_inject_exit(struct tracee *tracee, struct weir_exit *exit);
void weir_inject_resume(struct weir_supervisor *supervisor, struct tracee *tracee,
			struct injection injection);

/* syscall.c */
void weir_handle_syscall(struct weir_supervisor *supervisor, struct tracee *tracee);
