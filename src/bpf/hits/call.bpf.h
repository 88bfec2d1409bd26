/*
 * Following calls to their end without a uretprobe, which would replace the return address and so
 * break exceptions and Go. Each call that matters gets a frame. It ends at a probed return, or when
 * its return address is found to have left the stack.
 */
#pragma once

#include "bpf/hits/request.bpf.h"
#include "bpf/hits/rule.bpf.h"
#include "bpf/hits/value.bpf.h"

enum frame_purpose {
	FRAME_INHERITED, /* through a fork: the call belongs to the parent */
	FRAME_GATE,
	FRAME_RECORDED,
	FRAME_UNDECIDED, /* counted as filtered, until its end says otherwise */
	FRAME_OBJECT,
};

enum {
	KEPT_FRAMES = 4
};

struct frame_key {
	__u64 strand;
	__u64 index;
};

struct frame {
	struct anchor anchor;
	__u64 start;
	__u64 args[WEIR_FUNCTION_ARGUMENTS];
	__u32 first_entry; /* of its probe */
	__u16 rule;
	__u8 purpose;
	__u8 has_asked;	 /* for a probe at its return address */
	__u8 has_jumped; /* to another function, and not before that probe could be placed */
};

static const struct frame new_frame = {};

struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(map_flags, BPF_F_NO_PREALLOC);
	__uint(max_entries, WEIR_MAX_FRAMES);
	__type(key, struct frame_key);
	__type(value, struct frame);
} frames SEC(".maps");

struct {
	__uint(type, BPF_MAP_TYPE_LRU_HASH);
	__uint(max_entries, 4096);
	__type(key, struct weir_return_site);
	__type(value, __u32); /* enum weir_return_state */
} return_sites SEC(".maps");

/* MEMORY pieces from the start of a call that is undecided. */
struct saved_memory {
	__u8 pieces[SAVED_MEMORY_SIZE];
	__u64 size;
};

struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(map_flags, BPF_F_NO_PREALLOC);
	__uint(max_entries, WEIR_MAX_MEMBERS);
	__type(key, struct frame_key);
	__type(value, struct saved_memory);
} saved_memories SEC(".maps");

static __always_inline struct frame *top_frame(const struct work *work)
{
	struct member *strand = member_at(work->strand);

	if (!strand || !strand->frame_count)
		return NULL;
	struct frame_key key = { work->strand, strand->frame_count - 1 };

	return bpf_map_lookup_elem(&frames, &key);
}

/* At the entry of a function. Returns false if there is no room. */
__noinline int push_frame(struct work *work, __u32 purpose)
{
	struct weir_rule *rule = rule_of(work);

	if (!work || !rule)
		return false;
	struct member *strand = obtain_member(work->strand);

	if (!strand)
		return false;
	struct frame_key key = { work->strand, strand->frame_count };

	struct frame *frame = bpf_map_lookup_elem(&frames, &key);

	if (!frame) {
		bpf_map_update_elem(&frames, &key, &new_frame, BPF_ANY);
		frame = bpf_map_lookup_elem(&frames, &key);
	}
	if (!frame)
		return false;
	frame->anchor.position = work->position;
	read_pointer(registers_of(work), work->position + work->stack_base,
		     &frame->anchor.return_address);
	__builtin_memcpy(frame->args, work->facts.args, sizeof(frame->args));
	frame->first_entry = work->probe.first_entry;
	frame->rule = work->rule;
	frame->purpose = purpose;
	frame->has_asked = frame->has_jumped = false;
	frame->start = bpf_ktime_get_ns();
	if (purpose == FRAME_GATE && strand->depths[rule->gate % WEIR_MAX_GATES] <= 0)
		strand->anchors[rule->gate % WEIR_MAX_GATES] = frame->anchor;
	strand->frame_count++;
	return true;
}

/* Takes the top frame off, and describes its end in the work. Returns its purpose. */
__noinline int pop_frame(struct work *work, __u32 returned)
{
	if (!work)
		return FRAME_INHERITED;
	struct member *strand = member_at(work->strand);

	if (!strand || !strand->frame_count)
		return FRAME_INHERITED;
	struct frame_key key = { work->strand, --strand->frame_count };
	struct frame *frame = bpf_map_lookup_elem(&frames, &key);

	if (!frame)
		return FRAME_INHERITED;
	enum frame_purpose purpose = frame->purpose;
	struct weir_board *shared = frame->has_asked && !returned ? item_at(&board, 0) : NULL;

	if (shared)
		__sync_fetch_and_add(&shared->late_returns, 1);
	work->rule = frame->rule;
	work->flags = WEIR_HIT_RETURN | (returned ? 0 : WEIR_HIT_UNWOUND);
	if (!returned && bpf_get_current_task_btf()->flags & PF_EXITING)
		work->flags |= WEIR_HIT_DYING;
	work->value = work->facts.result = returned ? function_result(registers_of(work)) : 0;
	work->other = work->facts.duration = bpf_ktime_get_ns() - frame->start;
	__builtin_memcpy(work->facts.args, frame->args, sizeof(frame->args));
	/* Making a frame costs more than the rest of a call, so a thread keeps its first few. */
	if (key.index >= KEPT_FRAMES || work->strand != work->thread)
		bpf_map_delete_elem(&frames, &key);
	return purpose;
}

