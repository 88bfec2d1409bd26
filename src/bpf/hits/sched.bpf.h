/*
 * The scheduler's events. They come through tp_btf, since perf's guard against recursion would drop
 * the wakeups that the reader's own wakeup consists of.
 */
#pragma once

#include "bpf/hits/perf.bpf.h"

static __always_inline bool is_weir(struct task_struct *task)
{
	return task->tgid == control.weir_pid && !in_scope(task);
}

static __always_inline bool is_weir_or_helper(struct task_struct *task)
{
	return is_weir(task) || is_helper(task);
}

static __always_inline void apply_scheduler_rules(struct work *work, void *context, __u32 first)
{
	struct weir_rule *rule = item_at(&rules, first);

	if (rule)
		note_common_fields(work, rule);
	if (work->own)
		note_kernel_stack(work, context);
	apply_rules(work, first);
	finish(work);
}

static __always_inline int wake(void *context, struct task_struct *woken, __u32 rule)
{
	struct task_struct *waker = bpf_get_current_task_btf();
	bool woken_counts = is_observed(woken);
	bool waker_counts = is_observed(waker);

	if (!woken_counts && !waker_counts && !(is_irq_worker(waker) && is_weir(woken)))
		return 0;
	bool interrupt = interrupt_level();

	/* An interrupt is not the thread's doing, unless it is how the thread wakes the reader. */
	if (interrupt && !woken_counts && !is_weir(woken))
		return 0;
	bool about_waker = waker_counts && (!interrupt || !woken_counts);
	struct work *work = work_start(about_waker ? waker : woken);

	if (!work) {
		lose_occurrence(rule);
		return 0;
	}
	if (!about_waker && !interrupt) {
		work->stranger = true;
		note_ids(work, waker);
		note_comm(work, waker);
	}
	struct weir_wakeup_fields *fields = (void *)work->facts.fields;

	bpf_probe_read_kernel(fields->comm, WEIR_COMM_SIZE, woken->comm);
	fields->pid = last_id_or_zero(woken);
	fields->prio = woken->prio;
	fields->target_cpu = TASK_FIELD(woken, thread_info.cpu);
	work->fields_size = sizeof(*fields);
	work->value = fields->pid;
	work->flags = interrupt ? WEIR_HIT_INTERRUPT : 0;
	if (is_weir_or_helper(woken) || (!interrupt && is_weir_or_helper(waker)))
		work->flags |= WEIR_HIT_BY_WEIR;
	apply_scheduler_rules(work, context, rule);
	return 0;
}

PROGRAM("tp_btf/sched_waking")
int BPF_PROG(on_waking, struct task_struct *woken)
{
	return wake(ctx, woken, event_settings.first_rules[WEIR_FIXED_WAKING]);
}

PROGRAM("tp_btf/sched_wakeup")
int BPF_PROG(on_wakeup, struct task_struct *woken)
{
	return wake(ctx, woken, event_settings.first_rules[WEIR_FIXED_WAKEUP]);
}

/* The one bit that the tracepoint reports for a task's state. */
__noinline int reported_state(__u32 state, __u32 exit_state)
{
	if ((state & TASK_IDLE) == TASK_IDLE)
		return TASK_REPORT_IDLE;
	if (state & TASK_RTLOCK_OR_FROZEN)
		return TASK_UNINTERRUPTIBLE;
	state = (state | exit_state) & TASK_REPORT;
	state |= state >> 1;
	state |= state >> 2;
	state |= state >> 4;
	return (state + 1) / 2;
}

PROGRAM("tp_btf/sched_switch")
int BPF_PROG(on_switch, bool preempted, struct task_struct *previous, struct task_struct *next,
	     unsigned int state)
{
	__u32 rule = event_settings.first_rules[WEIR_FIXED_SWITCH];
	bool about_previous = is_observed(previous);

	if (!about_previous && !is_observed(next))
		return 0;
	struct work *work = work_start(about_previous ? previous : next);

	if (!work) {
		lose_occurrence(rule);
		return 0;
	}
	struct weir_switch_fields *fields = (void *)work->facts.fields;

	bpf_probe_read_kernel(fields->prev_comm, WEIR_COMM_SIZE, previous->comm);
	bpf_probe_read_kernel(fields->next_comm, WEIR_COMM_SIZE, next->comm);
	work->other = fields->prev_pid = last_id_or_zero(previous);
	work->value = fields->next_pid = last_id_or_zero(next);
	fields->prev_prio = previous->prio;
	fields->next_prio = next->prio;
	fields->prev_state = preempted ? TASK_REPORT_PREEMPTED
				       : reported_state(state, TASK_FIELD(previous, exit_state));
	work->fields_size = sizeof(*fields);
	if (is_weir_or_helper(previous) || is_weir_or_helper(next))
		work->flags = WEIR_HIT_BY_WEIR;
	apply_scheduler_rules(work, ctx, rule);
	return 0;
}

static __always_inline void read_meters_for(struct task_struct *task, bool counts)
{
	struct work *work = work_start(task);

	if (!work)
		return;
	work->stranger = !counts;
	read_meters(work);
	work_end(work);
}

PROGRAM("tp_btf/sched_switch")
int BPF_PROG(on_meter_switch, bool preempted, struct task_struct *previous,
	     struct task_struct *next)
{
	bool counts = in_scope(previous);

	if (counts || in_scope(next))
		read_meters_for(previous, counts);
	return 0;
}

/* A thread that runs on and on would not notice that another has moved the gate of its process. */
PROGRAM("perf_event")
int on_meter_tick(void *context)
{
	struct task_struct *task = bpf_get_current_task_btf();

	if (in_scope(task))
		read_meters_for(task, true);
	return 0;
}
