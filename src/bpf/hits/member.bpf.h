/*
 * What events know about each thread. It is kept in a hash, since on Linux 6.1 task storage can be
 * out of reach in an interrupt.
 */
#pragma once

#include "bpf/hits/kernel.h"
#include "bpf/hits/shared.h"
#include "bpf/membership.bpf.h"

const volatile struct weir_event_settings event_settings;

/* A call is alive while this place on the stack holds its return address. */
struct anchor {
	__u64 position;
	__u64 return_address;
};

/* Keyed by the task's address. A goroutine has one too, while it is in a call that is followed. */
struct member {
	__u64 comm[WEIR_COMM_SIZE / sizeof(__u64)]; /* as the stream knows it */
	__s32 depths[WEIR_MAX_GATES];
	__s32 process_depths[WEIR_MAX_GATES];  /* in a leader */
	struct anchor anchors[WEIR_MAX_GATES]; /* the outermost call inside each gate */
	__u64 looping;			       /* the position of a call that jumps to its entry */
	__u32 loop_bits;   /* of the probes that have yet to see it arrive there */
	__u64 stack_start; /* the mapping of the stack that the thread was started with, once known
			    */
	__u64 stack_size;
	__u32 frame_count;
	__u32 last_exec;
	__u32 is_forked; /* from a thread other than the first, whose stack it has */

	/* Of the syscall in progress. */
	__u32 waiting_rules;   /* a bit for each that is decided at the exit */
	__u32 signalling_rule; /* plus one */
	__u32 verdict;	       /* enum call_verdict */
	__u64 call_start;
};

static const struct member new_member = {};

struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(max_entries, WEIR_MAX_MEMBERS);
	__type(key, __u64);
	__type(value, struct member);
} members SEC(".maps");

static __always_inline struct member *member_at(__u64 key)
{
	return bpf_map_lookup_elem(&members, &key);
}

static __always_inline struct member *obtain_member(__u64 key)
{
	struct member *member = member_at(key);

	if (member)
		return member;
	bpf_map_update_elem(&members, &key, &new_member, BPF_NOEXIST);
	return member_at(key);
}

static __always_inline void forget_member(__u64 key)
{
	bpf_map_delete_elem(&members, &key);
}

static __always_inline bool in_scope(struct task_struct *task)
{
	if (control.closed || !is_in_cgroup(task))
		return false;
	if (member_at((__u64)task))
		return true;
	struct thread *thread = thread_of(task);

	if (!thread)
		return false;
	/* perf starts to count in the middle of a command's execve. */
	if (thread->hidden)
		return BPF_CORE_READ_BITFIELD_PROBED(task, in_execve);
	obtain_member((__u64)task);
	return true;
}

/* For events that cannot wait, which are the ones that can come from all processes. */
static __always_inline bool is_observed(struct task_struct *task)
{
	return in_scope(task) || (event_settings.everywhere && !control.closed);
}

static __always_inline bool sees_all_ids(void)
{
	return event_settings.pid_namespace == PROC_PID_INIT_INO;
}

/*
 * Every caller passes an address that it has read. If one passed a pointer that the verifier knows,
 * Linux 7.3 would verify the whole program twice.
 */
static __noinline __u32 number_or_zero(struct pid *pid)
{
	__u64 first = (__u64)&pid->numbers[0];
	struct upid___event *entry =
		(void *)(first + (__u64)control.pid_level * bpf_core_type_size(struct upid));

	if (BPF_CORE_READ(pid, level) < control.pid_level ||
	    BPF_CORE_READ(entry, ns, ns.inum) != event_settings.pid_namespace)
		return 0;
	return BPF_CORE_READ(entry, nr);
}

/* The id of any task as weir's pid namespace sees it, or 0. */
static __always_inline __u32 id_or_zero(struct task_struct *task)
{
	if (sees_all_ids())
		return BPF_CORE_READ(task, pid);
	return number_or_zero(BPF_CORE_READ(task, thread_pid));
}

/* The same for an id of the outermost namespace, which is looked up in that one's radix tree. */
__noinline __u32 inner_id(__u32 outer_id)
{
	enum {
		NODE_TAG = 2,
		TAG_BITS = 3,
		NODE_SLOTS = 64,
		DEEPEST = 4
	};
	struct pid *own = BPF_CORE_READ(bpf_get_current_task_btf(), thread_pid);
	struct pid_namespace *outermost =
		BPF_CORE_READ((struct upid___event *)&own->numbers[0], ns);
	__u64 entry = (__u64)BPF_CORE_READ(outermost, idr.idr_rt.xa_head);

	for (int depth = 0; depth < DEEPEST && (entry & TAG_BITS) == NODE_TAG; depth++) {
		struct xa_node *node = (void *)(entry - NODE_TAG);
		__u64 slot = outer_id >> BPF_CORE_READ(node, shift) % 32;

		bpf_probe_read_kernel(&entry, sizeof(entry),
				      (void *)&node->slots[0] + slot % NODE_SLOTS * sizeof(entry));
	}
	struct pid *pid = (void *)entry;

	return BPF_CORE_READ((struct upid___event *)&pid->numbers[0], nr) == outer_id
		       ? number_or_zero(pid)
		       : 0;
}

/* A thread that has been reaped runs on for a moment, without its ids in inner namespaces. */
static __always_inline __u32 last_id_or_zero(struct task_struct *task)
{
	__u32 id = id_or_zero(task);
	struct thread *thread = id || sees_all_ids() ? NULL : thread_of(task);

	return thread ? thread->tid : id;
}
