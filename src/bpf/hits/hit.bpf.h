/* Building and storing the HIT record of an occurrence, with a copy of the stack. */
#pragma once

#include "bpf/hits/work.bpf.h"

static __always_inline void *start_occurrence_record(struct work *work, enum weir_record_type type,
						     __u32 size)
{
	struct scratch *scratch = &work->scratch;
	struct weir_record *record = (void *)scratch->data;

	*record = (struct weir_record){
		.type = type,
		.body_words = size / sizeof(__u64),
		.cpu = work->cpu,
		.pid = work->facts.pid,
		.tid = work->facts.tid,
	};
	scratch->size = size;
	scratch->short_size = size;
	scratch->piece_flags = 0;
	return record;
}

static __always_inline void add_bytes(struct scratch *scratch, enum weir_piece_kind kind, __u64 key,
				      const void *bytes, __u64 size)
{
	struct weir_piece *piece = piece_start(scratch, kind, key);

	barrier_var(size);
	if (!piece || size > WEIR_FIELDS_SIZE)
		return;
	bpf_probe_read_kernel(piece + 1, size, bytes);
	piece_end(scratch, piece, size);
}

/* Returns whether the record is safe. */
__noinline int store_record(struct work *work)
{
	if (!work)
		return false;
	struct scratch *scratch = &work->scratch;
	struct thread *thread = work->can_wait ? thread_of(bpf_get_current_task_btf()) : NULL;

	if (!thread) {
		__u64 size = scratch->size;

		barrier_var(size);
		return size <= SCRATCH_SIZE && size >= sizeof(struct weir_record) &&
		       store_counted((void *)scratch->data, size, SCRATCH_SIZE,
				     work->flags & WEIR_HIT_BY_WEIR);
	}
	if (!event_settings.stack_limit &&
	    store_quickly(thread, (void *)scratch->data, scratch->size, work->cpu))
		return true;
	enum store_result result = store_scratch(scratch, thread, SHARE_ENTER);

	if (result != STORE_SPILL)
		return result == STORE_DONE;
	if (cut_for_spill(scratch))
		TALLY(work, truncated, 1);
	return spill_scratch(scratch, thread);
}

/* Adds a COMM piece unless the stream knows the name. Returns whom to tell once it does. */
static __always_inline struct member *add_comm(struct work *work)
{
	struct member *member = work->stranger ? NULL : member_at(work->thread);
	const __u64 *comm = (const __u64 *)work->facts.comm;

	if (member && member->comm[0] == comm[0] && member->comm[1] == comm[1])
		return NULL;
	add_bytes(&work->scratch, WEIR_PIECE_COMM, 0, comm, WEIR_COMM_SIZE);
	return member;
}

static __always_inline void add_arguments(struct work *work, __u32 count)
{
	struct weir_piece *piece = piece_start(&work->scratch, WEIR_PIECE_FIELDS, 0);

	if (!piece)
		return;
	__builtin_memcpy((__u64 *)(piece + 1), work->facts.args, sizeof(work->facts.args));
	piece_end(&work->scratch, piece, count * sizeof(__u64));
}

/* Builds the record up to its values and its stack. */
__noinline int start_hit(struct work *work)
{
	struct weir_rule *rule = rule_of(work);

	if (!work || !rule)
		return false;
	struct weir_hit *hit = start_occurrence_record(work, WEIR_RECORD_HIT, sizeof(*hit));

	hit->event = rule->event;
	hit->flags = work->flags;
	if (event_settings.goroutines && work->strand != work->thread) {
		const struct member *strand = member_at(work->strand);

		hit->flags |= WEIR_HIT_GOROUTINE |
			      (strand ? strand->frame_count << WEIR_HIT_NESTING_SHIFT : 0);
	}
	hit->ip = work->own ? address_in_program(work->ip) : work->ip;
	hit->value = work->value;
	hit->other = work->other;
	work->renames = add_comm(work) != NULL;
	work->is_started = true;
	if (rule->argument_count)
		add_arguments(work, rule->argument_count);
	else if (work->fields_size)
		add_bytes(&work->scratch, WEIR_PIECE_FIELDS, 0, work->facts.fields,
			  work->fields_size);
	return true;
}

/* Returns whether the record is safe. */
__noinline int record_hit(struct work *work, __u32 with_stack)
{
	struct weir_rule *rule = rule_of(work);

	if (!work || !rule)
		return false;
	if (!work->is_started)
		start_hit(work);
	work->is_started = false;
	if (event_settings.stack_limit && with_stack && work->own && rule->flags & WEIR_RULE_STACK)
		add_snapshot(&work->scratch, registers_of(work), work->snapshot_flags,
			     &work->kernel);
	if (!store_record(work))
		return false;
	struct member *renamed = work->renames ? member_at(work->thread) : NULL;

	if (renamed)
		__builtin_memcpy(renamed->comm, work->facts.comm, WEIR_COMM_SIZE);
	return true;
}
