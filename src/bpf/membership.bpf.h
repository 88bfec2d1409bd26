/*
 * Scopes that are not a tree: a cgroup, or the whole machine. A thread joins and leaves at its own
 * next call, so that none is missed. The supervisor hears of that, and of moves between cgroups.
 */
#pragma once

#include "bpf/park.bpf.h"
#include "bpf/start.bpf.h"

struct ancestry {
	struct cgroup *cgroup;
	__u64 id;
};

static long look_at_ancestor(__u32 index, struct ancestry *search)
{
	if (!search->cgroup || id_of_cgroup(search->cgroup) == search->id)
		return 1;
	search->cgroup = parent_of(search->cgroup);
	return 0;
}

/* Takes the address of a cgroup. This is also how the level of the scope's is learned. */
__noinline int is_below_scope(__u64 address)
{
	struct ancestry search = { (void *)address, control.cgroup_id };

	bpf_loop(DEEPEST_CGROUP, look_at_ancestor, &search, 0);
	if (!search.cgroup || id_of_cgroup(search.cgroup) != search.id)
		return false;
	control.cgroup_level = level_of_cgroup(search.cgroup);
	return true;
}

enum {
	QUICK_STEPS_UP = 3
};

/* Every call of the machine comes here, and the helper alone would cost a fifth of the probe. */
static __always_inline bool current_is_in_cgroup(struct task_struct *task)
{
	if (settings.scope != WEIR_BPF_SCOPE_CGROUP)
		return true;
	struct cgroup *cgroup = task->cgroups->dfl_cgrp;
	int level = control.cgroup_level;
	int steps = cgroup->level - level;

	if (steps > QUICK_STEPS_UP)
		return bpf_get_current_ancestor_cgroup_id(level) == control.cgroup_id;
#pragma unroll
	for (int step = 0; step < QUICK_STEPS_UP; step++) {
		if (step < steps)
			cgroup = cgroup->self.parent->cgroup;
	}
	return steps >= 0 && cgroup->kn->id == control.cgroup_id;
}

static __always_inline bool is_in_cgroup(struct task_struct *task)
{
	return settings.scope != WEIR_BPF_SCOPE_CGROUP || is_below_scope((__u64)cgroup_of(task));
}

/* The catchers and the doorbell are in a child of weir that has no exit signal. */
static __always_inline bool is_helper(struct task_struct *task)
{
	return !BPF_CORE_READ(task, group_leader, exit_signal) &&
	       BPF_CORE_READ(task, real_parent, tgid) == control.weir_pid;
}

/* Whatever its cgroup. */
static __always_inline bool may_join(struct task_struct *task)
{
	if (task->tgid == control.weir_pid || task->flags & (PF_KTHREAD | PF_EXITING) ||
	    !is_visible(task) || is_helper(task))
		return false;
	__u32 pid = visible_id(BPF_CORE_READ(task, group_leader));
	const __u32 *exemption = bpf_map_lookup_elem(&exempt, &pid);

	return !exemption || *exemption != WEIR_NEVER_TRACED;
}

static __always_inline void tell_supervisor(enum weir_news kind, __u32 tid)
{
	__u32 news = kind << WEIR_NEWS_SHIFT | tid;

	if (settings.scope == WEIR_BPF_SCOPE_CGROUP &&
	    bpf_ringbuf_output(&doorbell, &news, sizeof(news), BPF_RB_FORCE_WAKEUP) &&
	    settings.arms_joiners)
		__sync_fetch_and_add(&control.late_armings, 1);
}

/* For a thread that has not inherited its place in the trace, nor the probes that go with it. */
static __always_inline void note_joining(struct thread *thread)
{
	tell_supervisor(WEIR_NEWS_JOINED, thread->tid);
	if (settings.arms_joiners)
		need_park(thread, WEIR_PARK_ARM);
}

static const struct thread joiner = { .phase = BETWEEN_CALLS };

__noinline int join(void)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct thread *thread = !control.closed && may_join(task) ? move_in(task, &joiner) : NULL;

	if (!thread)
		return false;
	start_thread(thread, task);
	announce(task, thread, thread);
	note_joining(thread);
	return true;
}

/* Without a record of the end, and for good unless it joins again. */
static __always_inline void detach(struct task_struct *task, struct thread *thread)
{
	union note note;

	start_note(&note, thread, WEIR_RECORD_DETACH, sizeof(note.header));
	store_note(thread, &note, sizeof(note.header));
	if (end_thread(thread))
		wake_reader();
	move_out(task);
}

__noinline int leave(struct thread *thread)
{
	struct task_struct *task = bpf_get_current_task_btf();

	if (!thread)
		return 0;
	if (thread->mark)
		withdraw_park(thread);
	tell_supervisor(WEIR_NEWS_LEFT, thread->tid);
	detach(task, thread);
	bpf_task_storage_delete(&tenancies, task);
	return 0;
}

/* At a call's exit: the current thread's state, if it is in scope or has just come into it. */
static __always_inline struct thread *thread_at_exit(struct task_struct *task)
{
	struct thread *thread = thread_of(task);

	if (!settings.scope || thread || !current_is_in_cgroup(task) || !control.is_open)
		return thread;
	return join() ? thread_of(task) : NULL;
}

/* The same at an enter. A thread leaves only here, so the call that moves it is shown whole. */
static __always_inline struct thread *thread_at_enter(struct task_struct *task)
{
	struct thread *thread = thread_at_exit(task);

	if (!thread || likely(current_is_in_cgroup(task)))
		return thread;
	leave(thread);
	return NULL;
}
