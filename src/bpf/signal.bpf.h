/* The records of signals and stops. The supervisor makes those of a held tree itself. */
#pragma once

#include "bpf/file.bpf.h"
#include "bpf/repair.bpf.h"
#include "bpf/stack.bpf.h"

/* One for each CPU, in a run with stacks or with the names of descriptors. */
struct {
	__uint(type, BPF_MAP_TYPE_ARRAY);
	__uint(max_entries, 1);
	__type(key, __u32);
	__type(value, struct scratch);
} signal_scratches SEC(".maps");

/* Returns -1 if the signal names none. */
static __always_inline int descriptor_of(const struct weir_signal *signal)
{
	const struct siginfo_head *head = (const void *)signal->info;

	return head->code == SI_SIGIO ||
			       (head->signal == SIGIO && head->code > 0 && head->code < SI_KERNEL)
		       ? head->fd
		       : -1;
}

/* With its stack and its descriptor, if those are wanted. Returns whether the record is safe. */
static __always_inline bool store_long_signal(struct thread *thread, union note *note, __u32 size)
{
	__u32 cpu = bpf_get_smp_processor_id();
	int fd = settings.signal_files ? descriptor_of((void *)note) : -1;
	struct scratch *scratch = settings.stacks || (settings.signal_files && fd >= 0)
					  ? bpf_map_lookup_elem(&signal_scratches, &cpu)
					  : NULL;

	if (!scratch)
		return false;
	note->header.cpu = cpu;
	bpf_probe_read_kernel(scratch->data, sizeof(*note), note);
	scratch->size = scratch->short_size = size;
	if (fd >= 0)
		add_file(scratch, fd);
	if (settings.stacks) {
		struct cpu_registers *registers = copy_own_registers(scratch);

		thread->is_copying = true;
		add_snapshot(scratch, registers,
			     (int)registers->orig_ax == -1 ? 0 : WEIR_SNAPSHOT_AFTER, NULL);
		thread->is_copying = false;
	}
	if (scratch_was_shared(scratch, thread))
		return false;
	enum store_result result = store_scratch(scratch, thread, SHARE_ENTER);

	if (result != STORE_SPILL)
		return result == STORE_DONE;
	cut_for_spill(scratch);
	return spill_scratch(scratch, thread);
}

static __always_inline __u32 add_note_piece(union note *note, __u32 size, struct weir_piece piece,
					    const void *data)
{
	struct weir_piece *copy = (void *)((char *)note + size);

	*copy = piece;
	bpf_probe_read_kernel(copy + 1, piece.size, data);
	return size + sizeof(piece) + ((piece.size + 7) & ~7U);
}

static __always_inline bool has_sender(const struct siginfo_head *head)
{
	if (head->code > 0 ? head->signal != SIGCHLD
			   : head->code == SI_TIMER || head->code == SI_SIGIO)
		return false;
	return head->pid > 0;
}

/* A parent that waits reaps its child before it gets the signal. strace then has no name for it. */
static __always_inline bool is_reaped_first(struct task_struct *task,
					    const struct siginfo_head *head)
{
	struct signal_struct *process = BPF_CORE_READ(task, signal);
	struct list_head *first = BPF_CORE_READ(process, wait_chldexit.head.next);
	struct wait_opts *wait =
		(void *)first - bpf_core_field_offset(struct wait_opts, child_wait.entry);

	return head->signal == SIGCHLD && head->code >= CLD_EXITED && head->code <= CLD_DUMPED &&
	       first != &process->wait_chldexit.head && !(BPF_CORE_READ(wait, wo_flags) & WNOWAIT);
}

/* The sender may be gone by the time that its signal is delivered, and so is noted now. */
static __always_inline void note_sender(struct task_struct *task, struct thread *leader, int signal,
					__u64 info)
{
	struct task_struct *sender = BPF_CORE_READ(bpf_get_current_task_btf(), group_leader);
	__u8 copy[WEIR_SIGINFO_SIZE] __attribute__((aligned(sizeof(__u64))));

	read_siginfo(copy, signal, info);
	if (!has_sender((void *)copy))
		return;
	leader->sender_key =
		is_reaped_first(task, (void *)copy) ? 0 : ((struct siginfo_head *)copy)->pid;
	leader->sender.pid = visible_id(sender);
	BPF_CORE_READ_INTO(&leader->sender.comm, sender, comm);
}

