/* Copying the memory behind a function's arguments, with the steps and the pieces of a syscall's
 * plan. */
#pragma once

#include "bpf/hits/hit.bpf.h"
#include "bpf/plan.bpf.h"

ARRAY_MAP(value_steps, struct weir_plan_step, BPF_F_MMAPABLE);

static __always_inline void add_result_words(struct work *work, bool is_go)
{
	__u64 *words = &work->plan_registers[WEIR_THE_RESULT];

	further_results(registers_of(work), is_go, words + 1);
	add_bytes(&work->scratch, WEIR_PIECE_FIELDS, WEIR_FIELDS_OF_RESULT, words,
		  WEIR_RESULT_WORDS * sizeof(*words));
}

/*
 * A syscall's interpreter would nest too deeply from here. In these plans a COPY counts bytes, and
 * its `size` is that of the number in B, or 0 to copy `limit` bytes.
 */
static long run_value_step(__u32 index, struct work **context)
{
	struct work *work = *context;
	struct scratch *scratch = &work->scratch;
	const struct weir_plan_step *step = item_at(&value_steps, scratch->step++);

	if (!step || step->op == WEIR_PLAN_END)
		return 1;
	__u64 a = work->plan_registers[step->a % WEIR_VALUE_REGISTERS];
	__u64 *b = &work->plan_registers[step->b % WEIR_VALUE_REGISTERS];
	__u64 length = step->size ? weir_value_length(*b, step->size) : step->limit;

	if (step->op == WEIR_PLAN_RESULT_WORDS)
		add_result_words(work, step->size);
	else if (step->op == WEIR_PLAN_LOAD)
		read_word(scratch, a ? a + step->limit : 0, step->size, b);
	else if (a && step->op == WEIR_PLAN_STRING)
		add_string(scratch, a, step->limit);
	else if (a)
		add_memory(scratch, a, length < step->limit ? length : step->limit);
	if (scratch->size <= SAVED_MEMORY_SIZE)
		work->saved_size = scratch->size;
	return 0;
}

/* Adds pieces to the record in the work's scratch space. */
static __always_inline void add_values(struct work *work, __u32 first_step)
{
	struct work *context = work;

	__builtin_memcpy(work->plan_registers, work->facts.args, sizeof(work->facts.args));
	work->plan_registers[WEIR_THE_RESULT] = work->facts.result;
	work->scratch.step = first_step;
	if (first_step)
		bpf_loop(WEIR_MOST_PLAN_STEPS, run_value_step, &context, 0);
}
