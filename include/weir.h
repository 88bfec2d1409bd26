/*
 * libweir: syscalls, function calls, watchpoints, samples and tracepoints of Linux programs, on one
 * timeline. Create a tracer, give it options, events and gates, give it one target, and read.
 *
 * Failure: a function that fails returns a negative errno, and weir_tracer_error says why. The
 * tracer can then still be used or destroyed. Besides what the system reports, any call can give
 * -EINVAL for a bad argument, -EBADFD for a call in the wrong order, and -ENOMEM.
 *
 * Ownership: the caller owns the tracer. The library keeps no pointer that it is given. Events and
 * gates are small numbers, which count from 0 in each tracer.
 *
 * Threads: any thread may use a tracer, but one at a time. A function that says "any thread" is
 * exempt, and is async-signal-safe too. Nothing may overlap weir_tracer_destroy. Tracers are
 * independent of each other. A forked child must not use its parent's tracers.
 */
#ifndef WEIR_H
#define WEIR_H

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#ifdef __cplusplus
extern "C" {
#endif

struct weir_tracer;

/* --- The tracer --- */

/* Returns NULL only when memory has run out. */
struct weir_tracer *weir_tracer_create(void);

/*
 * Detaches from the target, and never kills it. Records that were not read are discarded. Does
 * nothing for NULL.
 */
void weir_tracer_destroy(struct weir_tracer *tracer);

/*
 * One line on the last failure, or "" if there was none. For NULL it says that memory ran out. The
 * tracer owns the text, until the next failure.
 */
const char *weir_tracer_error(const struct weir_tracer *tracer);

/*
 * Sets an option, such as "buffer" to "64M", before there is a target. libweir(3) lists them. Fails
 * with -ENOENT for an unknown name.
 */
int weir_tracer_set(struct weir_tracer *tracer, const char *name, const char *value);

/* --- Events --- */

/*
 * Adds an event before there is a target, and returns its number. It is spelled as for the command:
 * "syscall:%net", "cpu-clock", "call:malloc if arg0 > 1M". A list or pattern gets one number. The
 * names of functions and variables, and the condition, are checked when there is a target. A tracer
 * with no event traces all syscalls.
 */
int weir_tracer_add_event(struct weir_tracer *tracer, const char *event);

/*
 * Has `signal` sent to the thread at each true hit of the event, with no ptrace; 0 sends none. Call
 * it before there is a target. The target must handle the signal, or have a debugger that does.
 */
int weir_tracer_notify(struct weir_tracer *tracer, int event, int signal);

/*
 * Lets the event have `hits` true hits from now on, after which it is off: 0 switches it off, and
 * UINT64_MAX on for good. Each event of a list or pattern has its own count. Once there is a
 * target, this works only for an event that was also armed before.
 */
int weir_tracer_arm(struct weir_tracer *tracer, int event, uint64_t hits);

/*
 * Returns the event that last sent `signal` to `thread` (0: the calling thread), or -ENOENT. An
 * event's signal has the si_code SI_KERNEL; ask only about those. A breakpoint instruction has that
 * code too, so each SIGTRAP is answered for only once. A signal can come before weir_tracer_attach
 * has returned, when this still fails; an event that is armed only afterwards avoids that. Any
 * thread.
 */
int weir_tracer_sender(struct weir_tracer *tracer, pid_t thread, int signal);

/* --- Gates --- */

/*
 * A gate is a counter, and what it guards is recorded only while the counter is above 0. Each
 * thread has its own counter, or with this flag each process. The next four functions work before
 * there is a target, and the first three return the gate's number. A tracer can have 8 gates, or 7
 * if it traces its own process.
 */
#define WEIR_GATE_PER_PROCESS 1U

/* A gate that one event raises and another lowers. With `to` NULL, it stays open. */
int weir_tracer_add_gate(struct weir_tracer *tracer, const char *from, const char *to,
			 unsigned int flags);

/* A gate that is raised for as long as a call of `function` lasts, however that ends. */
int weir_tracer_add_function_gate(struct weir_tracer *tracer, const char *function,
				  unsigned int flags);

/*
 * A gate that the caller moves with weir_tracer_raise and weir_tracer_lower. Without flags, it is
 * for a tracer of the caller's own process. With WEIR_GATE_PER_PROCESS it is one counter for the
 * whole target, whatever that is.
 */
int weir_tracer_add_manual_gate(struct weir_tracer *tracer, unsigned int flags);

/* Has the gate guard this event. A gate for which this is never called guards all events. */
int weir_tracer_guard(struct weir_tracer *tracer, int gate, int event);

/*
 * These move a manual gate by one, once there is a target. Lowering a gate that is at 0 does
 * nothing, and a thread must lower its gates before it ends. They make no syscall, except that a
 * thread's first call may look for room that an ended thread has left. With thousands of threads at
 * once there may be none, and they fail with -ENOSPC. Any thread.
 */
int weir_tracer_raise(struct weir_tracer *tracer, int gate);
int weir_tracer_lower(struct weir_tracer *tracer, int gate);

/* --- The target --- */

/*
 * Starts a command, which is a list of words up to a NULL, and returns its pid. The first word is
 * looked up in PATH; -ENOENT if it is not found. The command inherits what it would from fork and
 * exec in the calling thread. The tracer reaps it, and its "exit" record has the status. A command
 * that outlives the trace is the caller's to reap.
 */
pid_t weir_tracer_spawn(struct weir_tracer *tracer, char *const command[]);

/*
 * Traces a running process, or with 0 the caller's own. With the option "follow" set to "no", it
 * traces only the thread of that id, or with 0 the calling thread. Fails with -ESRCH if the target
 * has gone, and with -EPERM if ptrace or BPF is not permitted. A process cannot hold its own
 * threads back, so when it traces itself "overflow" is "drop". A child of the caller stays the
 * caller's to reap, once its "exit" record has come or the trace has ended.
 */
int weir_tracer_attach(struct weir_tracer *tracer, pid_t target);

/*
 * Traces what the option "cgroup", "unit", "container" or "all" has named, until weir_tracer_stop
 * or the end of "duration". With one of those set, weir_tracer_spawn traces it for as long as a
 * command runs. Fails with -ENOENT if there is no such thing.
 */
int weir_tracer_start(struct weir_tracer *tracer);

/*
 * Reads a recording, which is not trusted, in place of a live target. The tracer must have no
 * events or gates. Damage is skipped, and reported in "notice" records. Reading from a pipe waits
 * for its writer, whatever the timeout.
 */
int weir_tracer_open(struct weir_tracer *tracer, const char *path);

/*
 * Ends the trace, and lets the target run on. The records that remain, and the ledger, can still be
 * read; a recording ends at once. Without a target yet, it ends the trace as soon as that starts.
 * Never fails or waits. Any thread.
 */
void weir_tracer_stop(struct weir_tracer *tracer);

/* --- Reading --- */

/*
 * Moves to the next record, and returns 1; or 0 when there are no more. Waits for up to `timeout`
 * milliseconds, with -1 for ever, and then fails with -EAGAIN. Signals do not end the wait. While
 * nobody reads, the buffer fills, and then the target waits too or its events are counted as lost.
 * After any other failure of reading, the trace is over.
 */
int weir_tracer_next(struct weir_tracer *tracer, int timeout);

/*
 * A descriptor that is readable whenever weir_tracer_next has a record or has reached the end, and
 * at times when it has neither. It suits poll, select and level-triggered epoll; with edge
 * triggering, read until -EAGAIN. It works from before there is a target. The tracer owns it.
 */
int weir_tracer_fd(struct weir_tracer *tracer);

/*
 * The "type" of the record, such as "syscall", "sample" or "ledger"; or "" without a record. Later
 * versions may add types. The tracer owns the text, until weir_tracer_next. Never fails.
 */
const char *weir_tracer_type(const struct weir_tracer *tracer);

/*
 * Gets a field of the record by its JSON key: "ret", "args.fd", "stack.0.line". False and true are
 * 0 and 1. A string that spells a number, such as an address, is converted, and from 2^63 on wraps
 * around. Fails with -ENOENT if the record has no such key, and with -EINVAL if it is no integer.
 */
int weir_tracer_get_integer(struct weir_tracer *tracer, const char *key, int64_t *value);

/*
 * Copies a field, and a NUL, and returns its length. A string comes as the very bytes that were
 * traced, which may hold NULs and control characters; any other value as JSON. Fails with -ENOENT
 * if the record has no such key, and with -ERANGE if `size` is too small; the buffer then holds "".
 * With `buffer` NULL, it only returns the length.
 */
ssize_t weir_tracer_get_string(struct weir_tracer *tracer, const char *key, char *buffer,
			       size_t size);

enum weir_form {
	/* As the command prints it, without a pid: whole lines, and for some types none. */
	WEIR_FORM_TEXT = 0,
	/* One line of JSON Lines. */
	WEIR_FORM_JSON = 1
};

/*
 * Copies the whole record, with its last newline and a NUL, and returns its length. What was traced
 * is escaped. `buffer` and `size` are as for weir_tracer_get_string.
 */
ssize_t weir_tracer_format(struct weir_tracer *tracer, enum weir_form form, char *buffer,
			   size_t size);

/*
 * Gets a count of the ledger, from the "ledger" record on: "produced", which is the sum of
 * "delivered", "filtered", "gated" and "lost"; or "truncated" or "condition_faults". `event` is a
 * name as records have it, or NULL for all events together. All syscalls count as "syscall". A
 * run that has seen signals counts them as "signal", which NULL leaves out. Fails with -ENOENT for
 * an unknown event or key.
 */
int weir_tracer_count(struct weir_tracer *tracer, const char *event, const char *key,
		      uint64_t *count);

#ifdef __cplusplus
}
#endif

#endif
