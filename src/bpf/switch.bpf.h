/*
 * For --waits: a record each time that a traced thread leaves a CPU, and one when it is back. The
 * wakeup in between is kept in the thread's state, and goes with the second record.
 */
#pragma once

#include "bpf/interrupt.bpf.h"
#include "bpf/ring.bpf.h"
#include "bpf/x86.bpf.h"

enum {
	LONG_TURN = 200 * 1000, /* nanoseconds */
	KEPT_TURNS = 8,
};

/* The time for which one task has had a CPU. */
struct turn {
	__u64 start, end;
	__u64 comm[WEIR_COMM_SIZE / sizeof(__u64)];
	__u32 id;
};

struct cpu_turns {
	__u64 last_switch;
	__u32 count;
	struct turn long_ones[KEPT_TURNS];
};

struct {
	__uint(type, BPF_MAP_TYPE_PERCPU_ARRAY);
	__uint(max_entries, 1);
	__type(key, __u32);
	__type(value, struct cpu_turns);
} turns SEC(".maps");

/* Waking an idle reader would take the CPU from the thread, and so make two more records. */
static __always_inline void store_switch(union note *note, __u64 size)
{
	struct ring_place place;

	note->header.cpu = bpf_get_smp_processor_id();
	if (likely(find_place(&place, note->header.cpu, size) && fits(&place, SHARE_UNPARKED) &&
		   !passes_wake_level(&place) && reserve(&place)))
		fill_small(&place, &note->header, NULL);
	else if (!store_stranger_note(note, size))
		__sync_fetch_and_add(&control.lost_switches, 1);
}

static __always_inline __u32 id_of_any(struct task_struct *task)
{
	if (likely(!control.pid_level))
		return task->pid;
	return is_visible(task) ? visible_id(task) : 0;
}

static __always_inline void copy_comm(void *copy, const void *comm)
{
	((__u64 *)copy)[0] = ((const __u64 *)comm)[0];
	((__u64 *)copy)[1] = ((const __u64 *)comm)[1];
}

/* Fills in the body for a thread that is off its CPU. `state` is the kernel's, or 0 if it can run.
 */
static __always_inline void describe_wait(struct weir_switch_out *out, struct task_struct *task,
					  struct thread *thread, __u32 state)
{
	out->call.number = -1;
	if (unlikely(thread->hidden || (state & TASK_TRACED && is_supervised(task)) ||
		     ((!state || state & TASK_TRACED) && own_mark(thread)))) {
		out->state = WEIR_STATE_PARKED;
		return;
	}
	out->state = state ? WEIR_STATE_BLOCKED : WEIR_STATE_RUNNABLE;
	if (unlikely(state & (TASK_STOPPED | TASK_TRACED))) {
		out->flags = WEIR_SWITCH_STOPPED;
	} else if (state) {
		out->call.number = call_number((struct pt_regs *)bpf_task_pt_regs(task));
		out->call.abi = call_abi(task);
	}
}

/*
 * A packet on loopback or veth is received in a soft interrupt, but one that runs at once, inside
 * the sender's syscall. Such packets come from the CPU's backlog, and those of a device do not.
 */
static __always_inline bool is_delivering_own_packet(struct task_struct *task)
{
	struct softnet_data *network = this_run_queue() + settings.per_cpu.softnet_offset;

	return settings.per_cpu.softnet_offset && !(task->flags & PF_KTHREAD) && task->pid &&
	       call_number((struct pt_regs *)bpf_task_pt_regs(task)) >= 0 &&
	       BPF_CORE_READ(network, backlog.state) & NAPI_SCHEDULED;
}

/* A busy kernel leaves soft interrupts to this thread, and who has raised them is then unknown. */
static __always_inline bool is_softirq_thread(struct task_struct *task)
{
	return task->flags & PF_KTHREAD &&
	       *(const __u64 *)task->comm == *(const __u64 *)"ksoftirqd";
}

