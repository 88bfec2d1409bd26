/* What the files of this folder share. Only the supervisor's thread touches it, but for the
 * atomics. */
#pragma once

#include <signal.h>
#include <sys/ptrace.h>

#include "base/map.h"
#include "capture/loading/kernel.h"
#include "capture/parking/bell.h"
#include "capture/parking/repair.h"
#include "capture/process/collector.h"
#include "capture/ptrace/doorbell.h"
#include "capture/ptrace/ptracer.h"
#include "capture/stream/queue.h"

enum tracee_hold {
	NOT_HELD,
	HELD_PARKED,	/* until its kick */
	HELD_UNCLAIMED, /* a new thread, until its parent reports the fork */
	HELD_YIELDING,	/* until the threads that it wants to ptrace have been detached */
	HELD_DELAYED,	/* by -e inject, until `delay_end` */
};

/* A thread that the supervisor ptraces. */
struct tracee {
	pid_t tid;
	pid_t pid;
	enum tracee_hold hold;
	uint64_t held_since;
	uint64_t delay_end;
	bool is_listed;		   /* in `held` */
	bool announced;		   /* the stream has its THREAD record */
	bool hidden;		   /* weir's own code in the command's process, before the execve */
	bool has_execed;	   /* or else it is the command, before its first exec */
	bool leaving;		   /* is detached at its next stop */
	bool owes_park;		   /* its signal has filled the queue, and it will stop once more */
	bool exempt;		   /* reads weir's output, so it is never parked */
	struct weir_killer killer; /* in a leader, without BPF */
	pid_t killer_key;	   /* its pid as the process knows it */
	bool was_stopped;	   /* by job control, which ends a call as it would without weir */
	/* It blocks the signals that park, and so stops at this many more calls. */
	unsigned steps_left;
	struct weir_repair repair;
	uint64_t ended_cpu_time; /* in a leader: what the ends of the other threads have reported */
	uint64_t leader_cpu_time; /* of the leaders that its execs have replaced */
	uint64_t signalled_at;	  /* in a leader: when a thread of the process last took a signal */

	/* Real signals, as siginfo_t: kept back for a park, and sent again after one. */
	struct weir_buffer held_signals;
	struct weir_buffer resent_signals;

	/* For the ptrace back end. */
	char comm[WEIR_COMM_SIZE];
	uint64_t comm_time;
	bool may_have_renamed;
	uint64_t last_time;
	struct weir_return call; /* the last one, recorded or not */
	uint64_t call_start;
	uint64_t earlier_call_start; /* a signal can wake a call before the stop at its enter */
	bool is_in_call;	     /* between the stops at its enter and at its exit */
	bool is_forged;		     /* its result is injected */
	struct weir_buffer enter;    /* of the call in progress, if that is recorded */
	struct tampering *tampering;
	int delayed_signal;
};

struct weir_ptracer {
	struct weir_holder holder;
	const struct weir_parts *parts;
	/* Copied from the parts. */
	const struct weir_capture_config *config;
	enum weir_calls_from calls;
	struct weir_kernel *kernel;
	struct weir_queue *queue;
	struct weir_supervision *shown;

	struct weir_waitlist *waitlist;
	struct weir_marks *marks; /* or NULL */
	struct weir_bell bell;	  /* on which threads ask for a stop without a signal */
	struct weir_doorbell doorbell;
	pid_t tid;
	atomic_bool stop_wanted;
	struct weir_service service;

	struct weir_map tracees;
	struct weir_buffer
		held; /* the ids of threads with a deadline: that of a hold or a repair */
	struct weir_buffer swept; /* the ids of the threads of a sweep */
	uint64_t review_due_at;	  /* of those deadlines */
	bool review_wanted;	  /* after the next stop */
	bool detaching;
	bool is_filtered; /* by capture/ptrace/call_filter.h */
	uint64_t attached_at;
	uint64_t vanish_check_at; /* or 0 */
	/* The thread that is being attached, or 0, and its process. */
	atomic_int seizing_tid;
	atomic_int seizing_pid;

	struct weir_buffer spared; /* pid_t: children that have ended, for the program to reap */
	uint64_t ends_checked_at;

	pid_t command;	      /* until it has ended */
	bool children_vanish; /* the kernel reaps those that are not ptraced, with no report */

	struct weir_collector collector;
	struct weir_buffer record;
};

/* tracee.c: the table of threads, and resuming one. */
struct tracee *weir_tracee_add(struct weir_ptracer *ptracer, pid_t tid, pid_t pid);
/* The same for a thread whose process is not known. `relative` is a guess, or NULL. */
struct tracee *weir_tracee_discover(struct weir_ptracer *ptracer, pid_t tid,
				    const struct tracee *relative);
void weir_tracee_remove(struct weir_ptracer *ptracer, pid_t tid);
void weir_tracee_destroy(void *value);
bool weir_tracee_is_ours(pid_t tid);
int weir_tracee_seize(const struct weir_ptracer *ptracer, pid_t tid);
/* Queues the THREAD record. `parent` is NULL for a target. */
void weir_tracee_announce(struct weir_ptracer *ptracer, struct tracee *tracee,
			  const struct tracee *parent);
