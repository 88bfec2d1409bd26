/* The two syscall probes. They run for every process on the machine, so they leave early. */
#pragma once

#include "bpf/membership.bpf.h"
#include "bpf/plan.bpf.h"
#include "bpf/repair.bpf.h"
#include "bpf/stack.bpf.h"

struct {
	__uint(type, BPF_MAP_TYPE_ARRAY);
	__uint(map_flags, BPF_F_MMAPABLE);
	__type(key, __u32);
	__type(value, struct weir_call_counters);
} call_counters SEC(".maps");

enum {
	PLAN_IS_EXEC = WEIR_PLAN_IS_EXECVE | WEIR_PLAN_IS_EXECVEAT,
	CALL_NEEDS_COLLECTOR = WEIR_CALL_INCOMPLETE | WEIR_CALL_DEEP_STACK,
};

enum call_verdict {
	CALL_FILTERED,
	CALL_SELECTED,
	CALL_GATED,
	CALL_LOST,
};

/* Each object defines these four. Only that of events has conditions, gates and signals. */
static __always_inline enum call_verdict judge_enter(struct thread *thread, struct pt_regs *regs,
						     bool selected);
static __always_inline void amend_enter(struct scratch *scratch, struct thread *thread);
static __always_inline void judge_exit(struct thread *thread, __s64 result);
/* Returns whether a signal is on its way. */
static __always_inline bool signal_at_exit(struct thread *thread);

/* Counts a call that is not recorded, where another program may be counting too. */
static __always_inline void count_late(struct weir_call_counters *counters,
				       enum call_verdict verdict, __s64 count)
{
	if (verdict == CALL_FILTERED)
		__sync_fetch_and_add(&counters->filtered_late, count);
	else if (verdict == CALL_GATED)
		__sync_fetch_and_add(&counters->gated, count);
	else if (verdict == CALL_LOST)
		__sync_fetch_and_add(&counters->lost_enters, count);
}

static __always_inline const struct weir_call_plan *plan_of(enum weir_abi abi, int number)
{
	__u64 index = (__u32)number;

	barrier_var(index);
	if (index >= WEIR_PLAN_CALLS)
		index = WEIR_PLAN_CALLS - 1;
	return &plans.calls[abi % WEIR_ABI_COUNT][index];
}

/* Reads the arguments, and returns the number of the call that this one stands for. */
static __always_inline int note_i386_call(struct thread *thread, struct task_struct *task,
					  int number)
{
	read_arguments((struct pt_regs *)bpf_task_pt_regs(task), WEIR_ABI_I386,
		       thread->registers.values);
	return unpack_subcall(task, number, thread->registers.values);
}

__noinline int note_own_i386_call(struct thread *thread, int number)
{
	return thread ? note_i386_call(thread, bpf_get_current_task_btf(), number) : number;
}

/* Remembers a call in the thread's state, and returns whether the user has asked for it. */
static __always_inline bool note_call(struct thread *thread, struct task_struct *task,
				      struct pt_regs *regs, int number, bool is_own)
{
	enum weir_abi abi = call_abi(task);

	if (unlikely(abi == WEIR_ABI_I386))
		number = is_own ? note_own_i386_call(thread, number)
				: note_i386_call(thread, task, number);
	const struct weir_call_plan *plan = plan_of(abi, number);

	thread->call = (struct weir_call_id){ .number = number, .abi = abi };
	thread->plan = *plan;
	thread->phase = IN_UNSEEN_CALL;
	if (!plan->flags)
		return false;
	if (likely(abi != WEIR_ABI_I386))
		read_arguments(regs, abi, thread->registers.values);
	if (unlikely(plan->flags & PLAN_IS_EXEC)) {
		thread->call.flags = WEIR_CALL_EXEC;
		thread->was_hidden = thread->hidden;
		thread->hidden = false;
		thread->image.first_argument_size = 0;
	}
	return plan->flags & WEIR_PLAN_SELECTED;
}

/* Each shortcut is more for the verifier to check at the start, so a rare path takes none. */
enum code_path {
	RARE_PATH,
	HOT_PATH,
};

