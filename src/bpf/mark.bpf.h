/* A thread's mark, as the programs see it. */
#pragma once

#include "bpf/mark.h"
#include "bpf/thread.bpf.h"

struct {
	__uint(type, BPF_MAP_TYPE_ARRAY);
	__uint(map_flags, BPF_F_MMAPABLE);
	__uint(max_entries, 1);
	__uint(key_size, sizeof(__u32));
	__uint(value_size, sizeof(struct weir_marks));
} marks SEC(".maps");

/* An enum weir_exemption for each of some processes. */
struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(max_entries, WEIR_MAX_EXEMPT);
	__type(key, __u32);
	__type(value, __u32);
} exempt SEC(".maps");

/* A run that parks nothing does not create the map. */
static __always_inline struct weir_marks *all_marks(void)
{
	__u32 only = 0;

	return settings.way ? bpf_map_lookup_elem(&marks, &only) : NULL;
}

static __always_inline struct weir_mark *own_mark(const struct thread *thread)
{
	struct weir_marks *all = thread->mark ? all_marks() : NULL;
	struct weir_mark *mark = all ? &all->slots[(thread->mark - 1U) % WEIR_MAX_MARKS] : NULL;

	return mark && weir_mark_tid(mark) == thread->tid ? mark : NULL;
}

struct claim {
	struct weir_marks *all;
	__u32 tid;
	__u32 number;
};

static long try_to_claim(__u32 probe, struct claim *claim)
{
	__u32 place = weir_mark_place(claim->tid, probe);

	claim->number =
		weir_mark_step(&claim->all->slots[place], claim->tid, WEIR_ASK) ? place + 1 : 0;
	return claim->number != 0;
}

/*
 * Returns the number of the mark that has become ASKED, plus one; or 0. A plain loop would make
 * Linux 7.3 verify each program that parks twice.
 */
__noinline int claim_mark(__u32 tid)
{
	struct claim claim = { all_marks(), tid };

	if (claim.all)
		bpf_loop(WEIR_MARK_PROBES, try_to_claim, &claim, 0);
	return claim.number;
}

__noinline int release_mark(struct thread *thread)
{
	struct weir_mark *mark = thread ? own_mark(thread) : NULL;

	if (mark)
		weir_mark_step(mark, thread->tid, WEIR_RELEASE);
	return 0;
}

/* Whether the supervisor has it in a held tree. A CLONE_UNTRACED child is not. */
static __always_inline bool is_supervised(struct task_struct *task)
{
	return settings.way == WEIR_WAY_HELD && task->ptrace &&
	       BPF_CORE_READ(task, parent, pid) == control.supervisor_tid;
}

/* A thread has one ptrace parent at most, which may be a debugger. */
static __always_inline bool can_stop(struct task_struct *task, struct thread *thread)
{
	if (settings.way == WEIR_WAY_CATCHERS)
		return (!task->ptrace || own_mark(thread)) && task->tgid != control.weir_pid;
	return is_supervised(task);
}

/* Whether it can be made to wait for the reader. */
static __always_inline bool can_park(struct task_struct *task, struct thread *thread)
{
	__u32 pid = thread->pid;

	return !settings.drops && !control.parking_suspended && can_stop(task, thread) &&
	       !bpf_map_lookup_elem(&exempt, &pid);
}

static __always_inline void need_park(struct thread *thread, enum weir_park_reason reason)
{
	thread->park_need |= 1U << reason;
}
