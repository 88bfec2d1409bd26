/* Signal stops: telling a park from a real signal, and undoing what parks do to real ones. */
#include "base/clock.h"
#include "capture/process/pids.h"
#include "capture/ptrace/state.h"
#include "capture/ptrace/x86.h"
#include "record/builder.h"
#include "syscall/table.h"

static bool read_mark(const struct weir_supervisor *supervisor, pid_t tid,
		      struct weir_park_mark *mark)
{
	return supervisor->kernel && weir_kernel_read_mark(supervisor->kernel, tid, mark);
}

/* The thread must be stopped. A SIGCONT erases a SIGSTOP, and leaves the mark behind. */
static bool is_erased(pid_t tid, const struct weir_park_mark *mark)
{
	siginfo_t pending;

	if (!(mark->flags & WEIR_PARK_QUEUED))
		return false;
	for (struct __ptrace_peeksiginfo_args range = { .nr = 1 };
	     ptrace(PTRACE_PEEKSIGINFO, tid, &range, &pending) > 0; range.off++) {
		if (pending.si_signo == (int)mark->signal)
			return false;
	}
	return true;
}

bool weir_park_is_in_flight(const struct weir_supervisor *supervisor, pid_t tid)
{
	struct weir_park_mark mark;

	if (!read_mark(supervisor, tid, &mark))
		return false;
	if (!is_erased(tid, &mark))
		return true;
	weir_kernel_drop_mark(supervisor->kernel, tid);
	return false;
}

static void add_position(struct weir_buffer *record, pid_t tid)
{
	struct __ptrace_syscall_info info = {};

	ptrace(PTRACE_GET_SYSCALL_INFO, tid, sizeof(info), &info);
	weir_builder_add(record, WEIR_PIECE_POSITION, 0,
			 &(struct weir_position){ info.instruction_pointer, info.stack_pointer },
			 sizeof(struct weir_position));
}

static void add_sender(struct weir_buffer *record, pid_t tid, const siginfo_t *info)
{
	bool has_sender = info->si_code > 0
				  ? info->si_signo == SIGCHLD
				  : info->si_code != SI_TIMER && info->si_code != SI_SIGIO;

	if (!has_sender || info->si_pid <= 0)
		return;
	struct weir_process sender = weir_process_describe(tid, info->si_pid);

	weir_builder_add(record, WEIR_PIECE_PROCESS, info->si_pid, &sender, sizeof(sender));
}

static void record_signal(struct weir_supervisor *supervisor, const struct tracee *tracee,
			  const siginfo_t *info)
{
	struct weir_signal signal = { weir_tracee_header(tracee, WEIR_RECORD_SIGNAL) };

	memcpy(signal.info, info, sizeof(signal.info));
	weir_builder_start(&supervisor->record, &signal.header, sizeof(signal));
	if (supervisor->config->detail->positions)
		add_position(&supervisor->record, tracee->tid);
	if (supervisor->config->detail->processes)
		add_sender(&supervisor->record, tracee->tid, info);
	weir_add_snapshot(supervisor, tracee, &supervisor->record);
	weir_queue_push(supervisor->queue, weir_builder_record(&supervisor->record));
}

/* A signal that was held at this stop would die with weir, so a park takes a stop of its own. */
static void deliver(struct weir_supervisor *supervisor, struct tracee *tracee,
		    const siginfo_t *info)
{
	bool is_full = !tracee->hidden && weir_park_queue_is_full(supervisor);

	if (is_full && !weir_park_is_allowed(supervisor, tracee)) {
		supervisor->shown.lost_signals++;
	} else if (!tracee->hidden) {
		record_signal(supervisor, tracee, info);
		if (is_full && !supervisor->detaching)
			tracee->owes_park = !ptrace(PTRACE_INTERRUPT, tracee->tid, NULL, NULL);
	}
	weir_tracee_resume(supervisor, tracee, info->si_signo);
}

/* Sending one of these again would have an effect of its own. */
static bool is_job_control(int signal)
{
	return signal == SIGCONT || signal == SIGSTOP || signal == SIGTSTP || signal == SIGTTIN ||
	       signal == SIGTTOU;
}

/* It gets its siginfo back at its next stop. */
static void resend(struct tracee *tracee, const siginfo_t *info)
{
	weir_buffer_append(&tracee->resent_signals, info, sizeof(*info));
	tgkill(tracee->pid, tracee->tid, info->si_signo);
}

/* A park can be long. In the kernel's queue, the signals outlive a weir that is killed in it. */
static void requeue_held_signals(struct tracee *tracee)
{
	siginfo_t *kept = WEIR_BUFFER_ITEMS(&tracee->held_signals, siginfo_t);
	size_t count = 0;

	weir_for_each_item(siginfo_t, info, &tracee->held_signals) {
		if (is_job_control(info->si_signo))
			kept[count++] = *info;
		else
			resend(tracee, info);
	}
	tracee->held_signals.size = count * sizeof(*kept);
}

/* One stop can deliver one signal. The others are sent anew. */
void weir_resume_with_held_signals(struct weir_supervisor *supervisor, struct tracee *tracee)
{
	const siginfo_t *held = WEIR_BUFFER_ITEMS(&tracee->held_signals, siginfo_t);
	size_t count = WEIR_BUFFER_COUNT(&tracee->held_signals, siginfo_t);

	if (!count) {
		weir_tracee_resume(supervisor, tracee, 0);
		return;
	}
	for (size_t i = 1; i < count; i++)
		resend(tracee, &held[i]);
	siginfo_t first = held[0];

	tracee->held_signals.size = 0;
	ptrace(PTRACE_SETSIGINFO, tracee->tid, NULL, &first);
	deliver(supervisor, tracee, &first);
}