/* Returns the size of the record. */
static __always_inline __u32 build_signal(union note *note, struct task_struct *task,
					  struct thread *thread, int number, __u64 info)
{
	struct weir_signal *signal = start_note(note, thread, WEIR_RECORD_SIGNAL, sizeof(*signal));
	const struct siginfo_head *head = (void *)signal->info;
	__u32 size = sizeof(*signal);

	read_siginfo(signal->info, number, info);
	if (settings.positions) {
		const struct weir_position position = user_position(task);

		size = add_note_piece(note, size,
				      (struct weir_piece){ sizeof(position), WEIR_PIECE_POSITION },
				      &position);
	}
	const struct thread *leader = settings.senders ? leader_of(task, thread) : NULL;

	if (leader && has_sender(head) && head->pid == leader->sender_key)
		size = add_note_piece(note, size,
				      (struct weir_piece){ sizeof(leader->sender),
							   WEIR_PIECE_PROCESS, .key = head->pid },
				      &leader->sender);
	return size;
}

static __always_inline void count_signal(bool is_stored)
{
	__sync_fetch_and_add(&control.signals, 1);
	if (!is_stored)
		__sync_fetch_and_add(&control.lost_signals, 1);
}

/* Whether the kernel has dealt with the signal as it was sent, so that it is never delivered. */
static __always_inline bool ends_here(struct task_struct *task, int signal, int result)
{
	struct signal_struct *process = BPF_CORE_READ(task, signal);
	bool is_exiting = BPF_CORE_READ(process, flags) & SIGNAL_GROUP_EXIT;

	if (signal == SIGKILL)
		return false;
	if (result == TRACE_SIGNAL_IGNORED)
		return !is_exiting;
	/* A fatal one turns into SIGKILL for every thread. */
	return is_exiting && result != TRACE_SIGNAL_ALREADY_PENDING &&
	       BPF_CORE_READ(process, group_exit_code) == signal;
}

/* A signal that the kernel sends of itself has no sender. */
static __always_inline void note_killer(struct task_struct *task, __u32 pid, int signal, __u64 info)
{
	struct task_struct *sender = BPF_CORE_READ(bpf_get_current_task_btf(), group_leader);
	struct weir_killer *killer = &control.killers[pid % WEIR_STAMP_SLOTS];
	struct siginfo_head head = { .code = info == SEND_SIG_NOINFO ? 0 : SI_KERNEL };

	if (killer->victim == pid && killer->is_final)
		return;
	if (info > SEND_SIG_PRIV)
		bpf_probe_read_kernel(&head, sizeof(head), (void *)info);
	bool is_sent = head.code == SI_USER || head.code == SI_TKILL || head.code == SI_QUEUE;
	bool is_final = BPF_CORE_READ(task, signal, flags) & SIGNAL_GROUP_EXIT;

	/* Many programs catch a signal, clean up, and raise it again. */
	if (is_sent && sender == BPF_CORE_READ(task, group_leader) && killer->victim == pid &&
	    killer->signal == signal) {
		killer->is_final = is_final;
		return;
	}
	*killer = (struct weir_killer){ pid, signal, .is_final = is_final };
	if (!is_sent)
		return;
	killer->sender.pid = is_visible(sender) ? visible_id(sender) : 0;
	BPF_CORE_READ_INTO(&killer->sender.comm, sender, comm);
}

/* In a thread that is ending. */
static __always_inline void note_oom_kill(struct task_struct *task, __u32 pid)
{
	struct weir_killer *killer = &control.killers[pid % WEIR_STAMP_SLOTS];

	if (killer->victim == pid && killer->signal == SIGKILL && !killer->sender.comm[0] &&
	    BPF_CORE_READ(task, signal, oom_mm))
		__builtin_memcpy(killer->sender.comm, WEIR_OOM_KILLER, sizeof(WEIR_OOM_KILLER));
}

