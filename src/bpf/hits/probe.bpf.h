/* What happens at a probed instruction: functions start, and calls end. */
#pragma once

#include "bpf/hits/call.bpf.h"
#include "bpf/hits/watched.bpf.h"

struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__type(key, __u64); /* weir_probe_key */
	__type(value, struct weir_probe);
} probes SEC(".maps");

static __always_inline __u64 register_at(const struct work *work, __u64 index)
{
	barrier_var(index);
	return index < WEIR_PT_REGS_WORDS ? work->facts.registers[index] : 0;
}

__noinline __u64 argument_in_memory(struct work *work, struct weir_argument_source *source)
{
	__u64 value = 0;

	if (!work || !source)
		return 0;
	__u64 size = source->size;

	barrier_var(size);
	if (source->kind == WEIR_ARGUMENT_CONSTANT || size > sizeof(value))
		return source->value;
	__u64 base = source->kind == WEIR_ARGUMENT_ON_STACK
			     ? work->position + work->stack_base
			     : register_at(work, source->base) +
				       register_at(work, source->index) * source->scale;

	bpf_probe_read_user(&value, size, (void *)(base + source->value));
	return value;
}

__noinline int read_arguments_from(struct work *work, struct weir_argument_sources *sources,
				   __u32 count)
{
	for (int index = 0; work && sources && index < WEIR_FUNCTION_ARGUMENTS && index < count;
	     index++) {
		struct weir_argument_source *source = &sources->each[index];
		__u64 number = source->value;

		barrier_var(number);
		if (source->kind == WEIR_ARGUMENT_IN_REGISTER && number < WEIR_PT_REGS_WORDS)
			work->facts.args[index] = work->facts.registers[number];
		else
			work->facts.args[index] = argument_in_memory(work, source);
	}
	return 0;
}

static long enter_next_function(__u32 index, struct work **context)
{
	struct work *work = *context;
	struct weir_function_entry *entry =
		item_at(&function_entries, work->probe.first_entry + index);

	if (!entry)
		return 1;
	work->rule = entry->rule;
	struct weir_rule *rule = rule_of(work);

	if (!rule)
		return 1;
	if (!(rule->flags & WEIR_RULE_SILENT) || rule->condition.length)
		read_arguments_from(work, &entry->arguments, rule->argument_count);
	enter_function(work, rule);
	if (event_settings.frames && entry->ends_in_caller)
		follow_tail_call(work, false);
	return 0;
}

/* perf counts a jump to the entry like a call. */
static long pass_over_function(__u32 index, struct work **context)
{
	struct work *work = *context;
	struct weir_function_entry *entry =
		item_at(&function_entries, work->probe.first_entry + index);

	if (entry) {
		TALLY_AT(work->cpu, entry->rule, seen, 1);
		TALLY_AT(work->cpu, entry->rule, filtered, 1);
	}
	return 0;
}

static __always_inline void start_functions(struct work *work)
{
	struct member *strand = event_settings.loops ? member_at(work->strand) : NULL;
	struct work *context = work;

	if (strand && strand->loop_bits & work->probe.loop_bit &&
	    strand->looping == work->position) {
		strand->loop_bits &= ~work->probe.loop_bit;
		bpf_loop(work->probe.entry_count, pass_over_function, &context, 0);
		return;
	}
	work->entering = true;
	sweep(work);
	work->entering = false;
	bpf_loop(work->probe.entry_count, enter_next_function, &context, 0);
}

static __always_inline void before_instruction(struct work *work)
{
	struct cpu_registers *registers = registers_of(work);
	enum weir_probe_action action = work->probe.action;

	if (action == WEIR_PROBE_RETURNED)
		work->returning = work->position - pointer_size(registers);
	if (action == WEIR_PROBE_RETURN)
		work->returning = work->position;
	if (action == WEIR_PROBE_LONGJMP && !work->stack_base)
		work->position = longjmp_target(registers, TASK_FIELD(bpf_get_current_task_btf(),
								      thread.fsbase))
					 ?: work->position;
}

__noinline int at_instruction(struct work *work)
{
	struct weir_board *shared = item_at(&board, 0);

	if (!work || !shared)
		return 0;
	enum weir_probe_action action = work->probe.action;
	struct member *strand = action == WEIR_PROBE_LOOP ? obtain_member(work->strand) : NULL;

	if (strand) {
		strand->looping = work->position;
		strand->loop_bits |= work->probe.loop_bit;
	}
	if (action == WEIR_PROBE_LOADED)
		shared->loaded_files[work->probe.condition] = true;
	if (event_settings.breakpoints && action == WEIR_PROBE_LIBRARIES)
		send_request(work, WEIR_REQUEST_LIBRARIES, 0);
	if (event_settings.breakpoints && action == WEIR_PROBE_FREE)
		end_watches_on(work, first_argument(registers_of(work), work->position));
	if (event_settings.frames && action == WEIR_PROBE_SWITCH)
		note_stack_switcher(work);
	if (event_settings.frames && action == WEIR_PROBE_TAIL)
		follow_tail_call(work, true);
	return 0;
}

