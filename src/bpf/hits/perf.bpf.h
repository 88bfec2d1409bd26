/* The programs on perf events: samples, breakpoints, watchpoints and tracepoints. */
#pragma once

#include "bpf/hits/probe.bpf.h"

/* struct bpf_perf_event_data. */
struct overflow {
	struct cpu_registers registers;
	__u64 period;
};

/* A thread's copy of an event inherits its attributes, but not its attach cookie. */
#define EVENT_OF(context) BPF_CORE_READ((struct bpf_perf_event_data_kern *)(context), event)

/* perf's inheritance is the scope of these events, so the thread need not be known. */
static __always_inline struct work *claim_overflow(__u32 rule)
{
	if (control.closed)
		return NULL;
	struct work *work = work_claim(bpf_get_current_task_btf());

	if (work)
		work->rule = rule;
	else
		lose_occurrence(rule);
	return work;
}

static __always_inline void describe_overflow(struct work *work, struct overflow *context)
{
	struct task_struct *task = bpf_get_current_task_btf();

	in_scope(task);
	note_comm(work, task);
	note_position(work);
	work->ip = context->registers.ip;
	if (is_kernel_address(work->ip))
		note_kernel_stack(work, context);
}

/* This and the next return 0, so that perf writes no sample of its own. */
PROGRAM("perf_event")
int on_sample(struct overflow *context)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct perf_event *event = EVENT_OF(context);
	__u32 rule = BPF_CORE_READ(event, attr.sig_data);
	struct work *work = claim_overflow(rule);

	if (!work)
		return 0;
	describe_overflow(work, context);
	work->value = context->period;
	if (is_kernel_address(work->ip))
		work->flags = WEIR_HIT_KERNEL;
	if (event_settings.gate_count && bpf_core_field_exists(struct task_struct___event, utask))
		work->in_probe = TASK_FIELD(task, utask, active_uprobe) ||
				 (work->flags && is_at_probe(registers_of(work)));
	apply_rules(work, rule);
	if (is_kernel_address(context->registers.ip))
		finish(work);
	else
		finish_and_park(work, IN_INTERRUPT);
	return 0;
}

/* Puts the new and the old value into the facts. Returns false if a bit-field was not touched. */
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
			old = __sync_lock_test_and_set(last_value(known, slot), value);
	}
	bool changed = value != old;

	if (rule->bit_size) {
		value = weir_bit_field(value, rule);
		old = weir_bit_field(old, rule);
	}
	work->facts.value = value;
	work->facts.old = old;
	*(__u64 *)work->facts.fields = address;
	work->fields_size = sizeof(address);
	return !changed || value != old;
}

/*
 * Puts what the breakpoint stands for into the work. Returns false if its watch has moved on, since
 * a process cannot close an event that it has inherited.
 */
__noinline int note_arming(struct work *work, __u32 arming)
{
	const struct weir_watched *known = work ? watched_by(work->facts.pid) : NULL;

	for (int slot = 0; work && known && slot < WEIR_MAX_BREAKPOINTS; slot++) {
		if (known->armings[slot] == arming) {
			work->probe = known->probes[slot];
			return true;
		}
	}
	return known ? false : true;
}

/* Whether another of weir's programs has read the memory, to record a call or a stack. */
__noinline int is_own_read(struct work *work)
{
	struct thread *thread = thread_of(bpf_get_current_task_btf());

	for (__u32 slot = 0; work && slot < WEIR_WORK_SLOTS; slot++) {
		struct work *other = item_at(&works, work->cpu * WEIR_WORK_SLOTS + slot);

		if (other && other != work && other->busy && other->thread == work->thread)
			return true;
	}
	return thread && thread->is_copying;
}

/* Most conditions ask only for the values, and a false hit then needs nothing else. */
static __always_inline bool is_plainly_false(struct work *work, const struct weir_rule *rule)
{
	return rule->condition.uses == WEIR_FACTS_VALUE && !condition_holds(work);
}