static __always_inline void run_call_plan(struct scratch *scratch, struct thread *thread,
					  __u32 first_step, enum code_path path)
{
	if (!first_step)
		return;
	scratch->word_size = word_size(thread->call.abi);
	thread->is_copying = true;
	if (path == RARE_PATH || !run_single_copy(scratch, &thread->registers, first_step))
		run_plan(scratch, &thread->registers, first_step);
	thread->is_copying = false;
}

/* Returns whether the record is safe. `call` is in the record, and may become incomplete. */
static __always_inline bool store_call(struct scratch *scratch, struct thread *thread,
				       struct weir_call_id *call, __u16 if_cut,
				       enum ring_share share, __u32 cpu, enum code_path path)
{
	if (scratch_was_shared(scratch, thread))
		return false;
	if (path == HOT_PATH &&
	    likely(store_quickly(thread, (void *)scratch->data, scratch->size, cpu)))
		return true;
	enum store_result result = store_scratch(scratch, thread, share);

	if (likely(result != STORE_SPILL))
		return result == STORE_DONE;
	if (cut_for_spill(scratch))
		call->flags |= if_cut;
	return spill_scratch(scratch, thread);
}

/* Records the enter of the call in thread->call. */
static __always_inline void record_enter_inline(struct scratch *scratch, struct thread *thread,
						__u32 cpu, enum code_path path)
{
	if (!scratch)
		return;
	struct weir_enter *enter =
		record_start(scratch, thread, WEIR_RECORD_ENTER, sizeof(*enter), cpu);

	__builtin_memcpy(enter->args, thread->registers.values, sizeof(enter->args));
	thread->registers.values[WEIR_PLAN_FAILED] = 0;
	add_new_comm(scratch, bpf_get_current_task_btf(), thread);
	run_call_plan(scratch, thread, thread->plan.enter, path);
	amend_enter(scratch, thread);
	if (settings.stacks)
		add_stack_of_call(scratch, thread);
	enter->call = thread->call;
	if (unlikely(scratch->incomplete))
		enter->call.flags |= WEIR_CALL_INCOMPLETE;

	if (likely(store_call(scratch, thread, &enter->call, WEIR_CALL_INCOMPLETE, SHARE_ENTER, cpu,
			      path))) {
		thread->call.flags = enter->call.flags;
		thread->phase = IN_CALL;
		return;
	}
	struct weir_call_counters *counters = bpf_map_lookup_elem(&call_counters, &cpu);
	if (counters)
		__sync_fetch_and_add(&counters->lost_enters, 1);
	forget_comm(thread);
}

__noinline int record_enter(struct scratch *scratch, struct thread *thread, __u32 cpu)
{
	if (thread)
		record_enter_inline(scratch, thread, cpu, RARE_PATH);
	return 0;
}

/* A successful exec has destroyed the caller's memory, but the new stack has the same strings. */
static __always_inline void add_exec_image(struct scratch *scratch, struct thread *thread)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct mm_struct *mm = BPF_CORE_READ(task, mm);
	struct weir_piece *piece = piece_start(scratch, WEIR_PIECE_EXEC_IMAGE, 0);
	struct weir_exec_image *image = &thread->image;

	if (!piece)
		return;
	image->arguments = BPF_CORE_READ(mm, arg_start);
	image->environment = BPF_CORE_READ(mm, env_start);
	image->file_name = BPF_CORE_READ(mm, env_end);
	bpf_probe_read_kernel(piece + 1, sizeof(*image), image);
	piece_end(scratch, piece,
		  offsetof(struct weir_exec_image, first_argument) + image->first_argument_size);
	/* The spill may cut the rest, but the collector needs this piece. */
	scratch->short_size = scratch->size;
	add_string(scratch, image->file_name, PATH_MAX);
	add_memory(scratch, image->arguments, image->file_name - image->arguments);
}

/* The kernel has read the arguments by now, so their pages are resident. */
__noinline int retry_enter_plan(struct scratch *scratch, struct thread *thread, __s64 result)
{
	if (!scratch || !thread)
		return 0;
	__u64 *values = thread->registers.values;

	scratch->piece_flags = WEIR_PIECE_LATE;
	if (thread->call.flags & WEIR_CALL_EXEC && !result) {
		add_exec_image(scratch, thread);
	} else {
		values[WEIR_PLAN_FAILED] = 0;
		run_call_plan(scratch, thread, thread->plan.enter, RARE_PATH);
	}
	if (thread->call.flags & WEIR_CALL_DEEP_STACK)
		scratch->incomplete = true;
	scratch->piece_flags = 0;
	return 0;
}

