/*
 * Parking: a thread takes a mark and rings for this CPU's catcher, which preempts it before it gets
 * back to user code. docs/parking.md has the rules, and what each one prevents.
 */
#pragma once

#include "bpf/held.bpf.h"
#include "bpf/x86.bpf.h"

/* A ring for each CPU. User space makes this map, and fills it. */
struct {
	__uint(type, BPF_MAP_TYPE_ARRAY_OF_MAPS);
	__uint(max_entries, 1);
	__uint(key_size, sizeof(__u32));
	__uint(value_size, sizeof(__u32));
} bells SEC(".maps");

enum {
	/* A thread that has got away this often in a row is stopped wherever it is. */
	MOST_WITHDRAWALS = 16,
	/* For how many nanoseconds a thread is left to a program that wants to ptrace it. */
	YIELDING_TIME = 1000 * 1000 * 1000,
	/* Bounds the wait for a catcher that is blocked, to some tens of milliseconds. */
	MOST_DELAYS = 4096,
	FOR_THE_READER = 1U << WEIR_PARK_FULL | 1U << WEIR_PARK_COLLECT | 1U << WEIR_PARK_ALWAYS,
};

/* Where a thread asks. In each case, user code comes next. */
enum park_place {
	AT_EXIT,
	IN_UPROBE,
	IN_INTERRUPT, /* or in an exception: at a sample, a breakpoint or a watchpoint */
	AT_SIGNAL,    /* that is being delivered, or that a probe has just sent */
	IN_EXEC,      /* past the point where it can fail */
};

/* Keeps the reader from taking the thread's memory for that of a call that has had no exit. */
static __always_inline void note_moving_on(__u32 tid)
{
	control.moved_on_at[tid % WEIR_STAMP_SLOTS] = bpf_ktime_get_ns();
}

/* Kills are too common to cost the calls of other threads, until one pushes another out. */
static __always_inline void note_kill(__u32 tid)
{
	struct weir_stamp *kill = &control.kills[tid % WEIR_STAMP_SLOTS];
	__u64 *moved_on_at = &control.moved_on_at[tid % WEIR_STAMP_SLOTS];

	if (*moved_on_at < kill->time)
		*moved_on_at = kill->time;
	*kill = (struct weir_stamp){ bpf_ktime_get_ns(), tid };
}

static __always_inline bool ring_on(__u32 cpu, struct weir_mark *mark, __u32 number)
{
	void *bell = bpf_map_lookup_elem(&bells, &cpu);

	READ_ONCE(mark->cpu) = cpu;
	return bell && !bpf_ringbuf_output(bell, &number, sizeof(number), BPF_RB_FORCE_WAKEUP);
}

static __always_inline bool ring_for_catcher(struct weir_mark *mark, __u32 number)
{
	struct weir_marks *all = all_marks();

	return ring_on(bpf_get_smp_processor_id(), mark, number) ||
	       (all && ring_on(all->spare_bell, mark, number));
}

/*
 * For a thread that is about to get a CPU. While a catcher has preempted it, another CPU can take
 * it over. The catcher there then preempts it again, until its stop is certain.
 */
__noinline int delay_until_caught(struct thread *thread)
{
	struct weir_mark *mark = thread ? own_mark(thread) : NULL;

	if (!mark || READ_ONCE(mark->flags) & WEIR_MARK_INTERRUPTED ||
	    thread->delays >= MOST_DELAYS)
		return 0;
	thread->delays++;
	ring_on(bpf_get_smp_processor_id(), mark,
		weir_mark_state(mark, thread->tid) == WEIR_ASKED ? thread->mark - 1 : WEIR_NO_MARK);
	return 0;
}

/* PTRACE_SEIZE would wait for that exec, which is about to kill the thread anyway. */
static __always_inline bool sibling_is_in_exec(struct task_struct *task)
{
	const __u64 flag_bits = 7;
	struct signal_struct *process = BPF_CORE_READ(task, signal);

	if (!bpf_core_field_exists(process->cred_guard_mutex.owner))
		return BPF_CORE_READ(process, group_exec_task);
	struct task_struct *owner =
		(void *)(BPF_CORE_READ(process, cred_guard_mutex.owner.counter) & ~flag_bits);

	return owner && BPF_CORE_READ_BITFIELD_PROBED(owner, in_execve);
}

/* Of the reasons in thread->park_need, those that the thread is really stopped for. */
static __always_inline __u32 weigh_reasons(struct task_struct *task, struct thread *thread,
					   struct weir_marks *all)
{
	__u32 reasons = thread->park_need;

	if (!can_stop(task, thread))
		return 0;
	if (!can_park(task, thread))
		reasons &= ~FOR_THE_READER;
	/* A tracer that is in scope can be made to try again. */
	if (settings.way == WEIR_WAY_CATCHERS &&
	    weir_stamp_is_since(all->wanted, thread->tid, bpf_ktime_get_ns() - YIELDING_TIME))
		reasons &= ~FOR_THE_READER | (settings.follow ? 1U << WEIR_PARK_FULL : 0);
	return reasons;
}