static __always_inline void forget_idle_goroutine(const struct work *work)
{
	struct member *strand = event_settings.goroutines ? member_at(work->strand) : NULL;

	if (strand && !strand->frame_count && !strand->loop_bits)
		forget_member(work->strand);
}

__noinline int jumps_to_entry(struct work *work)
{
	if (!work)
		return false;
	struct weir_argument_source *pointer = &work->probe.loop_pointer;
	__u64 target = pointer->kind == WEIR_ARGUMENT_IN_REGISTER
			       ? register_at(work, pointer->value)
			       : argument_in_memory(work, pointer);

	return target == registers_of(work)->ip + work->probe.loop_distance;
}

/* The work has the probe, and the thread's registers. */
static __always_inline void apply_probe(struct work *work)
{
	struct weir_probe *probe = &work->probe;

	work->can_wait = true;
	work->position += probe->stack_growth;
	work->ip -= probe->distance;
	if (probe->conditional && !jump_is_taken(registers_of(work), probe->condition))
		probe->action = WEIR_PROBE_NOTHING;
	if (event_settings.loops && probe->loop_pointer.size && jumps_to_entry(work))
		probe->action = WEIR_PROBE_LOOP;
	/* A longjmp ends calls before it happens, but after its own entry has been seen. */
	if (probe->entry_count)
		start_functions(work);
	if (probe->action != WEIR_PROBE_NOTHING) {
		before_instruction(work);
		sweep(work);
		at_instruction(work);
	}
	forget_idle_goroutine(work);
}

static long count_next_call(__u32 index, const __u32 *first_entry)
{
	const struct weir_function_entry *entry = item_at(&function_entries, *first_entry + index);
	__u32 cpu = bpf_get_smp_processor_id();

	if (entry) {
		TALLY_AT(cpu, entry->rule, seen, 1);
		TALLY_AT(cpu, entry->rule, delivered, 1);
	}
	return 0;
}

static long lose_next_call(__u32 index, const __u32 *first_entry)
{
	const struct weir_function_entry *entry = item_at(&function_entries, *first_entry + index);

	if (entry)
		lose_for_rule(entry->rule);
	return 0;
}

/* While a uprobe's program runs, utask->vaddr leads to the definition's own record of the probe. */
static __always_inline __u64 offset_of_probe(struct task_struct *task)
{
	struct trace_uprobe *probe;

	read_kernel(&probe, sizeof(probe),
		    (void *)((struct task_struct___event *)task)->utask->vaddr);
	return READ_WORD(probe, offset);
}

static __always_inline struct work *start_at_probe(struct task_struct *task,
						   const struct cpu_registers *context)
{
	struct work *work = work_claim(task);

	if (!work)
		return NULL;
	((__u64 *)work->facts.comm)[0] = ((const __u64 *)task->comm)[0];
	((__u64 *)work->facts.comm)[1] = ((const __u64 *)task->comm)[1];
	copy_registers(registers_of(work), context);
	place_on_stack(work, task);
	return work;
}

/* Returns whether perf is to count the hit: a call that this program has not accounted for. */
PROGRAM("uprobe")
int on_probe(struct cpu_registers *context)
{
	struct task_struct *task = bpf_get_current_task_btf();
	__u64 key = weir_probe_key(bpf_get_attach_cookie(context), offset_of_probe(task));
	const struct weir_probe *probe = bpf_map_lookup_elem(&probes, &key);

	keep_own_stack(context, &no_uprobes);
	if (!probe || !in_scope(task))
		return !probe || (probe->entry_count && !control.closed);
	__u32 first_entry = probe->first_entry;

	if (event_settings.only_counts_calls) {
		bpf_loop(probe->entry_count, count_next_call, &first_entry, 0);
		return false;
	}
	struct work *work = start_at_probe(task, context);

	if (!work) {
		bpf_loop(probe->entry_count, lose_next_call, &first_entry, 0);
		return false;
	}
	work->probe = *probe;
	apply_probe(work);
	finish_and_park(work, IN_UPROBE);
	return false;
}

/* For the links of capture/probes/return_links.c. */
PROGRAM("uprobe_link")
int on_return(struct cpu_registers *context)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct work *work = in_scope(task) ? start_at_probe(task, context) : NULL;

	keep_own_stack(context, &no_uprobe_links);
	if (!work)
		return 0;
	work->can_wait = true;
	work->returning = work->position - pointer_size(registers_of(work));
	sweep(work);
	forget_idle_goroutine(work);
	finish_and_park(work, IN_UPROBE);
	return 0;
}