static __always_inline void record_exit(struct scratch *scratch, struct thread *thread, __u32 cpu,
					__s64 result)
{
	struct weir_exit *exit =
		record_start(scratch, thread, WEIR_RECORD_EXIT, sizeof(*exit), cpu);
	__u16 if_incomplete = WEIR_CALL_INCOMPLETE | WEIR_CALL_HELD;

	exit->result = result;
	exit->call = thread->call;
	exit->call.flags &= WEIR_CALL_EXEC;
	if (unlikely(thread->call.flags & WEIR_CALL_INCOMPLETE))
		retry_enter_plan(scratch, thread, result);
	thread->registers.values[WEIR_PLAN_RESULT] = result;
	thread->registers.values[WEIR_PLAN_FAILED] = (__u64)result >= (__u64)-WEIR_MAX_ERRNO;
	run_call_plan(scratch, thread, thread->plan.exit, HOT_PATH);
	if (unlikely(scratch->incomplete)) {
		exit->call.flags |= WEIR_CALL_INCOMPLETE;
		if (can_park(bpf_get_current_task_btf(), thread))
			exit->call.flags |= WEIR_CALL_HELD;
	}
	if (likely(store_call(scratch, thread, &exit->call, if_incomplete, SHARE_ALL, cpu,
			      HOT_PATH))) {
		if (unlikely(exit->call.flags & WEIR_CALL_HELD))
			need_park(thread, WEIR_PARK_COLLECT);
		return;
	}
	struct weir_call_counters *counters = bpf_map_lookup_elem(&call_counters, &cpu);
	if (counters)
		__sync_fetch_and_add(&counters->lost_exits, 1);
}

/* A call that seccomp denied, or that was running at attach, has had no enter. */
static __always_inline void enter_late(struct thread *thread, struct task_struct *task,
				       struct pt_regs *regs)
{
	__u32 cpu = bpf_get_smp_processor_id();
	struct weir_call_counters *counters = bpf_map_lookup_elem(&call_counters, &cpu);

	if (!counters || thread->hidden || call_number(regs) == -1)
		return;
	__sync_fetch_and_add(&counters->produced_late, 1);
	enum call_verdict verdict =
		judge_enter(thread, regs, note_call(thread, task, regs, call_number(regs), true));

	/* A result of 0 from seccomp does not mean that there is a new program. */
	thread->call.flags = (thread->call.flags & ~WEIR_CALL_EXEC) | WEIR_CALL_UNSEEN;
	if (verdict == CALL_SELECTED)
		record_enter(scratch_of(cpu, WEIR_SCRATCH_EXIT), thread, cpu);
	count_late(counters, verdict, 1);
}

/*
 * A call that only the thread's death has interrupted never returns, and so has no result. One that
 * a fatal signal has interrupted keeps it, although the kernel has turned that into SIGKILL too.
 */
__noinline int is_killed_in_call(void)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct signal_struct *process = BPF_CORE_READ(task, signal);
	__u32 cause = BPF_CORE_READ(process, group_exit_code);
	__u64 pending = task->pending.signal.sig[0];

	if (!(pending & SIGNAL_BIT(SIGKILL)))
		return false;
	if (task->pid == task->tgid)
		pending |= BPF_CORE_READ(process, shared_pending.signal.sig[0]);
	return cause == SIGKILL || cause - 1 >= 64 || !(pending >> (cause - 1) % 64 & 1);
}

static __always_inline bool is_interruption(__s64 result)
{
	return (result <= -ERESTARTSYS && result >= -ERESTART_RESTARTBLOCK) || result == -EINTR;
}

static __always_inline void handle_enter(struct task_struct *task, struct thread *thread,
					 struct pt_regs *regs, int number)
{
	bool selected = note_call(thread, task, regs, number, true);
	__u32 cpu = bpf_get_smp_processor_id();
	struct weir_call_counters *counters = bpf_map_lookup_elem(&call_counters, &cpu);

	if (!counters || unlikely(thread->hidden))
		return;
	counters->produced++;
	if (settings.way) {
		thread->call_tick = bpf_jiffies64();
		if (unlikely(thread->mark))
			withdraw_park(thread);
	}
	enum call_verdict verdict = judge_enter(thread, regs, selected);

