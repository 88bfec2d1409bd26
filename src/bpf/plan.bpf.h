/* The interpreter of capture plans. record/plan.h says what each step does. */
#pragma once

#include "bpf/socket.bpf.h"
#include "bpf/x86.bpf.h"

struct weir_plans plans;

struct {
	__uint(type, BPF_MAP_TYPE_ARRAY);
	__uint(map_flags, BPF_F_MMAPABLE);
	__type(key, __u32);
	__type(value, struct weir_plan_step);
} plan_steps SEC(".maps");

/* More than fit in a record, so a full record ends a loop first. */
enum {
	MAX_ITEMS = SCRATCH_ROOM / sizeof(__u32)
};

#define PLANS_USE(op) (settings.plan_ops & 1U << (op))

static __always_inline bool read_word(struct scratch *scratch, __u64 address, __u64 size,
				      __u64 *word)
{
	*word = 0;
	barrier_var(size);
	if (size <= sizeof(*word) && !bpf_probe_read_user(word, size, (void *)address))
		return true;
	scratch->incomplete = true;
	return false;
}

static long add_next_iovec(__u32 index, struct scratch **context)
{
	struct scratch *scratch = *context;
	__u64 word = scratch->word_size;
	__u64 base;
	__u64 size;

	if (!scratch->budget || !read_word(scratch, scratch->cursor, word, &base) ||
	    !read_word(scratch, scratch->cursor + word, word, &size))
		return 1;
	scratch->cursor += 2 * word;
	if (size > scratch->budget)
		size = scratch->budget;
	scratch->budget -= size;
	if (size > scratch->item_size)
		size = scratch->item_size;
	if (base && size)
		add_memory(scratch, base, size);
	return 0;
}

__noinline int add_iovecs(struct scratch *scratch, __u64 address, __u32 count, __u32 item_size,
			  __u64 budget)
{
	struct scratch *context = scratch;

	if (!scratch || !add_memory(scratch, address, (__u64)count * 2 * scratch->word_size))
		return 0;
	scratch->cursor = address;
	scratch->item_size = item_size;
	scratch->budget = budget;
	bpf_loop(count, add_next_iovec, &context, 0);
	return 0;
}

/* Moves the cursor past one pointer. At the NULL it clears the budget. */
static long pass_next_pointer(__u32 index, struct scratch **context)
{
	struct scratch *scratch = *context;
	__u64 pointer;

	if (!read_word(scratch, scratch->cursor, scratch->word_size, &pointer))
		return 1;
	scratch->cursor += scratch->word_size;
	scratch->budget = pointer;
	return !pointer;
}

static long add_next_string(__u32 index, struct scratch **context)
{
	struct scratch *scratch = *context;
	__u64 pointer;

	if (!read_word(scratch, scratch->cursor, scratch->word_size, &pointer) || !pointer)
		return 1;
	scratch->cursor += scratch->word_size;
	add_string(scratch, pointer, scratch->item_size);
	return 0;
}

__noinline int add_strings(struct scratch *scratch, __u64 address, __u32 limit, __u32 item_size,
			   __u32 whole)
{
	struct scratch *context = scratch;

	if (!scratch)
		return 0;
	if (limit > MAX_ITEMS) {
		limit = MAX_ITEMS;
		whole = true;
	}
	scratch->cursor = address;
	scratch->item_size = item_size;
	bpf_loop(limit, pass_next_pointer, &context, 0);
	if (whole && scratch->budget)
		scratch->incomplete = true;
	if (scratch->cursor == address ||
	    !add_memory(scratch, address, scratch->cursor - address) || !scratch->item_size)
		return 0;
	scratch->cursor = address;
	bpf_loop(limit, add_next_string, &context, 0);
	return 0;
}

static long add_next_file(__u32 index, struct scratch **context)
{
	struct scratch *scratch = *context;
	__u64 fd;

	if (!read_word(scratch, scratch->cursor, sizeof(int), &fd))
		return 1;
	scratch->cursor += scratch->item_size;
	if ((int)fd >= 0)
		add_file(scratch, fd);
	return 0;
}

__noinline int add_files(struct scratch *scratch, __u64 address, __u32 count, __u32 stride)
{
	struct scratch *context = scratch;

	if (!scratch)
		return 0;
	if (count > MAX_ITEMS) {
		count = MAX_ITEMS;
		scratch->incomplete = true;
	}
	scratch->cursor = address;
	scratch->item_size = stride;
	bpf_loop(count, add_next_file, &context, 0);
	return 0;
}

static __always_inline __u64 add_position(struct scratch *scratch)
{
	struct weir_position position = user_position(bpf_get_current_task_btf());
	struct weir_piece *piece = piece_start(scratch, WEIR_PIECE_POSITION, 0);

	if (piece) {
		*(struct weir_position *)(piece + 1) = position;
		piece_end(scratch, piece, sizeof(position));
	}
	return position.sp;
}

static __always_inline void add_cpu_time(struct scratch *scratch)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct weir_cpu_time clock = { task->stime, task->nvcsw + task->nivcsw };
	struct weir_piece *piece = piece_start(scratch, WEIR_PIECE_CPU_TIME, 0);

	if (piece) {
		*(struct weir_cpu_time *)(piece + 1) = clock;
		piece_end(scratch, piece, sizeof(clock));
	}
}

