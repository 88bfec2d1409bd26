/* What to do at each kind of ptrace stop, and when a thread has ended. */
#include <sys/wait.h>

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

static void handle_fork(struct weir_supervisor *supervisor, struct tracee *parent)
{
	struct weir_event_source *source = supervisor->config->source;
	pid_t tid = event_message(parent);
	struct tracee *child = weir_tracee_find(supervisor, tid);

	if (source)
		source->stopped(source);
	/* The child may have stopped, run and ended already. */
	if (!child && tid && weir_tracee_is_ours(tid))
		child = weir_tracee_discover(supervisor, tid, parent);
	if (child) {
		child->leaving |= parent->leaving && child->pid == parent->pid;
		child->exempt = parent->exempt && child->pid == parent->pid;
		weir_tracee_announce(supervisor, child, parent);
	}
	weir_tracee_resume(supervisor, parent, 0);
	if (child && child->hold == HELD_UNCLAIMED)
		weir_tracee_resume(supervisor, child, 0);
}

/* A thread that is not the leader takes the leader's id, and the leader ends without a report. */
static struct tracee *take_over_leader(struct weir_supervisor *supervisor, struct tracee *leader,
				       pid_t old_tid)
{
	struct tracee *caller = weir_tracee_find(supervisor, old_tid);

	if (!caller || caller == leader)
		return leader;
	struct tracee gone = *leader;

	*leader = *caller;
	leader->tid = gone.tid;
	*caller = gone;
	weir_tracee_remove(supervisor, old_tid);
	return leader;
}

static void handle_exec(struct weir_supervisor *supervisor, struct tracee *tracee)
{
	const struct weir_capture_config *config = supervisor->config;

	/* Until this stop has been waited for, ptrace refuses a thread whose id has changed. */
	weir_tracee_consume_stop(tracee->tid);
	struct weir_exec exec = { weir_tracee_header(tracee, WEIR_RECORD_EXEC),
				  event_message(tracee) };

	tracee = take_over_leader(supervisor, tracee, (pid_t)exec.old_tid);
	tracee->hidden = false;
	if (!supervisor->kernel) {
		weir_proc_comm(tracee->tid, tracee->comm);
		weir_builder_start(&supervisor->record, &exec.header, sizeof(exec));
		weir_builder_add(&supervisor->record, WEIR_PIECE_COMM, 0, tracee->comm,
				 WEIR_COMM_SIZE);
		weir_queue_push(supervisor->queue, weir_builder_record(&supervisor->record));
	}
	/* The new program may be about to overwrite one that has just run. */
	if (config->journal)
		weir_journal_catch_up(config->journal);
	if (config->detach_on_exec && tracee->has_execed) {
		struct weir_record detach = weir_tracee_header(tracee, WEIR_RECORD_DETACH);

		if (!supervisor->kernel)
			weir_queue_push_body(supervisor->queue, &detach, sizeof(detach));
		tracee->leaving = true;
	} else if (config->source) {
		config->source->stopped(config->source);
	}
	tracee->has_execed = true;
	weir_tracee_resume(supervisor, tracee, 0);
}

/* A job-control stop; or with SIGTRAP a new thread, an interruption of ours, or a SIGCONT. */
static void handle_event_stop(struct weir_supervisor *supervisor, struct tracee *tracee, int signal)
{
	struct weir_stop stop = { weir_tracee_header(tracee, WEIR_RECORD_STOP), signal };

	if (signal == SIGTRAP && !tracee->announced) {
		weir_tracee_hold(supervisor, tracee, HELD_UNCLAIMED);
	} else if (tracee->leaving) {
		weir_tracee_resume(supervisor, tracee, 0);
	} else if (signal == SIGTRAP) {
		weir_handle_trap(supervisor, tracee);
	} else {
		weir_queue_push_body(supervisor->queue, &stop.header, sizeof(stop));
		ptrace(PTRACE_LISTEN, tracee->tid, NULL, NULL);
	}
}

void weir_handle_stop(struct weir_supervisor *supervisor, struct tracee *tracee, int status)
{
	int signal = status & ((1 << EVENT_SHIFT) - 1);

	switch (status >> EVENT_SHIFT) {
	case 0:
		if (signal == SYSCALL_STOP)
			weir_handle_syscall(supervisor, tracee);
		else
			weir_handle_signal(supervisor, tracee, signal);
		break;
	case PTRACE_EVENT_FORK:
	case PTRACE_EVENT_VFORK:
	case PTRACE_EVENT_CLONE:
		handle_fork(supervisor, tracee);
		break;
	case PTRACE_EVENT_EXEC:
		handle_exec(supervisor, tracee);
		break;
	case PTRACE_EVENT_STOP:
		handle_event_stop(supervisor, tracee, signal);
		break;
	default:
		weir_tracee_resume(supervisor, tracee, 0);
	}
}

static int wait_status(const siginfo_t *report)
{
	if (report->si_code == CLD_EXITED)
		return W_EXITCODE(report->si_status, 0);
	return report->si_status | (report->si_code == CLD_DUMPED ? WCOREFLAG : 0);
}

/* The record goes in first: the real parent's wait returns only once the thread is reaped. */
void weir_handle_end(struct weir_supervisor *supervisor, const siginfo_t *report)
{
	pid_t tid = report->si_pid;
	struct tracee *tracee = weir_tracee_find(supervisor, tid);
	bool is_command = tid == supervisor->command;

	if (is_command)
		weir_spawn_note_end(supervisor, wait_status(report));
	else if (!tracee)
		tracee = weir_tracee_discover(supervisor, tid, NULL);
	if (tracee) {
		struct weir_thread_end end = {
			weir_tracee_header(tracee, WEIR_RECORD_THREAD_END),
			.cpu_time = supervisor->config->cpu_times ? weir_proc_cpu_time(tid) : 0,
			.status = wait_status(report),
		};

		weir_queue_push_body(supervisor->queue, &end.header, sizeof(end));
		weir_tracee_forget(supervisor, tracee);
		weir_vanish_suspect(supervisor);
	}
	weir_wait_reap(supervisor, tid, is_command);
}