	if (verdict == CALL_SELECTED)
		record_enter_inline(scratch_of(cpu, WEIR_SCRATCH_ENTER), thread, cpu, HOT_PATH);
	else if (verdict == CALL_FILTERED)
		counters->filtered++;
	else
		count_late(counters, verdict, 1);
}

/* A /tmp of its own ends with the process, so the thread waits once while weir opens that. */
static __always_inline void wait_for_perf_map(struct task_struct *task, struct thread *thread)
{
	if (thread->exec_with_jit == task->self_exec_id)
		return;
	thread->exec_with_jit = task->self_exec_id;
	if ((__u64)BPF_CORE_READ(task, fs, root.mnt) != control.root_mount)
		need_park(thread, WEIR_PARK_OPEN);
}

static __always_inline void handle_exit(struct task_struct *task, struct thread *thread,
					struct pt_regs *regs, long raw_result)
{
	if (unlikely(thread->phase == BETWEEN_CALLS))
		enter_late(thread, task, regs);
	__s64 result = call_result(raw_result, thread->call.abi);

	if (settings.way && unlikely(result == -EINTR))
		result = note_interruption(thread);
	judge_exit(thread, result);
	if (thread->phase == IN_CALL &&
	    !(unlikely(is_interruption(result)) && is_killed_in_call())) {
		__u32 cpu = bpf_get_smp_processor_id();
		struct scratch *scratch = scratch_of(cpu, WEIR_SCRATCH_EXIT);

		if (scratch)
			record_exit(scratch, thread, cpu, result);
		if (settings.park_always)
			need_park(thread, WEIR_PARK_ALWAYS);
	}
	thread->phase = BETWEEN_CALLS;
	if (unlikely(thread->call.flags & WEIR_CALL_EXEC))
		thread->hidden = thread->was_hidden && result < 0;
	bool has_signal = signal_at_exit(thread);

	if (!settings.way)
		return;
	if (unlikely(thread->plan.flags & (WEIR_PLAN_IS_PTRACE | WEIR_PLAN_IS_PRCTL)))
		look_for_tracer(thread, result);
	/* A short program may be deleted within a millisecond. A held tree has just stopped. */
	if (settings.stacks && settings.way == WEIR_WAY_CATCHERS && !settings.drops &&
	    unlikely(thread->call.flags & WEIR_CALL_EXEC) && !result)
		need_park(thread, WEIR_PARK_OPEN);
	if (settings.stacks && !settings.drops && unlikely(maps_generated_code(thread->call, regs)))
		wait_for_perf_map(task, thread);
	if (likely(!may_have_signal(task)))
		thread->quiet_tick = thread->call_tick;
	else if (result > 0)
		look_for_cut(thread);
	if (unlikely(thread->park_need | thread->mark))
		park(thread, has_signal && settings.way == WEIR_WAY_HELD ? AT_SIGNAL : AT_EXIT);
}

PROGRAM("tp_btf/sys_enter")
int BPF_PROG(on_enter, struct pt_regs *regs, long number)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct thread *thread = thread_at_enter(task);

	if (thread)
		handle_enter(task, thread, regs, number);
	return 0;
}

PROGRAM("tp_btf/sys_exit")
int BPF_PROG(on_exit, struct pt_regs *regs, long result)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct thread *thread = thread_at_exit(task);

	if (thread)
		handle_exit(task, thread, regs, result);
	return 0;
}

/* The same for perf's tracepoints, where the two above could be preempted. */
PROGRAM("tracepoint")
int on_perf_enter(struct trace_event_raw_sys_enter *fields)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct thread *thread = thread_at_enter(task);

	if (thread)
		handle_enter(task, thread, (struct pt_regs *)bpf_task_pt_regs(task), fields->id);
	return LET_PERF_SEE_IT;
}

PROGRAM("tracepoint")
int on_perf_exit(struct trace_event_raw_sys_exit *fields)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct thread *thread = thread_at_exit(task);

	if (thread)
		handle_exit(task, thread, (struct pt_regs *)bpf_task_pt_regs(task), fields->ret);
	return LET_PERF_SEE_IT;
}
