/* Signal stops: telling a park from a real signal, and undoing what parks do to real ones. */
#include "base/clock.h"
#include "capture/process/pids.h"
#include "capture/process/proc.h"
#include "capture/ptrace/state.h"
#include "record/builder.h"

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

static void add_descriptor(struct weir_buffer *record, pid_t tid, const siginfo_t *info)
{
	WEIR_AUTO_BUFFER struct weir_buffer file = {};
	bool has_descriptor =
		info->si_code == SI_SIGIO || (info->si_signo == SIGIO && info->si_code > 0);

	if (has_descriptor && info->si_fd >= 0 && weir_proc_file(tid, info->si_fd, &file))
		weir_builder_add(record, WEIR_PIECE_FILE, info->si_fd, file.data, file.size);
}

static void record_signal(struct weir_ptracer *ptracer, const struct tracee *tracee,
			  const siginfo_t *info)
{
	struct weir_signal signal = { weir_tracee_header(tracee, WEIR_RECORD_SIGNAL) };

	memcpy(signal.info, info, sizeof(signal.info));
	weir_builder_start(&ptracer->record, &signal.header, sizeof(signal));
	if (ptracer->config->detail->positions)
		add_position(&ptracer->record, tracee->tid);
	if (ptracer->config->detail->processes)
		add_sender(&ptracer->record, tracee->tid, info);
	if (ptracer->config->detail->fds)
		add_descriptor(&ptracer->record, tracee->tid, info);
	weir_add_snapshot(ptracer, tracee, &ptracer->record);
	weir_queue_push(ptracer->queue, weir_builder_record(&ptracer->record));
}

static bool is_harmless(int signal)
{
	return signal == SIGCHLD || signal == SIGCONT || signal == SIGURG || signal == SIGWINCH;
}

static void note_killer(struct weir_ptracer *ptracer, struct tracee *tracee, const siginfo_t *info)
{
	struct tracee *leader = weir_tracee_find(ptracer, tracee->pid) ?: tracee;
	struct weir_killer *killer = &leader->killer;
	bool has_sender =
		info->si_code == SI_USER || info->si_code == SI_TKILL || info->si_code == SI_QUEUE;

	if (ptracer->kernel || is_harmless(info->si_signo))
		return;
	/* The name is looked up once for a row of signals from one sender. */
	struct weir_process sender = !has_sender ? (struct weir_process){}
				     : info->si_pid == leader->killer_key
					     ? killer->sender
					     : weir_process_describe(tracee->tid, info->si_pid);

	/* Many programs catch a signal, clean up, and raise it again. */
	if (sender.pid == tracee->pid && (int)killer->signal == info->si_signo)
		return;
	/* kill(1) is often gone by now. */
	if (sender.pid && !sender.comm[0])
		strcpy(sender.comm, "?");
	killer->sender = sender;
	leader->killer_key = has_sender ? info->si_pid : 0;
	killer->victim = tracee->pid;
	killer->signal = info->si_signo;
}

/* A signal that was held at this stop would die with weir, so a park takes a stop of its own. */
static void deliver(struct weir_ptracer *ptracer, struct tracee *tracee, const siginfo_t *info)
{
	bool is_full = !tracee->hidden && weir_park_queue_is_full(ptracer);

	ptracer->shown->signals += !tracee->hidden;
	if (is_full && !weir_park_is_allowed(ptracer, tracee)) {
		ptracer->shown->lost_signals++;
	} else if (!tracee->hidden) {
		record_signal(ptracer, tracee, info);
		if (is_full && !ptracer->detaching)
			tracee->owes_park = !ptrace(PTRACE_INTERRUPT, tracee->tid, NULL, NULL);
	}
	note_killer(ptracer, tracee, info);
	weir_repair_note_signal(&tracee->repair, tracee->tid, info->si_signo);
	weir_tracee_resume(ptracer, tracee, info->si_signo);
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

void weir_requeue_held_signals(struct tracee *tracee)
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
void weir_resume_with_held_signals(struct weir_ptracer *ptracer, struct tracee *tracee)
{
	const siginfo_t *held = WEIR_BUFFER_ITEMS(&tracee->held_signals, siginfo_t);
	size_t count = WEIR_BUFFER_COUNT(&tracee->held_signals, siginfo_t);

	if (!count) {
		weir_tracee_resume(ptracer, tracee, 0);
		return;
	}
	for (size_t i = 1; i < count; i++)
		resend(tracee, &held[i]);
	siginfo_t first = held[0];

	tracee->held_signals.size = 0;
	ptrace(PTRACE_SETSIGINFO, tracee->tid, NULL, &first);
	deliver(ptracer, tracee, &first);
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

static void keep_merged_signal(struct tracee *tracee, const struct weir_mark *mark,
			       const siginfo_t *info)
{
	if (mark->flags & WEIR_MARK_ABSORBED)
		hold_signal(tracee, info, sizeof(*info));
	else if (mark->flags & WEIR_MARK_MERGED)
		hold_signal(tracee, mark->merged, sizeof(mark->merged));
}

/* Whether the handler of a real signal would block the park that waits behind it. */
static bool would_mask_park(const struct tracee *tracee, const struct weir_mark *mark, int signal)
{
	return mark->flags & WEIR_MARK_QUEUED && signal < WEIR_SIGNAL_LIMIT &&
	       mark->masking >> (signal - 1) & 1 &&
	       !(is_job_control(signal) && tracee->held_signals.size);
}

/* The kernel would have dropped an ignored signal, and the call would have gone on. */
static void note_real_signal(struct weir_ptracer *ptracer, struct tracee *tracee, int signal)
{
	struct tracee *leader = weir_tracee_find(ptracer, tracee->pid);

	if (leader)
		leader->signalled_at = weir_now();
	if (!(tracee->was_stopped && signal == SIGCONT))
		weir_suspect_call(ptracer, tracee);
	tracee->was_stopped = false;
}

void weir_handle_signal(struct weir_ptracer *ptracer, struct tracee *tracee, int signal)
{
	const struct weir_mark *mark = weir_park_find_request(ptracer, tracee->tid);
	siginfo_t info;

	if (ptrace(PTRACE_GETSIGINFO, tracee->tid, NULL, &info)) {
		weir_tracee_resume(ptracer, tracee, signal);
		return;
	}
	/* A thread's own queue is taken first, so no signal of the process can pass for the park.
	 */
	if (mark && (int)mark->signal == signal && mark->flags & WEIR_MARK_QUEUED) {
		keep_merged_signal(tracee, mark, &info);
		if (!weir_park_serve(ptracer, tracee, AT_PARK_SIGNAL))
			weir_resume_with_held_signals(ptracer, tracee);
		return;
	}
	uint64_t trap = signal == SIGTRAP ? weir_stop_breakpoint_address(tracee->tid) : 0;

	if (weir_config_mends_trap(ptracer->config, tracee->tid, trap)) {
		weir_stop_set_ip(tracee->tid, trap);
		weir_tracee_resume(ptracer, tracee, 0);
		return;
	}
	restore_resent(tracee, &info);
	note_real_signal(ptracer, tracee, signal);
	if (mark && would_mask_park(tracee, mark, signal) &&
	    weir_buffer_reserve(&tracee->held_signals, sizeof(info))) {
		hold_signal(tracee, &info, sizeof(info));
		weir_repair_note_signal(&tracee->repair, tracee->tid, signal);
		weir_tracee_resume(ptracer, tracee, 0);
	} else {
		deliver(ptracer, tracee, &info);
	}
}