/* An earlier process may have had the pid. */
static __always_inline void forget_killer(const struct thread *newborn)
{
	struct weir_killer *killer = &control.killers[newborn->tid % WEIR_STAMP_SLOTS];

	if (killer->victim == newborn->tid)
		killer->victim = 0;
}

static __always_inline void record_as_sent(struct task_struct *task, struct thread *thread,
					   int signal, __u64 info, int result)
{
	union note note;

	if (control.closed || thread->hidden || is_supervised(task))
		return;
	if (settings.senders && result != TRACE_SIGNAL_ALREADY_PENDING)
		note_sender(task, leader_of(task, thread), signal, info);
	if (!ends_here(task, signal, result) || (thread->has_ended && !thread->owes_end))
		return;
	__u32 size = build_signal(&note, task, thread, signal, info);

	note.header.type = WEIR_RECORD_EARLY_SIGNAL;
	count_signal(store_stranger_note(&note, size));
}

/* It runs in the sender, or in an interrupt. */
PROGRAM("tp_btf/signal_generate")
int BPF_PROG(on_signal_sent, int signal, void *info, struct task_struct *task, int shared,
	     int result)
{
	struct thread *thread = find_thread(task);
	__u64 address;

	if (!thread)
		return 0;
	bpf_probe_read_kernel(&address, sizeof(address), &ctx[1]);
	__u32 pid = READ_ONCE(thread->pid);

	if (settings.way == WEIR_WAY_HELD && !shared)
		note_signal_in_mark(thread, signal, address, result);
	if (settings.way && result == TRACE_SIGNAL_DELIVERED)
		note_stray_signal(task, thread, signal);
	record_as_sent(task, thread, signal, address, result);
	if (result == TRACE_SIGNAL_DELIVERED && !is_harmless(signal))
		note_killer(task, pid, signal, address);
	return 0;
}

PROGRAM("tp_btf/signal_deliver")
int BPF_PROG(on_signal, int number)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct thread *thread = thread_of(task);
	union note note;
	__u64 info;

	if (!thread || thread->hidden || is_supervised(task))
		return 0;
	bpf_probe_read_kernel(&info, sizeof(info), &ctx[1]);
	/* That is how the kernel ends the other threads of a dying process. */
	if (info == SEND_SIG_NOINFO)
		return 0;
	__u32 size = build_signal(&note, task, thread, number, info);

	count_signal(store_long_signal(thread, &note, size) || store_own_note(thread, &note, size));
	if (thread->park_need)
		park(thread, AT_SIGNAL);
	return 0;
}

__noinline int record_stop(struct thread *thread)
{
	union note note;

	if (!thread || thread->hidden)
		return 0;
	struct weir_stop *stop = start_note(&note, thread, WEIR_RECORD_STOP, sizeof(*stop));

	stop->signal = bpf_get_current_task_btf()->jobctl & JOBCTL_STOP_SIGMASK;
	store_note(thread, &note, sizeof(*stop));
	return 0;
}

/* The kernel has no tracepoint for a stop. */
PROGRAM("tp_btf/sched_switch")
int BPF_PROG(on_switch, bool preempted, struct task_struct *task, struct task_struct *next,
	     unsigned int state)
{
	struct thread *coming =
		settings.way == WEIR_WAY_CATCHERS || settings.cpu_times ? thread_of(next) : NULL;

	if (settings.cpu_times && coming)
		coming->cpu_clock_offset = next->se.sum_exec_runtime - bpf_ktime_get_ns();
	if (settings.way == WEIR_WAY_CATCHERS && coming && unlikely(coming->mark))
		delay_until_caught(coming);
	if (unlikely(state & TASK_STOPPED) && !preempted)
		record_stop(thread_of(task));
	return 0;
}
