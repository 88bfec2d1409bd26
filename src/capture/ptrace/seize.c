/* Taking hold of threads that exist already. */
#include <errno.h>
#include <semaphore.h>

#include "base/clock.h"
#include "base/thread.h"
#include "capture/loading/seeding.h"
#include "capture/process/proc.h"
#include "capture/process/refusal.h"
#include "capture/ptrace/state.h"

/* A fork that began before its thread was in scope is over well within this time. */
#define STRAGGLER_TIME WEIR_SECOND
/* One that takes longer is taken to wait for an exec. */
#define LONGEST_SEIZE (50 * WEIR_MILLISECOND)

static int take_thread(struct weir_ptracer *ptracer, pid_t tid, pid_t pid)
{
	ptracer->seizing_pid = pid;
	ptracer->seizing_tid = tid;
	int failure = weir_tracee_seize(ptracer, tid);

	/* An exec may have replaced the leader during the wait. */
	if (failure == EPERM && tid == pid)
		failure = weir_tracee_seize(ptracer, tid);
	ptracer->seizing_tid = 0;
	/* A thread that was created by one of ours has come with it. */
	if (failure &&
	    !(failure == EPERM && weir_proc_number(tid, "status", "TracerPid") == ptracer->tid))
		return failure;
	return weir_tracee_add(ptracer, tid, pid) ? 0 : ENOMEM;
}

/* Goes over the threads until no new one turns up. */
static struct weir_error *take_process(struct weir_ptracer *ptracer, pid_t id, pid_t pid)
{
	bool found = false;

	for (bool changed = true; changed;) {
		size_t known = ptracer->tracees.count;

		weir_proc_for_each_id(tid, WEIR_PROC_PATH(pid, "task")) {
			int failure =
				weir_tracee_find(ptracer, tid) ? 0 : take_thread(ptracer, tid, pid);

			found |= !failure;
			if (failure && !weir_refusal_is_end(tid, failure))
				return weir_refusal_explain(tid, failure);
		}
		changed = known != ptracer->tracees.count;
		/* After an exec the leader is another thread. */
		if (weir_vanish_forget(ptracer, pid)) {
			weir_tracee_remove(ptracer, pid);
			changed = true;
		}
	}
	return found ? NULL : weir_refusal_explain(id, ESRCH);
}

struct watch {
	struct weir_ptracer *ptracer;
	sem_t finished;
};

/* Ends a deadlock between a seize and an exec; see weir_vanish_let_exec_pass. */
static void *watch_seizing(void *argument)
{
	struct watch *watch = argument;

	for (pid_t before = 0;;) {
		const struct timespec limit = weir_timespec(weir_now() + LONGEST_SEIZE);

		if (!sem_clockwait(&watch->finished, CLOCK_MONOTONIC, &limit))
			return NULL;
		pid_t seizing = watch->ptracer->seizing_tid;

		if (seizing && seizing == before)
			weir_vanish_let_exec_pass(watch->ptracer->seizing_pid);
		before = seizing;
	}
}

static struct weir_error *take(struct weir_ptracer *ptracer, pid_t tid, pid_t pid, bool whole)
{
	if (whole)
		return take_process(ptracer, tid, pid);
	int failure = take_thread(ptracer, tid, pid);

	return failure ? weir_refusal_explain(tid, failure) : NULL;
}

struct weir_error *weir_ptracer_seize(struct weir_ptracer *ptracer, pid_t tid, pid_t pid,
				      bool whole)
{
	struct watch watch = { ptracer };
	pthread_t watcher;

	sem_init(&watch.finished, 0, 0);
	int failure = weir_thread_start(&watcher, watch_seizing, &watch);

	if (failure)
		return weir_error_from_errno(failure, "cannot start a thread");
	struct weir_error *error = take(ptracer, tid, pid, whole);

	sem_post(&watch.finished);
	pthread_join(watcher, NULL);
	return error;
}

struct weir_error *weir_ptracer_seize_before_exec(struct weir_ptracer *ptracer, pid_t pid)
{
	WEIR_TRY(take(ptracer, pid, pid, false));
	struct tracee *tracee = weir_tracee_find(ptracer, pid);

	tracee->hidden = true;
	tracee->has_execed = false;
	return NULL;
}

void weir_ptracer_announce(struct weir_ptracer *ptracer, bool running)
{
	weir_map_for_each(slot, &ptracer->tracees) {
		struct tracee *tracee = slot->value;

		if (tracee->announced)
			continue;
		tracee->announced = true;
		weir_proc_comm(tracee->tid, tracee->comm);
		weir_seeding_announce(ptracer->parts,
				      weir_tracee_header(tracee, WEIR_RECORD_THREAD), tracee->comm,
				      running);
	}
}

void weir_ptracer_note_attached(struct weir_ptracer *ptracer)
{
	ptracer->attached_at = weir_now();
	weir_vanish_suspect(ptracer);
}

void weir_add_straggler(struct weir_ptracer *ptracer, pid_t pid, pid_t tid)
{
	bool found = false;

	if (ptracer->kernel && ptracer->attached_at &&
	    weir_now() - ptracer->attached_at < STRAGGLER_TIME)
		weir_error_destroy(weir_seeding_add(ptracer->parts, pid, tid, 0, &found));
	if (found && tid == pid)
		ptracer->kernel->control->early_children++;
}
