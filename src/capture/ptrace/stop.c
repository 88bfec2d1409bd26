/* What to do at each kind of ptrace stop, and when a thread has ended. */
#include <sys/wait.h>

#include "base/clock.h"
#include "capture/process/command.h"
#include "capture/process/proc.h"
#include "capture/ptrace/state.h"
#include "record/builder.h"

enum {
	SYSCALL_STOP = SIGTRAP | 0x80,
	EVENT_SHIFT = 8,
};

static pid_t event_message(const struct tracee *tracee)
{
	unsigned long message = 0;

	ptrace(PTRACE_GETEVENTMSG, tracee->tid, NULL, &message);
	return (pid_t)message;
}

static void handle_fork(struct weir_ptracer *ptracer, struct tracee *parent)
{
	struct weir_event_source *source = ptracer->config->source;
	pid_t tid = event_message(parent);
	struct tracee *child = weir_tracee_find(ptracer, tid);

	if (source)
		source->stopped(source);
	/* The child may have stopped, run and ended already. */
	if (!child && tid && weir_tracee_is_ours(tid))
		child = weir_tracee_discover(ptracer, tid, parent);
	if (child) {
		child->leaving |= parent->leaving && child->pid == parent->pid;
		child->exempt = parent->exempt && child->pid == parent->pid;
		weir_tracee_announce(ptracer, child, parent);
	}
	weir_tracee_resume(ptracer, parent, 0);
	if (child && child->hold == HELD_UNCLAIMED)
		weir_tracee_resume(ptracer, child, 0);
}

/* The leader is gone without an end, but the clock of the process still has its time. */
static void pass_on_cpu_time(const struct tracee *leader, struct tracee *caller)
{
	uint64_t known = leader->ended_cpu_time + weir_proc_cpu_time(leader->tid);
	clockid_t clock;
	uint64_t total = clock_getcpuclockid(leader->tid, &clock) ? 0 : weir_clock_read(clock);

	caller->ended_cpu_time = leader->ended_cpu_time;
	caller->leader_cpu_time = total > known ? total - known : 0;
}

/* A thread that is not the leader takes the leader's id, and the leader ends without a report. */
static struct tracee *take_over_leader(struct weir_ptracer *ptracer, struct tracee *leader,
				       pid_t old_tid)
{
	struct tracee *caller = weir_tracee_find(ptracer, old_tid);

	if (!caller || caller == leader)
		return leader;
	if (ptracer->config->cpu_times)
		pass_on_cpu_time(leader, caller);
	struct tracee gone = *leader;

	*leader = *caller;
	leader->tid = gone.tid;
	leader->is_listed = gone.is_listed;
	*caller = gone;
	weir_tracee_remove(ptracer, old_tid);
	return leader;
}

static void handle_exec(struct weir_ptracer *ptracer, struct tracee *tracee)
{
	const struct weir_capture_config *config = ptracer->config;

	/* Until this stop has been waited for, ptrace refuses a thread whose id has changed. */
	weir_tracee_consume_stop(tracee->tid);
	struct weir_exec exec = { weir_tracee_header(tracee, WEIR_RECORD_EXEC),
				  event_message(tracee) };

	tracee = take_over_leader(ptracer, tracee, (pid_t)exec.old_tid);
	tracee->hidden = false;
	weir_park_note_start(ptracer, tracee);
	if (!ptracer->kernel) {
		weir_proc_comm(tracee->tid, tracee->comm);
		weir_builder_start(&ptracer->record, &exec.header, sizeof(exec));
		weir_builder_add(&ptracer->record, WEIR_PIECE_COMM, 0, tracee->comm,
				 WEIR_COMM_SIZE);
		weir_queue_push(ptracer->queue, weir_builder_record(&ptracer->record));
	}
	/* The new program may be about to overwrite one that has just run. */
	if (config->journal)
		weir_journal_catch_up(config->journal);
	if (config->detach_on_exec && tracee->has_execed) {
		struct weir_record detach = weir_tracee_header(tracee, WEIR_RECORD_DETACH);

		if (!ptracer->kernel)
			weir_queue_push_body(ptracer->queue, &detach, sizeof(detach));
		tracee->leaving = true;
	} else if (config->source) {
		config->source->stopped(config->source);
	}
	tracee->has_execed = true;
	weir_tracee_resume(ptracer, tracee, 0);
}

void weir_suspect_call(struct weir_ptracer *ptracer, struct tracee *tracee)
{
	/* Under a filter the last call that has stopped may not be this one. */
	bool is_known = !ptracer->is_filtered || tracee->is_in_call;

	if (!tracee->is_forged)
		weir_repair_suspect(&tracee->repair, tracee->tid, ptracer->marks,
				    is_known ? tracee->call_start : 0);
}