PROGRAM("perf_event")
int on_breakpoint(struct overflow *context)
{
	struct perf_event *event = EVENT_OF(context);
	__u64 label = BPF_CORE_READ(event, attr.sig_data);
	__u32 number = label;
	struct weir_rule *rule = item_at(&rules, number);
	struct work *work = rule ? claim_overflow(number) : NULL;

	if (!work || !rule)
		return 0;
	bool is_watch = rule->kind == WEIR_EVENT_KIND_WATCH;

	if (!note_arming(work, label >> 32) ||
	    (event_settings.watches_reads && is_own_read(work)) ||
	    (is_watch && (!note_values(work, BPF_CORE_READ(event, attr.bp_addr)) ||
			  is_plainly_false(work, rule)))) {
		TALLY(work, seen, 1);
		TALLY(work, filtered, 1);
		work_end(work);
		return 0;
	}
	describe_overflow(work, context);
	if (event_settings.function_breakpoints && work->probe.loop_bit) {
		apply_probe(work);
		finish_and_park(work, IN_INTERRUPT);
		return 0;
	}
	/* A write by the kernel is in the middle of a syscall, whose exit does the parking. */
	bool in_kernel = is_kernel_address(work->ip);

	work->can_wait = true;
	if (in_kernel)
		work->flags = WEIR_HIT_KERNEL;
	else
		sweep(work);
	if (is_watch) {
		work->value = work->facts.value;
		work->other = work->facts.old;
		work->snapshot_flags = WEIR_SNAPSHOT_AFTER;
	} else {
		function_arguments(registers_of(work), work->facts.args);
	}
	apply_rules(work, number);
	if (in_kernel)
		finish(work);
	else
		finish_and_park(work, IN_INTERRUPT);
	return 0;
}

/* Fills in the first word of a tracepoint's fields: its id, no flags, and the thread. */
static __always_inline void note_common_fields(struct work *work, const struct weir_rule *rule)
{
	*(__u64 *)work->facts.fields = work->facts.tid << 32 | rule->tracepoint_id;
}

/* The kernel fills in the ids of the outermost pid namespace. */
static __always_inline void translate_ids(struct work *work, const struct weir_rule *rule)
{
	for (int index = 0; index < WEIR_MOST_ID_FIELDS; index++) {
		__u64 offset = rule->id_fields[index];

		barrier_var(offset);
		if (!offset || offset > WEIR_FIELDS_SIZE - sizeof(__s32))
			return;
		__s32 *id = (void *)work->facts.fields + offset;

		/* The end of a thread takes its id out of the tree. */
		if (*id == bpf_get_current_task_btf()->pid)
			*id = work->facts.tid;
		else if (*id > 0)
			*id = inner_id(*id);
	}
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
	if (!sees_all_ids())
		translate_ids(work, rule);
	note_common_fields(work, rule);
}

/* It runs for every process. Returning 0 would hide the event from perf, and from other tracers. */
PROGRAM("tracepoint")
int on_tracepoint(void *context)
{
	struct task_struct *task = bpf_get_current_task_btf();
	__u32 rule = bpf_get_attach_cookie(context);

	keep_own_stack(context, &no_tracepoints);
	if (!is_observed(task))
		return LET_PERF_SEE_IT;
	struct work *work = work_start(task);

	if (!work) {
		lose_occurrence(rule);
		return LET_PERF_SEE_IT;
	}
	work->rule = rule;
	copy_fields(work, context);
	note_kernel_stack(work, context);
	if (interrupt_level())
		work->flags |= WEIR_HIT_INTERRUPT;
	/* Under -a, the reader's own work must not wake it again. */
	if (task->tgid == control.weir_pid && !in_scope(task))
		work->flags |= WEIR_HIT_BY_WEIR;
	apply_rules(work, rule);
	finish(work);
	return LET_PERF_SEE_IT;
}
