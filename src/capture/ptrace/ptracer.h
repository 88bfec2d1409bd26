/*
 * Holds a whole tree with ptrace: for the ptrace back end, and with BPF where there are no
 * catchers. Except where it says otherwise, only the supervisor's thread may call these.
 */
#pragma once

#include "capture/parking/waitlist.h"

struct weir_ptracer;

/* Any thread may call these two. The supervisor's must have ended before the second. */
struct weir_error *weir_ptracer_create(const struct weir_parts *parts,
				       struct weir_waitlist *waitlist,
				       struct weir_ptracer **created);
void weir_ptracer_destroy(struct weir_ptracer *ptracer);

/* With `children_vanish`, the kernel reaps the children that are not ptraced, with no report. */
struct weir_error *weir_ptracer_start(struct weir_ptracer *ptracer, bool children_vanish);
/* Takes a running thread, or with `whole` all of its process. */
struct weir_error *weir_ptracer_seize(struct weir_ptracer *ptracer, pid_t tid, pid_t pid,
				      bool whole);
/* Takes a process that is about to call execve, and hides it until then. */
struct weir_error *weir_ptracer_seize_before_exec(struct weir_ptracer *ptracer, pid_t pid);
/* Queues a THREAD record for each thread that the kernel half does not announce. */
void weir_ptracer_announce(struct weir_ptracer *ptracer, bool running);
void weir_ptracer_note_attached(struct weir_ptracer *ptracer);
/* Returns whether it holds the thread. One that was about to be let go stays. */
bool weir_ptracer_keep(const struct weir_ptracer *ptracer, pid_t tid);
/* Lets go of a thread that has left the scope. */
void weir_ptracer_leave(struct weir_ptracer *ptracer, pid_t tid);

struct weir_service {
	pid_t command;	  /* a child to wait for, or 0 */
	uint64_t ends_at; /* or WEIR_NEVER */
	/* For a cgroup: takes an enum weir_news. It is served while it is empty, until the command
	 * ends. */
	void (*take_news)(void *context, uint32_t news);
	void *context;
};

/* Returns when all threads and the command have ended, or when asked to. */
void weir_ptracer_serve(struct weir_ptracer *ptracer, const struct weir_service *service);
/* Whether any thread is still held. */
bool weir_ptracer_has_threads(const struct weir_ptracer *ptracer);
/*
 * Takes back the parks, once no thread can ask for one. The kernel detaches the threads when the
 * supervisor's ends, which unlike PTRACE_DETACH does not need them stopped, and so interrupts no
 * call.
 */
void weir_ptracer_let_go(struct weir_ptracer *ptracer);

/* Any thread may call these, and they are async-signal-safe. */
/* Before the command is seized: it will have the filter of call_filter.h. */
void weir_ptracer_expect_filter(struct weir_ptracer *ptracer);
void weir_ptracer_wake(struct weir_ptracer *ptracer);
void weir_ptracer_stop(struct weir_ptracer *ptracer);