static __always_inline void miss_park(__u32 reasons)
{
	if (reasons & 1U << WEIR_PARK_ARM)
		__sync_fetch_and_add(&control.late_armings, 1);
}

static __always_inline void fill_mark(struct weir_mark *mark, struct thread *thread, __u32 reasons,
				      enum park_place place)
{
	mark->time = thread->last_time;
	mark->held_call = place == AT_EXIT && reasons & 1U << WEIR_PARK_COLLECT ? mark->time : 0;
	__sync_fetch_and_or(&mark->reasons, reasons);
}

/* Returns whether somebody is coming to stop the thread. */
static __always_inline bool call_for_stop(struct task_struct *task, struct thread *thread,
					  struct weir_mark *mark, enum park_place place)
{
	__u32 number = thread->mark - 1;

	if (settings.way == WEIR_WAY_CATCHERS)
		return ring_for_catcher(mark, number);
	/* The supervisor looks for a mark at every stop. */
	if (place == AT_EXIT && stops_at_exits(task))
		return true;
	/* A CPU can have only one signal on its way. */
	if (place != AT_SIGNAL && send_park_signal(task, mark, thread->tid))
		return true;
	return !bpf_ringbuf_output(&doorbell, &number, sizeof(number), BPF_RB_FORCE_WAKEUP);
}

static __always_inline struct weir_mark *ask(struct task_struct *task, struct thread *thread,
					     __u32 reasons, enum park_place place)
{
	if (settings.way == WEIR_WAY_CATCHERS && sibling_is_in_exec(task))
		return NULL;
	thread->mark = claim_mark(thread->tid);
	struct weir_mark *mark = own_mark(thread);

	if (!mark)
		return NULL;
	thread->delays = 0;
	mark->pid = thread->pid;
	mark->reasons = mark->signal = mark->masking = 0;
	/* With no probes on syscalls, nothing would notice that the thread has got to one. */
	mark->flags =
		place != AT_EXIT || reasons & 1U << WEIR_PARK_REPAIR ? WEIR_MARK_DISTURBED : 0;
	fill_mark(mark, thread, reasons, place);
	if (call_for_stop(task, thread, mark, place) ||
	    !weir_mark_step(mark, thread->tid, WEIR_WITHDRAW))
		return mark;
	return NULL;
}

/* Parks the current thread, as thread->park_need asks. `place` is an enum park_place. */
__noinline int park(struct thread *thread, __u32 place)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct weir_marks *all = all_marks();

	if (!thread)
		return 0;
	__u32 wanted = thread->park_need;
	__u32 reasons = all ? weigh_reasons(task, thread, all) : 0;
	struct weir_mark *mark = own_mark(thread);

	thread->park_need = 0;
	if (mark && settings.way == WEIR_WAY_HELD && signal_is_gone(task, mark)) {
		release_mark(thread);
		mark = NULL;
	}
	if (mark) {
		/* The stop that it has asked for before is still to come. */
		__sync_fetch_and_or(&mark->flags, WEIR_MARK_DISTURBED);
		fill_mark(mark, thread, reasons, place);
	} else if (reasons) {
		mark = ask(task, thread, reasons, place);
	}
	if (!mark) {
		thread->mark = 0;
		miss_park(wanted);
	} else if (settings.way == WEIR_WAY_HELD && !mark->signal && place <= IN_UPROBE &&
		   !(place == AT_EXIT && stops_at_exits(task))) {
		await_supervisor(task);
	}
	return 0;
}

/* At the enter of a call, if the thread has had a mark: it may have got away from its stop. */
__noinline int withdraw_park(struct thread *thread)
{
	if (!thread)
		return 0;
	struct weir_mark *mark = own_mark(thread);

	if (!mark) {
		thread->mark = thread->withdrawals = 0;
		return 0;
	}
	__u32 reasons = mark->reasons;

	mark->held_call = 0;
	miss_park(reasons);
	/* Taken back, it cannot interrupt the call. The thread asks again at the exit. */
	if (settings.way == WEIR_WAY_CATCHERS && thread->withdrawals < MOST_WITHDRAWALS &&
	    weir_mark_step(mark, thread->tid, WEIR_WITHDRAW)) {
		thread->withdrawals++;
		thread->mark = 0;
		thread->park_need |= reasons & (1U << WEIR_PARK_FULL | 1U << WEIR_PARK_ALWAYS);
	}
	return 0;
}

/* A thread whose stop is late can get through an exec, which gives it the dead leader's id. */
static __always_inline void rename_mark(struct thread *thread, __u32 tid)
{
	struct weir_marks *all = all_marks();
	struct weir_mark *mark = own_mark(thread);

	if (!all || !mark)
		return;
	all->renamed = true;
	__sync_fetch_and_xor(&mark->word, (thread->tid ^ tid) << WEIR_STATE_BITS);
	if (settings.way == WEIR_WAY_CATCHERS)
		ring_for_catcher(mark, thread->mark - 1);
}
