/* What a fork, an exec and a thread's end do to its calls, gates and watchpoints. */
#pragma once

#include "bpf/hits/perf.bpf.h"

struct family {
	__u64 parent;
	__u64 child;
};

static long inherit_next_frame(__u32 index, struct family *family)
{
	struct frame_key key = { family->parent, index };
	struct frame *frame = bpf_map_lookup_elem(&frames, &key);

	key.strand = family->child;
	if (!frame || bpf_map_update_elem(&frames, &key, frame, BPF_ANY))
		return 1;
	frame = bpf_map_lookup_elem(&frames, &key);
	struct member *child = member_at(family->child);

	if (!frame || !child)
		return 1;
	struct weir_rule *rule = item_at(&rules, frame->rule);

	if (!rule || frame->purpose != FRAME_GATE)
		frame->purpose = FRAME_INHERITED;
	else
		child->process_depths[rule->gate % WEIR_MAX_GATES]++;
	child->frame_count++;
	return 0;
}

/* A new process is a copy of the thread that made it, so it is inside the same calls and gates. */
static __always_inline void inherit_gates(struct task_struct *parent_task, struct task_struct *task)
{
	struct family family = { (__u64)parent_task, (__u64)task };
	struct member *parent = member_at(family.parent);
	struct member *leader = member_at((__u64)BPF_CORE_READ(parent_task, group_leader));
	struct member *child = obtain_member(family.child);

	if (!parent || !child)
		return;
	__builtin_memcpy(child->depths, parent->depths, sizeof(child->depths));
	__builtin_memcpy(child->anchors, parent->anchors, sizeof(child->anchors));
	for (int gate = 0; leader && gate < WEIR_MAX_GATES; gate++) {
		if (!GATE_IS(inside, gate))
			child->process_depths[gate] = leader->process_depths[gate];
	}
	if (event_settings.frames)
		bpf_loop(parent->frame_count, inherit_next_frame, &family, 0);
}

static __always_inline void inherit_watched(struct task_struct *parent, struct task_struct *child,
					    __u32 child_pid)
{
	__u32 pid = visible_id(BPF_CORE_READ(parent, group_leader));
	struct weir_watched *known = bpf_map_lookup_elem(&watched, &pid);

	if (!known) {
		bpf_map_delete_elem(&watched, &child_pid);
		return;
	}
	bpf_map_update_elem(&watched, &child_pid, known, BPF_ANY);
	known->has_forked = true;
	for (__u32 slot = 0; slot < WEIR_MAX_BREAKPOINTS; slot++)
		inherit_value(pid, child_pid, slot,
			      TASK_FIELD(parent, mm) == TASK_FIELD(child, mm));
}

/* Also those that are closed, since a thread that had the same id may have left them open. */
static __always_inline void publish_gates(struct task_struct *task, __u32 id)
{
	const struct member *member = member_at((__u64)task) ?: &new_member;

	for (__u32 gate = 0; gate < WEIR_MAX_GATES && gate < event_settings.gate_count; gate++)
		publish_gate(id, gate,
			     (GATE_IS(process, gate) ? member->process_depths
						     : member->depths)[gate] > 0);
}

/* A held tree stops there anyway. */
static __always_inline void wait_at_fork(struct task_struct *task)
{
	struct thread *thread = settings.way == WEIR_WAY_CATCHERS ? thread_of(task) : NULL;

	if (thread)
		need_park(thread, WEIR_PARK_ARM);
}

PROGRAM_WITH_SPARES("tp_btf/sched_process_fork", on_new_member, struct task_struct *parent,
		    struct task_struct *task)
{
	/* In case a dead task of the same address could not be taken out. */
	forget_member((__u64)task);
	if (!settings.follow || !in_scope(parent) || !is_in_cgroup(task))
		return 0;
	bool is_process = task->tgid != parent->tgid;
	__u32 id = visible_id(task);
	struct weir_request pin = { .site.pid = id, .tid = id, .kind = WEIR_REQUEST_PIN };

