/* The programs on perf events: samples, breakpoints, watchpoints and tracepoints. */
#pragma once

#include "bpf/event/call.bpf.h"

/* struct bpf_perf_event_data. */
struct overflow {
	struct cpu_registers registers;
	__u64 period;
};

/* A thread's copy of an event inherits its attributes, but not its attach cookie. */
#define EVENT_ATTRIBUTE(context, name) \
	BPF_CORE_READ((struct bpf_perf_event_data_kern *)(context), event, attr.name)

struct {
	__uint(type, BPF_MAP_TYPE_LRU_HASH);
	__uint(max_entries, 4096);
	__type(key, __u32);
	__type(value, struct weir_watched);
} watched SEC(".maps");

/* perf's inheritance is the scope of these events, so the thread need not be known. */
static __always_inline struct work *start_overflow(struct overflow *context, __u32 rule)
{
	struct task_struct *task = bpf_get_current_task_btf();

	if (control.closed)
		return NULL;
	in_scope(task);
	struct work *work = work_start(task);

	if (!work) {
		lose_occurrence(rule);
		return NULL;
	}
	work->ip = context->registers.ip;
	if (is_kernel_address(work->ip))
		note_kernel_stack(work, context);
	return work;
}

/* This and the next return 0, so that perf writes no sample of its own. */
SEC("perf_event")
int on_sample(struct overflow *context)
{
	struct task_struct *task = bpf_get_current_task_btf();
	__u32 rule = EVENT_ATTRIBUTE(context, sig_data);
	struct work *work = start_overflow(context, rule);

	if (!work)
		return 0;
	work->value = context->period;
	if (is_kernel_address(work->ip))
		work->flags = WEIR_HIT_KERNEL;
	if (event_settings.gate_count && bpf_core_field_exists(struct task_struct___event, utask))
		work->in_probe = TASK_FIELD(task, utask, active_uprobe) ||
				 (work->flags && is_at_probe(registers_of(work)));
	apply_rules(work, rule);
	finish(work, false);
	return 0;
}

/* Puts the new and the old value into the work. Returns false if a bit-field was not touched. */
__noinline int note_values(struct work *work, __u64 address)
{
	struct weir_rule *rule = rule_of(work);
	__u64 value = 0;

	if (!work || !rule)
		return false;
	__u32 pid = work->facts.pid;
	struct weir_watched *known = bpf_map_lookup_elem(&watched, &pid);
	__u64 size = rule->value_size;

	barrier_var(size);
	if (size <= sizeof(value))
		bpf_probe_read_user(&value, size, (void *)address);
	__u64 old = value;

	for (int slot = 0; known && slot < WEIR_MAX_BREAKPOINTS; slot++) {
		if (known->addresses[slot] == address && known->rules[slot] == work->rule)
			old = __sync_lock_test_and_set(&known->values[slot], value);
	}
	bool changed = value != old;

	if (rule->bit_size) {
		value = weir_bit_field(value, rule);
		old = weir_bit_field(old, rule);
	}
	work->value = work->facts.value = value;
	work->other = work->facts.old = old;
	*(__u64 *)work->facts.fields = address;
	work->fields_size = sizeof(address);
	return !changed || value != old;
}

SEC("perf_event")
int on_breakpoint(struct overflow *context)
{
	__u32 number = EVENT_ATTRIBUTE(context, sig_data);
	struct weir_rule *rule = item_at(&rules, number);
	struct work *work = rule ? start_overflow(context, number) : NULL;

	if (!work || !rule)
		return 0;
	/* A write by the kernel is in the middle of a syscall, whose exit does the parking. */
	bool in_kernel = is_kernel_address(work->ip);

	work->can_wait = true;
	if (in_kernel)
		work->flags = WEIR_HIT_KERNEL;
	else
		sweep(work);
	work->rule = number;
	if (rule->kind == WEIR_EVENT_KIND_BREAK) {
		function_arguments(registers_of(work), rule->flags & WEIR_RULE_GO,
				   work->facts.args);
	} else if (note_values(work, EVENT_ATTRIBUTE(context, bp_addr))) {
		work->snapshot_flags = WEIR_SNAPSHOT_AFTER;
	} else {
		TALLY(work, seen, 1);
		TALLY(work, filtered, 1);
		number = WEIR_NO_RULE;
	}
	apply_rules(work, number);
	finish(work, !in_kernel);
	return 0;
}

/* Fills in the first word of a tracepoint's fields: its id, no flags, and the thread. */
static __always_inline void note_common_fields(struct work *work, const struct weir_rule *rule)
{
	*(__u64 *)work->facts.fields = work->facts.tid << 32 | rule->tracepoint_id;
}

static __always_inline void copy_fields(struct work *work, const void *entry)
{
	struct weir_rule *rule = rule_of(work);

	if (!rule)
		return;
	__u64 size = rule->fields_size;

	/* The kernel lays out their data in order, so the last such field says where the entry
	 * ends. */
	if (rule->last_dynamic_field) {
		struct {
			__u16 offset;
			__u16 size;
		} place;

		bpf_probe_read_kernel(&place, sizeof(place), entry + rule->last_dynamic_field);
		size = place.offset + place.size;
	}
	if (size > WEIR_FIELDS_SIZE) {
		TALLY(work, truncated, 1);
		size = WEIR_FIELDS_SIZE;
	}
	barrier_var(size);
	if (size <= WEIR_FIELDS_SIZE)
		bpf_probe_read_kernel(work->facts.fields, size, entry);
	work->fields_size = size;
	note_common_fields(work, rule);
}

/* It runs for every process. Returning 0 would hide the event from perf, and from other tracers. */
SEC("tracepoint")
int on_tracepoint(void *context)
{
	struct task_struct *task = bpf_get_current_task_btf();
	__u32 rule = bpf_get_attach_cookie(context);

	if (!is_observed(task))
		return 1;
	struct work *work = work_start(task);

	if (!work) {
		lose_occurrence(rule);
		return 1;
	}
	work->rule = rule;
	copy_fields(work, context);
	note_kernel_stack(work, context);
	if (in_interrupt())
		work->flags |= WEIR_HIT_INTERRUPT;
	/* Under -a, the reader's own work must not wake it again. */
	if (task->tgid == control.weir_pid && !in_scope(task))
		work->flags |= WEIR_HIT_BY_WEIR;
	apply_rules(work, rule);
	finish(work, false);
	return 1;
}