static void restore_resent(struct tracee *tracee, siginfo_t *info)
{
	struct weir_buffer *resent = &tracee->resent_signals;

	if (info->si_code != SI_TKILL || (info->si_pid && info->si_pid != getpid()))
		return;
	weir_for_each_item(siginfo_t, original, resent) {
		if (original->si_signo == info->si_signo) {
			*info = *original;
			resent->size -= sizeof(*original);
			memmove(original, resent->data + resent->size, sizeof(*original));
			ptrace(PTRACE_SETSIGINFO, tracee->tid, NULL, info);
			return;
		}
	}
}

static void hold_signal(struct tracee *tracee, const void *info, size_t size)
{
	siginfo_t whole = {};

	memcpy(&whole, info, size);
	weir_buffer_append(&tracee->held_signals, &whole, sizeof(whole));
}

/* A call such as epoll_wait does not restart by itself. A close has had its effect all the same. */
static void mend_interrupted_call(pid_t tid)
{
	struct weir_enter enter;

	if (weir_stop_read_call(tid, &enter) &&
	    weir_syscall_identify(enter.call.abi, enter.call.number) != WEIR_SYS_close)
		weir_stop_undo_interruption(tid);
}

/* A real stop since the park would have erased them too, and must not be undone. */
static void restore_continues(const struct weir_supervisor *supervisor, const struct tracee *tracee,
			      const struct weir_park_mark *mark)
{
	if (weir_stamp_is_since(supervisor->kernel->control->stops, tracee->pid, mark->time))
		return;
	if (mark->flags & WEIR_PARK_ERASED_CONTINUE)
		kill(tracee->pid, SIGCONT);
	if (mark->continue_tid)
		tgkill(tracee->pid, (pid_t)mark->continue_tid, SIGCONT);
}

static void handle_park(struct weir_supervisor *supervisor, struct tracee *tracee,
			const struct weir_park_mark *mark, const siginfo_t *info)
{
	struct weir_event_source *source = supervisor->config->source;
	uint64_t stopped_at = weir_now();

	/* While the mark is there, the guardian would continue the thread if weir died. */
	weir_tracee_consume_stop(tracee->tid);
	weir_kernel_drop_mark(supervisor->kernel, tracee->tid);
	if (mark->flags & WEIR_PARK_LATE)
		mend_interrupted_call(tracee->tid);
	if (mark->flags & WEIR_PARK_ABSORBED)
		hold_signal(tracee, info, sizeof(*info));
	else if (mark->flags & WEIR_PARK_MERGED)
		hold_signal(tracee, mark->merged, sizeof(mark->merged));
	restore_continues(supervisor, tracee, mark);
	if (source)
		source->stopped(source);
	if (mark->flags & WEIR_PARK_YIELD && !supervisor->detaching &&
	    weir_yield(supervisor, tracee)) {
		weir_tracee_hold(supervisor, tracee, HELD_YIELDING);
		return;
	}
	if (!supervisor->detaching && !tracee->leaving)
		requeue_held_signals(tracee);
	weir_park(supervisor, tracee, mark->time);
	/* Placing a probe or a watchpoint is part of the pause. */
	tracee->held_since = stopped_at;
}

void weir_handle_trap(struct weir_supervisor *supervisor, struct tracee *tracee)
{
	bool owes_park = tracee->owes_park;
	struct weir_park_mark mark;

	tracee->owes_park = false;
	if (read_mark(supervisor, tracee->tid, &mark) && mark.signal == SIGSTOP &&
	    is_erased(tracee->tid, &mark)) {
		/* This stop serves in its place. What had merged with it is erased as well. */
		mark.flags &= WEIR_PARK_YIELD | WEIR_PARK_LATE;
		handle_park(supervisor, tracee, &mark, &(siginfo_t){});
	} else if (owes_park && !tracee->held_signals.size) {
		weir_park(supervisor, tracee, weir_now());
	} else {
		weir_tracee_resume(supervisor, tracee, 0);
	}
}

/* Whether the handler of a real signal would block the park that waits behind it. */
static bool would_mask_park(const struct tracee *tracee, const struct weir_park_mark *mark,
			    int signal)
{
	return mark->flags & WEIR_PARK_QUEUED && signal < WEIR_SIGNAL_LIMIT &&
	       mark->masking >> (signal - 1) & 1 &&
	       !(is_job_control(signal) && tracee->held_signals.size);
}

void weir_handle_signal(struct weir_supervisor *supervisor, struct tracee *tracee, int signal)
{
	struct weir_park_mark mark;
	siginfo_t info;

	if (ptrace(PTRACE_GETSIGINFO, tracee->tid, NULL, &info)) {
		weir_tracee_resume(supervisor, tracee, signal);
		return;
	}
	bool marked = read_mark(supervisor, tracee->tid, &mark);

	/* A thread's own queue is taken first, so no signal of the process can pass for the park.
	 */
	if (marked && (int)mark.signal == signal && mark.flags & WEIR_PARK_QUEUED &&
	    (signal != SIGSTOP || info.si_code == SI_KERNEL || mark.flags & WEIR_PARK_ABSORBED)) {
		handle_park(supervisor, tracee, &mark, &info);
		return;
	}
	restore_resent(tracee, &info);
	if (marked && would_mask_park(tracee, &mark, signal) &&
	    weir_buffer_reserve(&tracee->held_signals, sizeof(info))) {
		hold_signal(tracee, &info, sizeof(info));
		weir_tracee_resume(supervisor, tracee, 0);
	} else {
		deliver(supervisor, tracee, &info);
	}
}
