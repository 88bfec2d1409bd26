/* Finding the calls that weir has disturbed, which user space then repeats or finishes. */
#pragma once

#include "bpf/park.bpf.h"
#include "bpf/x86.bpf.h"

/*
 * The kernel drops an ignored signal at once, unless it is sent to a thread that is ptraced. Such a
 * stray signal wakes that thread, or if that is stopped, another one of the process.
 */
static __always_inline void note_stray_signal(struct task_struct *task, struct thread *thread,
					      int signal)
{
	/* A catcher frees the mark before it detaches, so the mark cannot say who ptraces. */
	bool is_held = settings.way == WEIR_WAY_CATCHERS ? task->ptrace : is_supervised(task);

	if (!is_held || !is_ignored(task, signal) ||
	    task->blocked.sig[0] >> (__u32)(signal - 1) % 64 & 1)
		return;
	struct weir_mark *mark = own_mark(thread);

	if (mark && mark->signal == signal)
		return;
	leader_of(task, thread)->stray_tick = bpf_jiffies64();
}

/* `set` is not empty. */
static __always_inline __u32 lowest_signal(__u64 set)
{
	__u32 signal = 1;

#pragma unroll
	for (__u32 half = 32; half; half /= 2) {
		__u32 shift = (((set & ((1ULL << half) - 1)) - 1) >> 63) * half;

		set >>= shift;
		signal += shift;
	}
	return signal;
}

/*
 * For a thread that a signal may have woken. A stray one is still queued, or else was noted before
 * another thread could take it. A thread without siblings takes it itself, and is ptraced then.
 */
__noinline int look_for_cut(struct thread *thread)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct signal_struct *process = BPF_CORE_READ(task, signal);

	if (!thread || BPF_CORE_READ(process, live.counter) < 2)
		return 0;
	__u64 pending =
		BPF_CORE_READ(process, shared_pending.signal.sig[0]) & ~task->blocked.sig[0];
	__u64 stray_tick = READ_ONCE(leader_of(task, thread)->stray_tick);

	if (pending ? is_ignored(task, lowest_signal(pending))
		    : stray_tick && stray_tick >= thread->quiet_tick)
		need_park(thread, WEIR_PARK_REPAIR);
	return 0;
}

/* For a call that has failed with EINTR. Returns the result that the program will get. */
__noinline int note_interruption(struct thread *thread)
{
	/* Two ticks short, since the count of them can lag. */
	const __u64 margin = 2;
	struct weir_marks *all = all_marks();

	if (!thread || !all)
		return -EINTR;
	struct weir_interruption *noted = &all->interruptions[thread->tid % WEIR_STAMP_SLOTS];

	if (noted->tid == thread->tid && noted->is_timeout) {
		noted->is_timeout = false;
		return noted->timeout_result;
	}
	__u64 ticks = thread->call_tick ? bpf_jiffies64() - thread->call_tick : 0;

	*noted = (struct weir_interruption){
		bpf_ktime_get_ns() - (ticks > margin ? ticks - margin : 0) * settings.tick,
		thread->tid,
	};
	look_for_cut(thread);
	return -EINTR;
}

static __always_inline void note_wanted(struct weir_marks *all, __u32 tid)
{
	all->wanted[tid % WEIR_STAMP_SLOTS] = (struct weir_stamp){ bpf_ktime_get_ns(), tid };
}

/* For ptrace and prctl: a debugger or LeakSanitizer in the traced tree may find weir in its way. */
__noinline int look_for_tracer(struct thread *thread, __s64 result)
{
	struct weir_marks *all = all_marks();

	if (!thread || !all)
		return 0;
	const __u64 *args = thread->registers.values;
	bool is_refused = thread->plan.flags & WEIR_PLAN_IS_PTRACE && result == -EPERM;
	bool names_tracer = thread->plan.flags & WEIR_PLAN_IS_PRCTL &&
			    (__u32)args[0] == PR_SET_PTRACER && args[1];

	if (settings.way == WEIR_WAY_HELD) {
		if (is_refused || names_tracer)
			need_park(thread, WEIR_PARK_YIELD);
		return 0;
	}
	if (names_tracer && !settings.follow)
		note_wanted(all, thread->tid);
	__u64 call_start =
		bpf_ktime_get_ns() - (bpf_jiffies64() - thread->call_tick + 1) * settings.tick;

	if (is_refused && (args[0] == PTRACE_ATTACH || args[0] == PTRACE_SEIZE) &&
	    weir_stamp_is_since(all->takes, args[1], call_start)) {
		note_wanted(all, args[1]);
		need_park(thread, WEIR_PARK_YIELD);
	}
	return 0;
}