/* The number of elements that a step works on. */
static __always_inline __u32 count_for(struct scratch *scratch, const struct weir_plan_step *step,
				       __s64 count)
{
	if (step->flags & WEIR_PLAN_INT_COUNT)
		count = (__u32)count;
	if (count < 0 && step->b == WEIR_PLAN_RESULT)
		return 0;
	if ((__u64)count <= step->limit)
		return count;
	if (step->flags & WEIR_PLAN_WHOLE)
		scratch->incomplete = true;
	return step->limit;
}

static __always_inline void run_copy(struct scratch *scratch, const struct weir_plan_step *step,
				     __u64 a, __u64 b)
{
	__u32 count = count_for(scratch, step, b);

	if (count)
		add_memory(scratch, a, (__u64)count * step->size);
}

/* The steps that take the address A. */
static __always_inline void run_memory_step(struct scratch *scratch, struct registers *registers,
					    const struct weir_plan_step *step, __u64 a, __u64 *b)
{
	__u32 count;

	if (step->op == WEIR_PLAN_COPY) {
		run_copy(scratch, step, a, *b);
	} else if (step->op == WEIR_PLAN_STRING) {
		add_string(scratch, a, step->limit);
	} else if (step->op == WEIR_PLAN_LOAD) {
		read_word(scratch, a + step->limit, step->size, b);
	} else if (PLANS_USE(WEIR_PLAN_IOVECS) && step->op == WEIR_PLAN_IOVECS) {
		__u64 budget = step->flags & WEIR_PLAN_UP_TO_RESULT
				       ? registers->values[WEIR_PLAN_RESULT]
				       : ~0ULL;

		if (step->flags & WEIR_PLAN_UP_TO_RESULT && registers->values[WEIR_PLAN_FAILED])
			budget = 0;
		count = count_for(scratch, step, *b);
		if (count)
			add_iovecs(scratch, a, count, step->size, budget);
	} else if (PLANS_USE(WEIR_PLAN_STRINGS) && step->op == WEIR_PLAN_STRINGS) {
		add_strings(scratch, a, step->limit, step->size, step->flags & WEIR_PLAN_WHOLE);
	} else if (PLANS_USE(WEIR_PLAN_FILES) && step->op == WEIR_PLAN_FILES) {
		add_files(scratch, a, count_for(scratch, step, *b), step->size);
	}
}

struct plan_run {
	struct scratch *scratch;
	struct registers *registers;
};

static __always_inline const struct weir_plan_step *step_at(__u32 index)
{
	return bpf_map_lookup_elem(&plan_steps, &index);
}

static long run_step(__u32 index, struct plan_run *run)
{
	struct scratch *scratch = run->scratch;
	const struct weir_plan_step *step = step_at(READ_ONCE(scratch->step));

	if (!step)
		return 1;
	__u64 a = run->registers->values[step->a % WEIR_PLAN_REGISTERS];
	__u64 *b = &run->registers->values[step->b % WEIR_PLAN_REGISTERS];

	scratch->step++;
	switch (step->op) {
	case WEIR_PLAN_END:
		return 1;
	case WEIR_PLAN_MATCH:
		if ((((__u32)a & step->limit) == step->size) == !!(step->flags & WEIR_PLAN_NEGATE))
			scratch->step += step->skip;
		break;
	case WEIR_PLAN_EXTRACT:
		*b = ((a + step->skip) >> (step->size % 64)) & step->limit;
		break;
	case WEIR_PLAN_FILE:
		if (PLANS_USE(WEIR_PLAN_FILE))
			add_file(scratch, a);
		break;
	case WEIR_PLAN_SOCKET:
		if (PLANS_USE(WEIR_PLAN_SOCKET))
			*b = add_socket(scratch, a, step->limit);
		break;
	case WEIR_PLAN_POSITION:
		*b = add_position(scratch);
		break;
	case WEIR_PLAN_CPU_TIME:
		if (PLANS_USE(WEIR_PLAN_CPU_TIME))
			add_cpu_time(scratch);
		break;
	case WEIR_PLAN_COLLECT:
		scratch->incomplete = true;
		break;
	default:
		if (a)
			run_memory_step(scratch, run->registers, step, a, b);
		else if (step->op == WEIR_PLAN_LOAD)
			*b = 0;
	}
	return !!(step->flags & WEIR_PLAN_LAST);
}

__noinline int run_plan(struct scratch *scratch, struct registers *registers, __u32 first_step)
{
	struct plan_run run;

	if (!scratch || !registers)
		return 0;
	run.scratch = scratch;
	run.registers = registers;
	scratch->step = first_step;
	bpf_loop(WEIR_MOST_PLAN_STEPS, run_step, &run, 0);
	return 0;
}

/* The commonest plan is one COPY, which is done here without a call. Returns false for others. */
static __always_inline bool run_single_copy(struct scratch *scratch, struct registers *registers,
					    __u32 first_step)
{
	const struct weir_plan_step *step = step_at(first_step);

	if (!step || step->op != WEIR_PLAN_COPY || !(step->flags & WEIR_PLAN_LAST))
		return false;
	__u64 address = registers->values[step->a % WEIR_PLAN_REGISTERS];

	if (address)
		run_copy(scratch, step, address, registers->values[step->b % WEIR_PLAN_REGISTERS]);
	return true;
}
