/* The table of traced threads, and resuming one. */
#include <errno.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "capture/process/proc.h"
#include "capture/ptrace/state.h"
#include "record/builder.h"

struct tracee *weir_tracee_add(struct weir_ptracer *ptracer, pid_t tid, pid_t pid)
{
	struct tracee *tracee = weir_map_obtain(&ptracer->tracees, tid, sizeof(*tracee));

	if (tracee) {
		tracee->tid = tid;
		tracee->pid = pid;
		tracee->has_execed = true;
		/* The kernel half announces the threads that it knows. */
		tracee->announced = ptracer->kernel;
	}
	return tracee;
}

static bool is_thread_of(pid_t pid, pid_t tid)
{
	return !tgkill(pid, tid, 0) || errno != ESRCH;
}

/* This does without /proc, which may be that of another pid namespace. */
static pid_t find_process(const struct weir_ptracer *ptracer, pid_t tid,
			  const struct tracee *relative)
{
	if (is_thread_of(tid, tid))
		return tid;
	if (relative && is_thread_of(relative->pid, tid))
		return relative->pid;
	pid_t tried = 0;

	weir_map_for_each(slot, &ptracer->tracees) {
		const struct tracee *other = slot->value;

		if (other->pid != tried && is_thread_of(other->pid, tid))
			return other->pid;
		tried = other->pid;
	}
	return tid;
}

struct tracee *weir_tracee_discover(struct weir_ptracer *ptracer, pid_t tid,
				    const struct tracee *relative)
{
	pid_t pid = find_process(ptracer, tid, relative);

	weir_add_straggler(ptracer, pid, tid);
	struct tracee *tracee = weir_tracee_add(ptracer, tid, pid);

	if (tracee)
		weir_park_note_start(ptracer, tracee);
	return tracee;
}

void weir_tracee_destroy(void *value)
{
	struct tracee *tracee = value;

	if (!tracee)
		return;
	weir_buffer_release(&tracee->held_signals);
	weir_buffer_release(&tracee->resent_signals);
	weir_buffer_release(&tracee->enter);
	free(tracee->tampering);
	free(tracee);
}

void weir_tracee_remove(struct weir_ptracer *ptracer, pid_t tid)
{
	weir_tracee_destroy(weir_map_remove(&ptracer->tracees, tid));
}

bool weir_tracee_is_ours(pid_t tid)
{
	siginfo_t report;

	return !waitid(P_PID, tid, &report, WEXITED | WNOHANG | WNOWAIT | __WALL | __WNOTHREAD);
}

int weir_tracee_seize(const struct weir_ptracer *ptracer, pid_t tid)
{
	long options = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEEXEC;

	if (ptracer->config->follow)
		options |= PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE;
	if (ptracer->is_filtered)
		options |= PTRACE_O_TRACESECCOMP;
	if (ptracer->is_filtered || ptracer->config->kills_on_exit)
		options |= PTRACE_O_EXITKILL;
	int failure = ptrace(PTRACE_SEIZE, tid, NULL, options) ? errno : 0;

	/*
	 * Syscall stops can only be asked for at a stop, also of a thread that was ours under
	 * another id. The other back end disturbs nothing.
	 */
	if (ptracer->calls == WEIR_CALLS_FROM_PTRACE)
		ptrace(PTRACE_INTERRUPT, tid, NULL, NULL);
	return failure;
}

void weir_tracee_announce(struct weir_ptracer *ptracer, struct tracee *tracee,
			  const struct tracee *parent)
{
	struct weir_thread_start start = { weir_tracee_header(tracee, WEIR_RECORD_THREAD) };

	if (tracee->announced)
		return;
	tracee->announced = true;
	if (parent) {
		start.parent_pid = parent->pid;
		start.parent_tid = parent->tid;
		memcpy(tracee->comm, parent->comm, sizeof(tracee->comm));
	} else {
		weir_proc_comm(tracee->tid, tracee->comm);
	}
	weir_builder_start(&ptracer->record, &start.header, sizeof(start));
	weir_builder_add(&ptracer->record, WEIR_PIECE_COMM, 0, tracee->comm, WEIR_COMM_SIZE);
	weir_queue_push(ptracer->queue, weir_builder_record(&ptracer->record));
}

void weir_tracee_consume_stop(pid_t tid)
{
	siginfo_t report;

	waitid(P_PID, tid, &report, WSTOPPED | WNOHANG | __WALL | __WNOTHREAD);
}

void weir_tracee_hold(struct weir_ptracer *ptracer, struct tracee *tracee, enum tracee_hold hold)
{
	weir_tracee_consume_stop(tracee->tid);
	tracee->hold = hold;
	tracee->held_since = weir_now();
	if (hold != HELD_PARKED && !weir_watch_deadline(ptracer, tracee))
		weir_resume_with_held_signals(ptracer, tracee);
}

static void detach(struct weir_ptracer *ptracer, struct tracee *tracee, struct weir_mark *request,
		   int signal)
{
	if (request)
		weir_mark_step(request, tracee->tid, WEIR_RELEASE);
	if (!ptrace(PTRACE_DETACH, tracee->tid, NULL, (long)signal))
		weir_tracee_remove(ptracer, tracee->tid);
}

void weir_tracee_resume(struct weir_ptracer *ptracer, struct tracee *tracee, int signal)
{
	struct weir_mark *request = weir_park_find_request(ptracer, tracee->tid);

	tracee->hold = NOT_HELD;
	if (tracee->leaving || ptracer->detaching)
		weir_repair_leave(&tracee->repair, tracee->tid);
	bool steps = weir_repair_go_on(&tracee->repair, tracee->tid) || tracee->steps_left ||
		     (ptracer->calls == WEIR_CALLS_FROM_PTRACE &&
		      (!ptracer->is_filtered || tracee->is_in_call));

	/* A park's signal must not be left behind. */
	if (tracee->leaving && !tracee->repair.phase && !(request && request->signal)) {
		detach(ptracer, tracee, request, signal);
		return;
	}
	/* Any stop uses up an interruption that was asked for. */
	if (request && !request->signal && !ptracer->detaching) {
		weir_mark_step(request, tracee->tid, WEIR_CLAIM);
		ptrace(PTRACE_INTERRUPT, tracee->tid, NULL, NULL);
	}
	ptrace(steps ? PTRACE_SYSCALL : PTRACE_CONT, tracee->tid, NULL, (long)signal);
}

void weir_tracee_resume_in_call(struct weir_ptracer *ptracer, struct tracee *tracee, int signal)
{
	if (tracee->leaving && !tracee->repair.phase) {
		weir_tracee_resume(ptracer, tracee, signal);
		return;
	}
	tracee->hold = NOT_HELD;
	ptrace(PTRACE_SYSCALL, tracee->tid, NULL, (long)signal);
}
