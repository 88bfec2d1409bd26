/* Gates are counters, and meters count only what happens while their gates are open. */
#pragma once

#include "bpf/hits/hit.bpf.h"

#define GATE_IS(kind, gate) (event_settings.kind##_gates >> (gate)&1)

static __always_inline bool is_trampoline(struct task_struct *task, __u64 address)
{
	return event_settings.trampolines &&
	       address == TASK_FIELD(task, mm, uprobes_state.xol_area, vaddr);
}

/* Whether the call that was anchored here has not been left yet, by whatever way. */
__noinline int call_is_alive(struct work *work, __u64 position, __u64 return_address)
{
	struct task_struct *task = bpf_get_current_task_btf();
	__u64 found;

	if (!work)
		return false;
	struct cpu_registers *registers = registers_of(work);
	__u64 address = position + work->stack_base;

	if (position < work->position) {
		/* The stack of a signal handler can lie anywhere. */
		__u64 start = TASK_FIELD(task, sas_ss_sp);
		__u64 size = TASK_FIELD(task, sas_ss_size);

		if (registers->sp - start >= size || address - start < size ||
		    work->position + work->stack_base - start >= size)
			return false;
	}
	return !read_pointer(registers, address, &found) || found == return_address ||
	       is_trampoline(task, found);
}

static __always_inline __s32 manual_depth(struct work *work, __u32 gate)
{
	struct weir_board *shared = item_at(&board, 0);

	if (!shared)
		return 0;
	if (GATE_IS(process, gate))
		return shared->process.depths[gate];
	for (__u32 probe = 0; probe < WEIR_BOARD_PROBES; probe++) {
		struct weir_board_gates *slot =
			&shared->threads[(work->tid + probe) % WEIR_BOARD_SLOTS];

		if (slot->tid == work->tid)
			return slot->depths[gate];
	}
	return 0;
}

static __always_inline __u64 gate_holder(const struct work *work, __u32 gate)
{
	if (GATE_IS(process, gate))
		return work->leader;
	return GATE_IS(inside, gate) ? work->strand : work->thread;
}

/* Inlined, since a meter that is read at a call's end is already near the kernel's eighth frame. */
static __always_inline bool gate_is_open(struct work *work, __u32 gate)
{
	if (event_settings.manual_gates && GATE_IS(manual, gate))
		return (manual_depth(work, gate) > 0) ^ GATE_IS(inverted, gate);
	struct member *holder = member_at(gate_holder(work, gate));

	if (!holder || work->in_probe)
		return false;
	if (GATE_IS(process, gate))
		return holder->process_depths[gate] > 0;
	if (holder->depths[gate] <= 0)
		return false;
	/* An interrupt must not end calls, but it can see that they are gone. */
	return !GATE_IS(inside, gate) || work->swept || !work->own ||
	       call_is_alive(work, holder->anchors[gate].position,
			     holder->anchors[gate].return_address);
}

__noinline int gates_are_open(struct work *work, __u32 guards)
{
	if (!work)
		return false;
	for (__u32 gate = 0; gate < WEIR_MAX_GATES && gate < event_settings.gate_count; gate++) {
		if (guards >> gate & 1 && !gate_is_open(work, gate))
			return false;
	}
	return true;
}

/* The kernel lets no program read an inherited counter, so there is one for each meter and CPU. */
struct {
	__uint(type, BPF_MAP_TYPE_PERF_EVENT_ARRAY);
	__uint(key_size, sizeof(__u32));
	__uint(value_size, sizeof(__u32));
} meters SEC(".maps");

ARRAY_MAP(readings, __u64, 0);

/* Books what a meter has counted on this CPU since its last reading. */
__noinline int read_meter(struct work *work, __u32 meter)
{
	if (!work)
		return 0;
	meter %= WEIR_MAX_METERS;
	__u32 number = event_settings.meter_rules[meter];
	__u32 index = meter * event_settings.cpu_count + work->cpu;
	struct weir_rule *rule = item_at(&rules, number);
	__u64 *reading = item_at(&readings, index);
	/* Some releases of Linux 6.12 lack bpf_perf_event_read_value. */
	__s64 now = event_settings.clock_meters >> meter & 1 ? bpf_ktime_get_ns()
							     : bpf_perf_event_read(&meters, index);

	if (!rule || !reading || now < 0)
		return 0;
	__s64 last = __sync_lock_test_and_set(reading, now);

	if (work->stranger || !last || now < last)
		return 0;
	TALLY_AT(work->cpu, number, seen, now - last);
	if (gates_are_open(work, rule->guards))
		TALLY_AT(work->cpu, number, delivered, now - last);
	else
		TALLY_AT(work->cpu, number, gated, now - last);
	return 0;
}

static __always_inline void read_meters(struct work *work)
{
	for (__u32 meter = 0; meter < WEIR_MAX_METERS && meter < event_settings.meter_count;
	     meter++)
		read_meter(work, meter);
}

static __always_inline bool record_edge(struct work *work, __u32 gate, bool raised, __u32 depth)
{
	struct weir_board *shared = item_at(&board, 0);
	struct weir_gate_edge *edge =
		start_occurrence_record(work, WEIR_RECORD_GATE, sizeof(*edge));

	if (!shared)
		return false;
	edge->gate = gate;
	edge->raised = raised;
	edge->per_process = GATE_IS(process, gate);
	edge->depth = depth;
	add_bytes(&work->scratch, WEIR_PIECE_TEXT, WEIR_TEXT_NAME, shared->gate_names[gate],
		  shared->gate_name_sizes[gate]);
	return store_record(work);
}

struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(max_entries, WEIR_MAX_MEMBERS);
	__type(key, __u32);
	__type(value, __u32);
} open_gates SEC(".maps");

static __always_inline void publish_gate(__u32 id, __u32 gate, bool open)
{
	__u32 key = weir_open_gate_key(id, gate);

	if (!event_settings.publishes_gates)
		return;
	if (open)
		bpf_map_update_elem(&open_gates, &key, &key, BPF_ANY);
	else
		bpf_map_delete_elem(&open_gates, &key);
}

/* Moves the rule's gate by 1 or -1. Returns false if that could not be done or recorded. */
__noinline int move_gate(struct work *work, __s32 change)
{
	struct weir_rule *rule = rule_of(work);

	if (!work || !rule)
		return false;
	__u32 gate = rule->gate % WEIR_MAX_GATES;
	struct member *holder = obtain_member(gate_holder(work, gate));

	if (!holder)
		return false;
	__s32 *counter =
		GATE_IS(process, gate) ? &holder->process_depths[gate] : &holder->depths[gate];

	if (change < 0 && READ_ONCE(*counter) <= 0)
		return true;
	if (work->own)
		read_meters(work);
	__s32 depth = __sync_fetch_and_add(counter, change) + change;

	if (depth < 0) {
		/* Another thread has closed it first. */
		__sync_fetch_and_add(counter, 1);
		return true;
	}
	publish_gate(GATE_IS(process, gate) ? work->facts.pid : work->facts.tid, gate, depth > 0);
	return event_settings.quiet_gates || record_edge(work, gate, change > 0, depth);
}