/* For the frame that has just been pushed. Linux 6.1 lets no global function fill a map from
 * `work`. */
static __always_inline void save_values(struct work *work, __u32 plan)
{
	struct member *strand = member_at(work->strand);

	if (!strand)
		return;
	struct frame_key key = { work->strand, strand->frame_count - 1 };
	struct saved_memory *saved = (void *)work->scratch.data;

	work->scratch.size = work->saved_size = 0;
	work->scratch.piece_flags = WEIR_PIECE_LATE;
	add_values(work, plan);
	saved->size = work->saved_size;
	bpf_map_update_elem(&saved_memories, &key, saved, BPF_ANY);
}

/* For the frame that has just been taken off. Adds them to the record, if that is started. */
__noinline int take_saved_values(struct work *work)
{
	struct member *strand = work ? member_at(work->strand) : NULL;

	if (!work || !strand)
		return 0;
	struct frame_key key = { work->strand, strand->frame_count };
	const struct saved_memory *saved = bpf_map_lookup_elem(&saved_memories, &key);
	__u64 offset = work->scratch.size;
	__u64 size = saved ? saved->size : 0;

	barrier_var(offset);
	barrier_var(size);
	if (saved && work->is_started && offset <= SCRATCH_ROOM && size <= SAVED_MEMORY_SIZE &&
	    !bpf_probe_read_kernel((char *)work->scratch.data + offset, size, saved->pieces))
		work->scratch.size += size;
	bpf_map_delete_elem(&saved_memories, &key);
	return 0;
}

/* Starts the record of a hit. This is done outside record_hit, where calls nest too deeply for it.
 */
__noinline int start_with_values(struct work *work, __u32 plan)
{
	if (event_settings.values && work) {
		start_hit(work);
		add_values(work, plan);
	}
	return 0;
}

static __always_inline void end_undecided_call(struct work *work, struct weir_rule *rule,
					       bool returned)
{
	bool holds =
		(returned || !(rule->condition.uses & WEIR_FACTS_RESULT)) && condition_holds(work);

	if (event_settings.values && holds)
		start_with_values(work, returned ? rule->end_plan : 0);
	if (event_settings.values && rule->start_plan)
		take_saved_values(work);
	if (holds) {
		TALLY(work, filtered, -1);
		carry_out(work);
	}
	work->is_started = false;
}

static __always_inline void end_call(struct work *work, bool returned)
{
	enum frame_purpose purpose = pop_frame(work, returned);
	struct weir_rule *rule = rule_of(work);

	if (!rule)
		return;
	if (purpose == FRAME_UNDECIDED) {
		end_undecided_call(work, rule, returned);
	} else if (purpose == FRAME_OBJECT) {
		if (event_settings.breakpoints && work->value && condition_holds(work))
			send_request(work, WEIR_REQUEST_OBJECT, work->value);
	} else if (purpose == FRAME_GATE) {
		if (event_settings.gate_count && !move_gate(work, -1))
			TALLY(work, truncated, 1);
	} else if (purpose == FRAME_RECORDED) {
		if (event_settings.values && returned && rule->end_plan)
			start_with_values(work, rule->end_plan);
		if (!record_hit(work, false))
			TALLY(work, truncated, 1);
	}
	work->flags = 0;
	work->value = 0;
	work->other = 0;
}

/*
 * Whether the top call has left by a jump, and its return would have been seen. A gate just opens
 * anew, so that a long chain of tail calls takes one frame.
 */
__noinline int goes_on_elsewhere(struct work *work)
{
	struct frame *frame = work ? top_frame(work) : NULL;
	__u64 on_stack;

	if (!work || !frame || frame->purpose == FRAME_GATE)
		return false;
	if (event_settings.trampolines &&
	    read_pointer(registers_of(work), work->position, &on_stack) &&
	    is_trampoline(bpf_get_current_task_btf(), on_stack))
		return true;
	if (!frame->has_jumped)
		return false;
	struct weir_return_site site = site_of(work, frame->anchor.return_address);
	__u32 *state = bpf_map_lookup_elem(&return_sites, &site);

	return state && *state == WEIR_RETURN_PROBED;
}