	if (event_settings.pins && is_process) {
		bpf_ringbuf_output(&requests, &pin, sizeof(pin), BPF_RB_FORCE_WAKEUP);
		wait_at_fork(parent);
		wait_at_fork(task);
	}
	struct member *child =
		event_settings.frames && is_process ? obtain_member((__u64)task) : NULL;

	if (child)
		child->is_forked = parent->pid != parent->tgid ||
				   (member_at((__u64)parent) ?: &new_member)->is_forked;
	if (event_settings.gate_count && is_process)
		inherit_gates(parent, task);
	if (event_settings.breakpoints && is_process)
		inherit_watched(parent, task, id);
	if (event_settings.publishes_gates)
		publish_gates(task, id);
	return 0;
}

/* Ends all of the thread's calls, and returns the work, or NULL if it is not in scope. */
static __always_inline struct work *leave_program(struct task_struct *task)
{
	struct work *work = in_scope(task) ? work_start(task) : NULL;

	if (!work)
		return NULL;
	work->can_wait = true;
	work->position = ~0ULL;
	sweep(work);
	return work;
}

/* Returns false the second time that it is asked. */
static __always_inline bool is_new_exec(struct task_struct *task)
{
	struct member *member = in_scope(task) ? obtain_member((__u64)task) : NULL;
	__u32 exec = TASK_FIELD(task, self_exec_id);

	if (!member || member->last_exec == exec)
		return false;
	member->last_exec = exec;
	return true;
}

/* The kernel removes the perf events of a process that gains privileges or may not be read. */
static __always_inline bool is_privileged(struct linux_binprm *binary)
{
	const unsigned int enforce_nondump = 1;
	struct linux_binprm___event *exec = (void *)binary;

	return BPF_CORE_READ_BITFIELD_PROBED(exec, secureexec) ||
	       BPF_CORE_READ(exec, interp_flags) & enforce_nondump;
}

/* Until Linux 6.2 a task has two contexts, one for the hardware and one for the rest. */
static __always_inline bool has_perf_events(struct task_struct *task)
{
	struct task_struct___two_contexts *old = (void *)task;

	if (bpf_core_field_exists(old->perf_event_ctxp))
		return BPF_CORE_READ(old, perf_event_ctxp[0]) ||
		       BPF_CORE_READ(old, perf_event_ctxp[1]);
	return TASK_FIELD(task, perf_event_ctxp);
}

PROGRAM_WITH_SPARES("tp_btf/sched_process_exec", on_new_program, struct task_struct *task,
		    int old_id, struct linux_binprm *binary)
{
	struct work *work = is_new_exec(task) ? leave_program(task) : NULL;

	if (!work)
		return 0;
	if (!event_settings.everywhere && is_privileged(binary) && !has_perf_events(task))
		send_request(work, WEIR_REQUEST_REOPEN, 0);
	if (event_settings.breakpoints)
		send_request(work, WEIR_REQUEST_EXEC, 0);
	/* A command has been running unseen, and no switch has told the meters. */
	work->stranger = true;
	read_meters(work);
	work_end(work);
	if (settings.way == WEIR_WAY_CATCHERS)
		park_if_needed(IN_EXEC);
	return 0;
}

PROGRAM_WITH_SPARES("tp_btf/sched_process_exit", on_member_end, struct task_struct *task)
{
	struct work *work = leave_program(task);

	if (!work)
		return 0;
	__u32 pid = work->facts.pid;

	work_end(work);
	for (__u64 index = 0; event_settings.frames && index < KEPT_FRAMES; index++)
		bpf_map_delete_elem(&frames, &(struct frame_key){ (__u64)task, index });
	if (event_settings.breakpoints && !BPF_CORE_READ(task, signal, live.counter))
		bpf_map_delete_elem(&watched, &pid);
	return 0;
}

/* A thread still switches and wakes others after its exit. */
PROGRAM("tp_btf/sched_process_free")
int BPF_PROG(on_member_freed, struct task_struct *task)
{
	if (member_at((__u64)task))
		forget_member((__u64)task);
	return 0;
}