/* Takes the stop out of wait's sight, and leaves the thread in it. */
void weir_tracee_hold(struct weir_ptracer *ptracer, struct tracee *tracee, enum tracee_hold hold);
/* Frees a thread that is leaving. */
void weir_tracee_resume(struct weir_ptracer *ptracer, struct tracee *tracee, int signal);
/* At a call's enter, which is always followed by a stop at its exit. */
void weir_tracee_resume_in_call(struct weir_ptracer *ptracer, struct tracee *tracee, int signal);
void weir_tracee_consume_stop(pid_t tid);

static inline struct tracee *weir_tracee_find(const struct weir_ptracer *ptracer, pid_t tid)
{
	return weir_map_get(&ptracer->tracees, tid);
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

/* seize.c: brings a thread into scope that was created while its parent was being attached. */
void weir_add_straggler(struct weir_ptracer *ptracer, pid_t pid, pid_t tid);

/* stop.c: each leaves the thread running or held. */
void weir_handle_stop(struct weir_ptracer *ptracer, struct tracee *tracee, int status);
/* The call that the thread has just made may have been cut short by weir. */
void weir_suspect_call(struct weir_ptracer *ptracer, struct tracee *tracee);
void weir_handle_end(struct weir_ptracer *ptracer, const siginfo_t *report);

/* wait.c */
/* As waitid for a thread, or with 0 any, but leaves the report in place. `flags`: 0 or WNOHANG. */
bool weir_wait_peek(struct weir_ptracer *ptracer, pid_t tid, siginfo_t *report, int flags);
/* For a thread that has ended. A child that weir has not started stays for its parent to reap. */
void weir_wait_reap(struct weir_ptracer *ptracer, pid_t tid, bool is_command);

/* vanish.c */
/* Call it when an exec may have taken a thread away. A review then looks, a little later. */
void weir_vanish_suspect(struct weir_ptracer *ptracer);
void weir_vanish_review(struct weir_ptracer *ptracer);
/* Looks now at the process that is being attached, or with 0 at all. Returns whether any had gone.
 */
bool weir_vanish_forget(struct weir_ptracer *ptracer, pid_t attaching);
/*
 * PTRACE_SEIZE waits for an exec, and that waits until the threads that were seized before are
 * reaped. Another thread of weir has to do that.
 */
void weir_vanish_let_exec_pass(pid_t pid);

/* signal.c */
void weir_handle_signal(struct weir_ptracer *ptracer, struct tracee *tracee, int signal);
/* A park can be long. In the kernel's queue, the signals outlive a weir that is killed in it. */
void weir_requeue_held_signals(struct tracee *tracee);
/* Resumes a thread from its park, with the real signals that were kept back. */
void weir_resume_with_held_signals(struct weir_ptracer *ptracer, struct tracee *tracee);

/* park.c */
enum park_stop {
	AT_PARK_SIGNAL,
	AT_TRAP,
	AT_CALL_EXIT,
};

extern const struct weir_holder weir_park_holder;
/* Whether the records that the supervisor has made itself fill their share of the buffer. */
bool weir_park_queue_is_full(const struct weir_ptracer *ptracer);
bool weir_park_is_allowed(const struct weir_ptracer *ptracer, const struct tracee *tracee);
/* Holds a stopped thread until its records up to `time` have been read. */
void weir_park(struct weir_ptracer *ptracer, struct tracee *tracee, enum weir_park_reason reason,
	       uint64_t time);
/* The mark of a thread that has asked for a stop, and has not got it yet; or NULL. */
struct weir_mark *weir_park_find_request(const struct weir_ptracer *ptracer, pid_t tid);
/* Returns whether this stop serves as the one that the thread has asked for, and has dealt with it.
 */
bool weir_park_serve(struct weir_ptracer *ptracer, struct tracee *tracee, enum park_stop stop);
/* At a thread's first stop or an exec, and at each exit that it steps to: sets `steps_left`. */
void weir_park_note_start(const struct weir_ptracer *ptracer, struct tracee *tracee);
void weir_park_note_step(const struct weir_ptracer *ptracer, struct tracee *tracee);
/* Interrupts the threads that have rung. */
void weir_park_answer_bell(struct weir_ptracer *ptracer);

/* hold.c */
/* Has the next review look at the thread's hold, or at the deadline of its repair. */
bool weir_watch_deadline(struct weir_ptracer *ptracer, struct tracee *tracee);
/* Lets every held thread go whose time has come, and sets the alarm for the next. */
void weir_review_held(struct weir_ptracer *ptracer);

/* yield.c */
/* Starts to make way for a program that uses ptrace itself. Returns whether there is cause to. */
bool weir_yield(struct weir_ptracer *ptracer, struct tracee *tracee);
bool weir_yield_is_pending(const struct weir_ptracer *ptracer);

/* snapshot.c */
/* If stacks are wanted, adds that of a stopped thread to the record that is being built. */
void weir_add_snapshot(struct weir_ptracer *ptracer, const struct tracee *tracee,
		       struct weir_buffer *record);

/* inject.c, for a thread whose call is in `enter`. */
struct injection {
	uint64_t delay;
	int signal;
};
struct injection weir_inject_enter(struct weir_ptracer *ptracer, struct tracee *tracee);
struct injection weir_inject_exit(struct weir_ptracer *ptracer, struct tracee *tracee,
				  struct weir_exit *exit);
void weir_inject_resume(struct weir_ptracer *ptracer, struct tracee *tracee,
			struct injection injection);

/* syscall.c */
void weir_handle_syscall(struct weir_ptracer *ptracer, struct tracee *tracee);
