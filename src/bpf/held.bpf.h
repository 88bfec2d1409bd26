/*
 * Stopping a thread of a held tree, where there are no catchers. It sends itself a signal that does
 * nothing by default. If it blocks both of those, it rings for the supervisor to use ptrace.
 */
#pragma once

#include "bpf/mark.bpf.h"

struct {
	__uint(type, BPF_MAP_TYPE_RINGBUF);
	__uint(max_entries, WEIR_DOORBELL_SIZE);
} doorbell SEC(".maps");

enum {
	LONGEST_SPIN = 2 * 1000 * 1000, /* in nanoseconds */
	MOST_SPINS = 1 << 20,
};

static __always_inline struct sigaction *action_of(struct sighand_struct *handlers, __u32 signal)
{
	__u64 first = (__u64)&handlers->action[0];

	return (void *)(first + (__u64)(signal - 1) * bpf_core_type_size(struct k_sigaction));
}

/* Whether it is ignored by default. */
static __always_inline bool is_harmless(__u32 signal)
{
	const __u64 harmless = SIGNAL_BIT(SIGCHLD) | SIGNAL_BIT(SIGCONT) | SIGNAL_BIT(SIGURG) |
			       SIGNAL_BIT(SIGWINCH);

	return harmless >> (signal - 1) % 64 & 1;
}

static __always_inline bool is_ignored(struct task_struct *task, __u32 signal)
{
	struct sigaction *action = action_of(BPF_CORE_READ(task, sighand), signal);
	__u64 handler = (__u64)BPF_CORE_READ(action, sa_handler);

	return handler == SIG_IGN || (handler == SIG_DFL && is_harmless(signal));
}

/* Best is one that does nothing if weir dies before it can suppress it. 0: there is none. */
static __always_inline __u32 choose_signal(struct task_struct *task)
{
	__u64 unusable = task->blocked.sig[0] | task->pending.signal.sig[0];
	bool winch = !(unusable & SIGNAL_BIT(SIGWINCH));
	bool urg = !(unusable & SIGNAL_BIT(SIGURG));

	if (winch && (!urg || is_ignored(task, SIGWINCH) || !is_ignored(task, SIGURG)))
		return SIGWINCH;
	return urg ? SIGURG : 0;
}

struct mask_search {
	struct sighand_struct *handlers;
	struct weir_mark *mark;
};

static long note_masking_handler(__u32 index, struct mask_search *search)
{
	struct sigaction *action = action_of(search->handlers, index + 1);
	__u64 mask = BPF_CORE_READ(action, sa_mask.sig[0]);

	if (mask & SIGNAL_BIT(search->mark->signal % WEIR_SIGNAL_LIMIT))
		search->mark->masking |= 1U << (index % WEIR_SIGNAL_LIMIT);
	return 0;
}

/* Returns whether the signal is on its way. */
static __always_inline bool send_park_signal(struct task_struct *task, struct weir_mark *mark,
					     __u32 tid)
{
	struct mask_search search = { BPF_CORE_READ(task, sighand), mark };

	mark->signal = choose_signal(task);
	if (!mark->signal)
		return false;
	/* Not only lower numbers can come first: SIGSYS does. */
	bpf_loop(WEIR_SIGNAL_LIMIT - 1, note_masking_handler, &search, 0);
	if (bpf_send_signal_thread(mark->signal)) {
		mark->signal = 0;
		return false;
	}
	weir_mark_step(mark, tid, WEIR_CLAIM);
	return true;
}

/* The program has taken the signal out of its queue, as sigtimedwait does with one that is late. */
static __always_inline bool signal_is_gone(struct task_struct *task, const struct weir_mark *mark)
{
	return READ_ONCE(mark->flags) & WEIR_MARK_QUEUED &&
	       !(task->pending.signal.sig[0] & SIGNAL_BIT(mark->signal % WEIR_SIGNAL_LIMIT));
}

struct spin {
	__u64 until;
	__u64 flags;
};

static long spin_once(__u32 index, struct spin *spin)
{
	struct task_struct *task = bpf_get_current_task_btf();

	return READ_ONCE(task->thread_info.flags) != spin->flags ||
	       bpf_ktime_get_ns() >= spin->until;
}

/*
 * Gives the supervisor a moment to stop the thread here, and at least keeps the thread from filling
 * the spill meanwhile. The flags change when that stop comes, or another thread needs the CPU.
 */
static __always_inline void await_supervisor(struct task_struct *task)
{
	struct spin spin = { bpf_ktime_get_ns() + LONGEST_SPIN, task->thread_info.flags };

	if (task->prio >= FIRST_ORDINARY_PRIORITY && !(task->jobctl & JOBCTL_TRAP_STOP))
		bpf_loop(MOST_SPINS, spin_once, &spin, 0);
}

static __always_inline bool stops_at_exits(struct task_struct *task)
{
	return task->thread_info.syscall_work & SYSCALL_WORK_SYSCALL_TRACE;
}

/* Copies a siginfo, for which the kernel has two stand-ins that are not pointers. */
static __always_inline void read_siginfo(__u8 *copy, int signal, __u64 info)
{
	struct task_struct *sender = bpf_get_current_task_btf();
	struct siginfo_head *head = (void *)copy;

	bpf_probe_read_kernel(copy, WEIR_SIGINFO_SIZE, (void *)info);
	head->signal = signal;
	if (info == SEND_SIG_PRIV)
		head->code = SI_KERNEL;
	if (info != SEND_SIG_NOINFO)
		return;
	struct pid *process = BPF_CORE_READ(sender, group_leader, thread_pid);

	head->pid = number_at_level(process, BPF_CORE_READ(process, level));
	head->uid = BPF_CORE_READ(sender, cred, uid.val);
}

/*
 * Tells the park's signal from real ones, which can have the same number and si_code. It runs under
 * the lock of the signal queues, so it sees each change to them in order.
 */
static __always_inline void note_signal_in_mark(struct thread *thread, int signal, __u64 info,
						int result)
{
	struct weir_mark *mark = own_mark(thread);

	if (!mark || mark->signal != signal)
		return;
	if (!(mark->flags & WEIR_MARK_QUEUED) && info == SEND_SIG_PRIV) {
		__u32 flags = WEIR_MARK_QUEUED;

		/* If a real one got there first, that one's stop serves as the park. */
		if (result == TRACE_SIGNAL_ALREADY_PENDING)
			flags |= WEIR_MARK_ABSORBED;
		__sync_fetch_and_or(&mark->flags, flags);
	} else if (mark->flags & WEIR_MARK_QUEUED && result == TRACE_SIGNAL_ALREADY_PENDING) {
		read_siginfo(mark->merged, signal, info);
		__sync_fetch_and_or(&mark->flags, WEIR_MARK_MERGED);
	}
}