/* A new thread, an interruption of ours, or a SIGCONT. */
static void handle_trap(struct weir_ptracer *ptracer, struct tracee *tracee)
{
	bool owes_park = tracee->owes_park;

	tracee->owes_park = false;
	if (weir_park_serve(ptracer, tracee, AT_TRAP))
		return;
	if (!tracee->was_stopped && !owes_park)
		weir_suspect_call(ptracer, tracee);
	if (owes_park && !tracee->held_signals.size && !tracee->leaving)
		weir_park(ptracer, tracee, WEIR_PARK_FULL, weir_now());
	else
		weir_tracee_resume(ptracer, tracee, 0);
}

/* A job-control stop; or with SIGTRAP a new thread, an interruption of ours, or a SIGCONT. */
static void handle_event_stop(struct weir_ptracer *ptracer, struct tracee *tracee, int signal)
{
	struct weir_stop stop = { weir_tracee_header(tracee, WEIR_RECORD_STOP), signal };

	if (signal == SIGTRAP && !tracee->announced) {
		weir_tracee_hold(ptracer, tracee, HELD_UNCLAIMED);
	} else if (signal == SIGTRAP) {
		handle_trap(ptracer, tracee);
	} else if (tracee->leaving) {
		weir_tracee_resume(ptracer, tracee, 0);
	} else {
		tracee->was_stopped = true;
		weir_repair_note_signal(&tracee->repair, tracee->tid, SIGSTOP);
		weir_queue_push_body(ptracer->queue, &stop.header, sizeof(stop));
		ptrace(PTRACE_LISTEN, tracee->tid, NULL, NULL);
	}
}

void weir_handle_stop(struct weir_ptracer *ptracer, struct tracee *tracee, int status)
{
	int signal = status & ((1 << EVENT_SHIFT) - 1);

	if (status != SYSCALL_STOP && status >> EVENT_SHIFT != PTRACE_EVENT_SECCOMP)
		weir_repair_settle(&tracee->repair, tracee->tid, false);
	switch (status >> EVENT_SHIFT) {
	case 0:
		if (signal == SYSCALL_STOP)
			weir_handle_syscall(ptracer, tracee);
		else
			weir_handle_signal(ptracer, tracee, signal);
		break;
	case PTRACE_EVENT_FORK:
	case PTRACE_EVENT_VFORK:
	case PTRACE_EVENT_CLONE:
		handle_fork(ptracer, tracee);
		break;
	case PTRACE_EVENT_SECCOMP:
		weir_handle_syscall(ptracer, tracee);
		break;
	case PTRACE_EVENT_EXEC:
		handle_exec(ptracer, tracee);
		break;
	case PTRACE_EVENT_STOP:
		handle_event_stop(ptracer, tracee, signal);
		break;
	default:
		weir_tracee_resume(ptracer, tracee, 0);
	}
}

/* Without BPF only the senders of signals that have had a stop are known, and so not of SIGKILL. */
static void add_killer(struct weir_ptracer *ptracer, const struct tracee *tracee, int status)
{
	const struct tracee *leader = weir_tracee_find(ptracer, tracee->pid) ?: tracee;
	const struct weir_killer killer =
		ptracer->kernel ? ptracer->kernel->control->killers[tracee->pid % WEIR_STAMP_SLOTS]
				: leader->killer;

	if (weir_killer_explains(&killer, tracee->pid, status))
		weir_builder_add(&ptracer->record, WEIR_PIECE_KILLER, 0, &killer.sender,
				 sizeof(killer.sender));
}

/* The record goes in first: the real parent's wait returns only once the thread is reaped. */
void weir_handle_end(struct weir_ptracer *ptracer, const siginfo_t *report)
{
	pid_t tid = report->si_pid;
	struct tracee *tracee = weir_tracee_find(ptracer, tid);
	bool is_command = tid == ptracer->command;

	if (is_command) {
		ptracer->command = 0;
		ptracer->shown->command_status = weir_wait_status(report);
		ptracer->shown->command_ended = true;
	} else if (!tracee && ptracer->config->follow) {
		/* Without -f it is a child that CLONE_PARENT has made weir's own. */
		tracee = weir_tracee_discover(ptracer, tid, NULL);
	}
	if (tracee) {
		struct weir_thread_end end = {
			weir_tracee_header(tracee, WEIR_RECORD_THREAD_END),
			.cpu_time = ptracer->config->cpu_times
					    ? weir_proc_cpu_time(tid) + tracee->leader_cpu_time
					    : 0,
			.status = weir_wait_status(report),
		};
		struct tracee *leader = weir_tracee_find(ptracer, tracee->pid);

		if (leader)
			leader->ended_cpu_time += end.cpu_time;
		weir_builder_start(&ptracer->record, &end.header, sizeof(end));
		add_killer(ptracer, tracee, end.status);
		weir_queue_push(ptracer->queue, weir_builder_record(&ptracer->record));
		weir_tracee_remove(ptracer, tid);
		weir_vanish_suspect(ptracer);
	}
	weir_wait_reap(ptracer, tid, is_command);
}