static long end_next_call(__u32 index, struct work **context)
{
	struct work *work = *context;
	struct frame *frame = top_frame(work);

	if (!frame)
		return 1;
	struct anchor anchor = frame->anchor;
	bool returned = anchor.position == work->returning;
	/* A function may also come back to its own entry by way of a tail call. */
	bool repeated = anchor.position == work->position && work->entering &&
			frame->first_entry == work->probe.first_entry && !goes_on_elsewhere(work);

	if (!returned && !repeated && call_is_alive(work, anchor.position, anchor.return_address))
		return 1;
	end_call(work, returned);
	return 0;
}

static __always_inline void note_stack_switcher(const struct work *work)
{
	struct weir_board *shared = item_at(&board, 0);
	struct frame *frame = top_frame(work);

	if (shared && frame && frame->purpose != FRAME_INHERITED)
		shared->stack_switcher = frame->rule + 1;
}

/* The first thread's stack grows by itself, and another's holds its control block. */
static long check_stack_mapping(struct task_struct *task, struct vm_area_struct *mapping,
				struct work **context)
{
	struct member *member = member_at((*context)->thread);
	__u64 size = mapping->vm_end - mapping->vm_start;

	if (!(mapping->vm_flags & VM_GROWSDOWN) &&
	    (TASK_FIELD(task, thread.fsbase) - mapping->vm_start >= size ||
	     (task->pid == task->tgid && !(member && member->is_forked)))) {
		note_stack_switcher(*context);
	} else if (member) {
		member->stack_start = mapping->vm_start;
		member->stack_size = size;
	}
	return 0;
}

/* Calls are told apart by their places on one stack, so a coroutine's stack is worth a warning. */
static __always_inline void check_stack(struct work *work, const struct member *member)
{
	struct task_struct *task = bpf_get_current_task_btf();
	__u64 sp = registers_of(work)->sp;
	struct work *context = work;

	if (sp - member->stack_start >= member->stack_size &&
	    sp - TASK_FIELD(task, sas_ss_sp) >= TASK_FIELD(task, sas_ss_size) &&
	    work->position == sp + work->probe.stack_growth && !is_32_bit(registers_of(work)))
		bpf_find_vma(task, sp, check_stack_mapping, &context, 0);
}

/* Ends the calls that are gone. Only the thread itself may do that, and never in an interrupt. */
static __always_inline void sweep(struct work *work)
{
	struct work *context = work;

	work->swept = true;
	struct member *strand = event_settings.frames ? member_at(work->strand) : NULL;

	if (!strand || !strand->frame_count)
		return;
	check_stack(work, strand);
	bpf_loop(strand->frame_count, end_next_call, &context, 0);
}

static __always_inline void enter_undecided(struct work *work, struct weir_rule *rule)
{
	if (!push_frame(work, FRAME_UNDECIDED)) {
		TALLY(work, lost, 1);
		return;
	}
	TALLY(work, filtered, 1);
	if (event_settings.values && rule->start_plan)
		save_values(work, rule->start_plan);
}

static __always_inline void enter_admitted(struct work *work, struct weir_rule *rule)
{
	if (event_settings.values && rule->start_plan)
		start_with_values(work, rule->start_plan);
	if (rule->role == WEIR_ROLE_INSIDE && !push_frame(work, FRAME_GATE))
		TALLY(work, lost, 1);
	else if (carry_out(work) && rule->role == WEIR_ROLE_OUTPUT &&
		 rule->kind == WEIR_EVENT_KIND_CALL && !(rule->flags & WEIR_RULE_SILENT) &&
		 !push_frame(work, FRAME_RECORDED))
		TALLY(work, truncated, 1);
	work->is_started = false;
}

static __always_inline void enter_function(struct work *work, struct weir_rule *rule)
{
	if (rule->role == WEIR_ROLE_OBJECT)
		push_frame(work, FRAME_OBJECT);
	else if (waits_for_return(rule) && admit_undecided(work, rule))
		enter_undecided(work, rule);
	else if (!waits_for_return(rule) && admit(work))
		enter_admitted(work, rule);
}

/* The function that is jumped to will return in this one's place, so that place needs a probe. */
static __always_inline void follow_tail_call(struct work *work, bool is_at_jump)
{
	struct frame *frame = top_frame(work);

	if (!frame || frame->anchor.position != work->position)
		return;
	struct weir_return_site site = site_of(work, frame->anchor.return_address);
	__u32 *state = bpf_map_lookup_elem(&return_sites, &site);

	frame->has_asked |= !state;
	frame->has_jumped = is_at_jump && (state || (settings.way && !settings.drops));
	if (!state)
		send_request(work, WEIR_REQUEST_RETURN, site.address);
	else if (*state == WEIR_RETURN_REFUSED && frame->purpose != FRAME_GATE)
		end_call(work, false);
}
