/* The table of traced threads, and resuming one. */
#include <bpf/bpf.h>
#include <errno.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "capture/process/proc.h"
#include "capture/ptrace/state.h"
#include "record/builder.h"

struct tracee *weir_tracee_add(struct weir_supervisor *supervisor, pid_t tid, pid_t pid)
{
	struct tracee *tracee = weir_map_obtain(&supervisor->tracees, tid, sizeof(*tracee));

	if (tracee) {
		tracee->tid = tid;
		tracee->pid = pid;
		tracee->has_execed = true;
		/* The kernel half announces the threads that it knows. */
		tracee->announced = supervisor->kernel;
	}
	return tracee;
}

static bool is_thread_of(pid_t pid, pid_t tid)
{
	return !tgkill(pid, tid, 0) || errno != ESRCH;
}

/* This does without /proc, which may be that of another pid namespace. */
static pid_t find_process(const struct weir_supervisor *supervisor, pid_t tid,
			  const struct tracee *relative)
{
	if (is_thread_of(tid, tid))
		return tid;
	if (relative && is_thread_of(relative->pid, tid))
		return relative->pid;
	pid_t tried = 0;

	weir_map_for_each(slot, &supervisor->tracees) {
		const struct tracee *other = slot->value;

		if (other->pid != tried && is_thread_of(other->pid, tid))
			return other->pid;
		tried = other->pid;
	}
	return tid;
}

struct tracee *weir_tracee_discover(struct weir_supervisor *supervisor, pid_t tid,
				    const struct tracee *relative)
{
	pid_t pid = find_process(supervisor, tid, relative);

	weir_attach_straggler(supervisor, pid, tid);
	return weir_tracee_add(supervisor, tid, pid);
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

void weir_tracee_remove(struct weir_supervisor *supervisor, pid_t tid)
{
	weir_tracee_destroy(weir_map_remove(&supervisor->tracees, tid));
}

void weir_tracee_forget(struct weir_supervisor *supervisor, const struct tracee *tracee)
{
	pid_t tid = tracee->tid;

	if (supervisor->kernel) {
		weir_kernel_drop_mark(supervisor->kernel, tid);
		if (tracee->exempt && tid == tracee->pid)
			bpf_map_delete_elem(supervisor->kernel->exempt_fd, &tid);
	}
	weir_tracee_remove(supervisor, tid);
}

bool weir_tracee_is_ours(pid_t tid)
{
	siginfo_t report;

	return !waitid(P_PID, tid, &report, WEXITED | WNOHANG | WNOWAIT | __WALL | __WNOTHREAD);
}

int weir_tracee_seize(const struct weir_supervisor *supervisor, pid_t tid)
{
	long options = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEEXEC;

	if (supervisor->config->follow)
		options |= PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE;
	int failure = ptrace(PTRACE_SEIZE, tid, NULL, options) ? errno : 0;

	/*
	 * Syscall stops can only be asked for at a stop, also of a thread that was ours under
	 * another id. The other back end disturbs nothing.
	 */
	if (supervisor->calls == WEIR_CALLS_FROM_PTRACE)
		ptrace(PTRACE_INTERRUPT, tid, NULL, NULL);
	return failure;
}

void weir_tracee_announce(struct weir_supervisor *supervisor, struct tracee *tracee,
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
	weir_builder_start(&supervisor->record, &start.header, sizeof(start));
	weir_builder_add(&supervisor->record, WEIR_PIECE_COMM, 0, tracee->comm, WEIR_COMM_SIZE);
	weir_queue_push(supervisor->queue, weir_builder_record(&supervisor->record));
}

void weir_tracee_consume_stop(pid_t tid)
{
	siginfo_t report;

	waitid(P_PID, tid, &report, WSTOPPED | WNOHANG | __WALL | __WNOTHREAD);
}

void weir_tracee_hold(struct weir_supervisor *supervisor, struct tracee *tracee,
		      enum tracee_hold hold)
{
	weir_tracee_consume_stop(tracee->tid);
	tracee->hold = hold;
	tracee->held_since = weir_now();
	/* A park that joins others changes no deadline, since the oldest sets them all. */
	if (hold != HELD_PARKED || tracee->exempt || supervisor->suspended_at ||
	    supervisor->kick_wanted_at == UINT64_MAX)
		supervisor->review_wanted = true;
	weir_buffer_append(&supervisor->held, &tracee->tid, sizeof(tracee->tid));
	if (supervisor->held.failed) {
		supervisor->held.failed = false;
		supervisor->shown.released_at = tracee->held_since;
		weir_resume_with_held_signals(supervisor, tracee);
	}
}

void weir_tracee_resume(struct weir_supervisor *supervisor, struct tracee *tracee, int signal)
{
	enum __ptrace_request request =
		supervisor->calls == WEIR_CALLS_FROM_PTRACE ? PTRACE_SYSCALL : PTRACE_CONT;

	tracee->hold = NOT_HELD;
	if (!tracee->leaving || weir_park_is_in_flight(supervisor, tracee->tid))
		ptrace(request, tracee->tid, NULL, (long)signal);
	else if (!ptrace(PTRACE_DETACH, tracee->tid, NULL, (long)signal))
		weir_tracee_remove(supervisor, tracee->tid);
}
