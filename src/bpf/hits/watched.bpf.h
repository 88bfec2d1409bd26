/* What the debug registers of each process are set to, and the values that were last seen there. */
#pragma once

#include "bpf/hits/request.bpf.h"

struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(map_flags, BPF_F_NO_PREALLOC);
	__uint(max_entries, 16384);
	__type(key, __u32);
	__type(value, struct weir_watched);
} watched SEC(".maps");

/* The values in memory that several processes have, by weir_watched.shared_keys. */
struct {
	__uint(type, BPF_MAP_TYPE_LRU_HASH);
	__uint(max_entries, 4096);
	__type(key, __u64);
	__type(value, __u64);
} shared_values SEC(".maps");

static __always_inline struct weir_watched *watched_by(__u32 pid)
{
	return bpf_map_lookup_elem(&watched, &pid);
}

static __always_inline __u64 *last_value(struct weir_watched *known, __u32 slot)
{
	__u64 *shared = known->shared_keys[slot]
				? bpf_map_lookup_elem(&shared_values, &known->shared_keys[slot])
				: NULL;

	return shared ?: &known->values[slot];
}

/* The allocator is about to write to the object, and will hand it to a new owner. */
static __always_inline void end_watches_on(struct work *work, __u64 object)
{
	struct weir_watched *known = object ? watched_by(work->facts.pid) : NULL;

	for (int slot = 0; known && slot < WEIR_MAX_BREAKPOINTS; slot++) {
		if (known->objects[slot] == object) {
			send_request(work, WEIR_REQUEST_FREED, object);
			return;
		}
	}
}

static long note_sharing(struct task_struct *task, struct vm_area_struct *mapping, __u64 *is_shared)
{
	*is_shared = mapping->vm_flags & VM_SHARED;
	return 0;
}

/* In a fork: the child's value is the parent's from now on, or else starts as a copy of it. */
__noinline int inherit_value(__u32 pid, __u32 child_pid, __u32 slot, __u64 is_shared)
{
	struct weir_watched *parent = watched_by(pid), *child = watched_by(child_pid);
	__u64 index = slot;

	barrier_var(index);
	if (!parent || !child || index >= WEIR_MAX_BREAKPOINTS || !parent->addresses[index])
		return 0;
	if (!is_shared)
		bpf_find_vma(bpf_get_current_task_btf(), parent->addresses[index], note_sharing,
			     &is_shared, 0);
	__u64 value = *last_value(parent, index);

	if (is_shared && !parent->shared_keys[index]) {
		__u64 key = (__u64)pid << 32 | parent->armings[index];

		bpf_map_update_elem(&shared_values, &key, &value, BPF_ANY);
		parent->shared_keys[index] = key;
	}
	child->values[index] = value;
	child->shared_keys[index] = is_shared ? parent->shared_keys[index] : 0;
	return 0;
}