PROGRAM("tp_btf/sched_waking")
int BPF_PROG(on_wake, struct task_struct *woken)
{
	struct task_struct *waker = bpf_get_current_task_btf();
	struct thread *thread = thread_of(woken);

	if (!thread)
		return 0;
	__u32 level = interrupt_level();

	if (level && !(level == SERVING_SOFTIRQ &&
		       (is_softirq_thread(waker) || is_delivering_own_packet(waker)))) {
		thread->wakeup = (struct wakeup){ .flags = WEIR_WAKER_IS_INTERRUPT };
	} else {
		const struct thread *traced = thread_of(waker);

		thread->wakeup.flags = traced ? WEIR_WAKER_IS_TRACED : 0;
		thread->wakeup.waker = traced ? traced->tid : id_of_any(waker);
		copy_comm(thread->wakeup.comm, waker->comm);
	}
	thread->wakeup.time = bpf_ktime_get_ns();
	return 0;
}

static __always_inline void end_turn(struct cpu_turns *cpu, struct task_struct *task, __u64 now)
{
	if (task->pid && cpu->last_switch && now - cpu->last_switch >= LONG_TURN) {
		struct turn *turn = &cpu->long_ones[cpu->count++ % KEPT_TURNS];

		turn->start = cpu->last_switch;
		turn->end = now;
		turn->id = id_of_any(task);
		copy_comm(turn->comm, task->comm);
	}
	cpu->last_switch = now;
}

/* The very last task is often one of the kernel's, which has run for a moment after the real cause.
 */
__noinline int name_longest_turn(union note *note, struct cpu_turns *cpu, __u64 since)
{
	struct weir_switch_in *in = (void *)note;
	__u64 longest = LONG_TURN / 2;

	if (!note || !cpu)
		return 0;
	for (int index = 0; index < KEPT_TURNS; index++) {
		const struct turn *turn = &cpu->long_ones[index];
		__u64 start = turn->start > since ? turn->start : since;

		if (turn->end <= start + longest)
			continue;
		longest = turn->end - start;
		in->ahead = turn->id;
		copy_comm(in->ahead_comm, turn->comm);
	}
	return 0;
}

PROGRAM("tp_btf/sched_switch")
int BPF_PROG(on_cpu_switch, bool preempted, struct task_struct *previous, struct task_struct *next,
	     unsigned int state)
{
	__u32 only = 0;
	struct cpu_turns *cpu = bpf_map_lookup_elem(&turns, &only);
	struct thread *thread = thread_of(previous);
	__u64 now = bpf_ktime_get_ns();
	union note note;

	if (!cpu)
		return 0;
	end_turn(cpu, previous, now);
	if (thread && !thread->has_ended) {
		struct weir_switch_out *out =
			start_note(&note, thread, WEIR_RECORD_SWITCH_OUT, sizeof(*out));

		thread->left_cpu_at = now;
		describe_wait(out, previous, thread, preempted ? 0 : state);
		store_switch(&note, sizeof(*out));
	}
	thread = thread_of(next);
	if (!thread || thread->has_ended)
		return 0;
	struct weir_switch_in *in = start_note(&note, thread, WEIR_RECORD_SWITCH_IN, sizeof(*in));

	if (thread->wakeup.time) {
		in->woken_at = thread->wakeup.time;
		in->flags = thread->wakeup.flags;
		in->waker = thread->wakeup.waker;
		copy_comm(in->waker_comm, thread->wakeup.comm);
		thread->wakeup.time = 0;
	}
	if (previous->pid) {
		in->ahead = id_of_any(previous);
		copy_comm(in->ahead_comm, previous->comm);
	}
	__u64 since = in->woken_at > thread->left_cpu_at ? in->woken_at : thread->left_cpu_at;

	if (now - since >= LONG_TURN)
		name_longest_turn(&note, cpu, since);
	store_switch(&note, sizeof(*in));
	return 0;
}
