/* Copying the current thread's registers and stack into a SNAPSHOT piece. */
#pragma once

#include "bpf/hits/x86.bpf.h"
#include "bpf/python.bpf.h"

struct kernel_stack {
	__u64 depth;
	__u64 addresses[WEIR_KERNEL_STACK_DEPTH];
};

enum {
	LONGEST_INSTRUCTION = 15
};

/* The kernel steps a probed instruction in a page of its own, which no stack should show. */
__noinline __u64 address_in_program(__u64 address)
{
	struct task_struct___event *task = (void *)bpf_get_current_task_btf();
	struct uprobe_task *step = (void *)READ_WORD(task, utask);

	if (!step || !READ_WORD(step, active_uprobe))
		return address;
	__u64 offset = address - BPF_CORE_READ(step, xol_vaddr);

	return offset <= LONGEST_INSTRUCTION ? BPF_CORE_READ(step, vaddr) + offset : address;
}

/* Copies up to the end of a page. `step` counts the bytes tried, `item_size` those that count. */
static long copy_stack_page(__u32 index, struct scratch **context)
{
	struct scratch *scratch = *context;
	__u64 offset = scratch->size + sizeof(struct weir_piece) + sizeof(struct weir_snapshot) +
		       scratch->step;
	__u64 size = PAGE_SIZE - scratch->cursor % PAGE_SIZE;

	if (size > scratch->budget)
		size = scratch->budget;
	barrier_var(offset);
	barrier_var(size);
	if (!size || size > PAGE_SIZE || offset > SCRATCH_SIZE - PAGE_SIZE)
		return 1;
	scratch->step += size;
	/* A page that the thread never touched cannot be read, but there may be frames above it. */
	if (!bpf_probe_read_user((char *)scratch->data + offset, size, (void *)scratch->cursor))
		scratch->item_size = scratch->step;
	scratch->cursor += size;
	scratch->budget -= size;
	return 0;
}

/* The first thread's stack ends at start_stack, and the others' at their control blocks. */
static __always_inline __u64 stack_in_use(__u64 start)
{
	struct task_struct *task = bpf_get_current_task_btf();
	__u64 first_thread = TASK_FIELD(task, mm, start_stack) + sizeof(__u64) - start;
	__u64 other_thread = TASK_FIELD(task, thread.fsbase) - start;

	return first_thread < other_thread ? first_thread : other_thread;
}

/* A stack that the program has made for itself, as for a coroutine, has no known end. */
static __always_inline bool stack_is_too_deep(const struct cpu_registers *registers)
{
	__u64 size = stack_in_use(registers->sp - WEIR_RED_ZONE_SIZE);

	return size > settings.stack_limit && size <= WEIR_COLLECTED_STACK;
}

static __always_inline __u64 stack_to_copy(__u64 start)
{
	__u64 size = stack_in_use(start);

	return size < settings.stack_limit ? size : settings.stack_limit;
}

/* Copies to the place that `step` says, and returns how much it got. */
__noinline __u32 copy_stack(struct scratch *scratch, __u64 start, __u64 size)
{
	if (!settings.stack_limit || !scratch)
		return 0;
	__u32 before = scratch->step;

	scratch->cursor = start;
	scratch->budget = size;
	scratch->item_size = before;
	bpf_loop(WEIR_LARGEST_STACK / PAGE_SIZE + 2, copy_stack_page, &scratch, 0);
	return scratch->item_size - before;
}

/* Tries the place `step` of the copy. Where it finds the context, `budget` gets its sp. */
static long find_signal_context(__u32 index, struct scratch **context)
{
	struct scratch *scratch = *context;
	__u64 offset = scratch->size + sizeof(struct weir_piece) + sizeof(struct weir_snapshot) +
		       scratch->step;

	barrier_var(offset);
	if (scratch->step + sizeof(struct weir_signal_context) > scratch->item_size ||
	    offset > SCRATCH_SIZE - sizeof(struct weir_signal_context))
		return 1;
	const struct weir_signal_context *signal = (void *)scratch->data + offset;

	if (weir_signal_switched_stacks(signal, scratch->cursor + scratch->step,
					scratch->cursor + WEIR_RED_ZONE_SIZE)) {
		scratch->budget = signal->sp;
		return 1;
	}
	scratch->step += WEIR_SIGNAL_CONTEXT_ALIGNMENT;
	return 0;
}

/* With SS_AUTODISARM the kernel has forgotten the stack, which then looks like a coroutine's. */
static __always_inline bool may_be_on_signal_stack(__u64 sp)
{
	struct task_struct *task = bpf_get_current_task_btf();
	__u64 size = TASK_FIELD(task, sas_ss_size);

	return size ? sp - TASK_FIELD(task, sas_ss_sp) < size
		    : stack_in_use(sp) > WEIR_COLLECTED_STACK;
}

/*
 * Ends a handler's stack at the signal's context, and goes on with the stack that it came from.
 */
static __always_inline void add_interrupted_stack(struct scratch *scratch,
						  struct weir_snapshot *snapshot)
{
	struct scratch *context = scratch;

	scratch->cursor = snapshot->stack_address;
	scratch->step = -snapshot->stack_address % WEIR_SIGNAL_CONTEXT_ALIGNMENT;
	scratch->budget = 0;
	bpf_loop(WEIR_LARGEST_STACK / WEIR_SIGNAL_CONTEXT_ALIGNMENT, find_signal_context, &context,
		 0);
	if (!scratch->budget)
		return;
	scratch->step += sizeof(struct weir_signal_context);
	snapshot->stack_size = scratch->step;
	snapshot->interrupted_address = scratch->budget - WEIR_RED_ZONE_SIZE;
	__u64 size = stack_in_use(snapshot->interrupted_address);
	__u64 room = settings.stack_limit - scratch->step;

	snapshot->interrupted_size =
		copy_stack(scratch, snapshot->interrupted_address, size < room ? size : room);
}

/*
 * `kernel` may be NULL. This is the sixth frame of some programs, and older kernels allow eight, so
 * its parts are inlined.
 */
__noinline int add_snapshot(struct scratch *scratch, struct cpu_registers *registers, __u32 flags,
			    struct kernel_stack *kernel)
{
	/* Before Linux 6.8 the verifier checks even a function that is never called. */
	if (!settings.stack_limit || !scratch || !registers)
		return 0;
	struct weir_piece *piece = piece_start(scratch, WEIR_PIECE_SNAPSHOT, 0);

	if (!piece)
		return 0;
	struct weir_snapshot *snapshot = (void *)(piece + 1);

	number_registers(registers, snapshot->registers);
	snapshot->flags = flags | (is_32_bit(registers) ? WEIR_SNAPSHOT_32_BIT : 0);
	snapshot->kernel_depth = kernel ? kernel->depth : 0;
	if (kernel)
		bpf_probe_read_kernel(snapshot->kernel_stack, sizeof(kernel->addresses),
				      kernel->addresses);
	snapshot->stack_address = registers->sp - WEIR_RED_ZONE_SIZE;
	snapshot->registers[WEIR_REGISTER_IP] = address_in_program(registers->ip);
	snapshot->thread_block = TASK_FIELD(bpf_get_current_task_btf(), thread.fsbase);
	snapshot->interrupted_size = snapshot->python_size = 0;
	scratch->step = 0;
	snapshot->stack_size =
		copy_stack(scratch, snapshot->stack_address,
			   registers->sp ? stack_to_copy(snapshot->stack_address) : 0);
	/* A call that was stepped has pushed an address of that page. */
	__u64 *top = (void *)snapshot->stack + WEIR_RED_ZONE_SIZE;

	*top = address_in_program(*top);
	if (registers->sp && may_be_on_signal_stack(registers->sp))
		add_interrupted_stack(scratch, snapshot);
	if (registers->sp && !is_32_bit(registers))
		add_python_frames(scratch, snapshot);
	piece_end(scratch, piece, weir_snapshot_size(snapshot));
	return 0;
}

/* The path is free once a record has its other pieces. */
static __always_inline struct cpu_registers *copy_own_registers(struct scratch *scratch)
{
	bpf_probe_read_kernel(scratch->path, sizeof(struct cpu_registers),
			      (void *)bpf_task_pt_regs(bpf_get_current_task_btf()));
	return (void *)scratch->path;
}

static __always_inline void add_stack_of_call(struct scratch *scratch, struct thread *thread)
{
	struct cpu_registers *registers = copy_own_registers(scratch);

	thread->is_copying = true;
	add_snapshot(scratch, registers, WEIR_SNAPSHOT_AFTER, NULL);
	thread->is_copying = false;
	/* An exec leaves no stack to collect. */
	if (stack_is_too_deep(registers) && !(thread->call.flags & WEIR_CALL_EXEC)) {
		thread->call.flags |= WEIR_CALL_DEEP_STACK;
		scratch->incomplete = true;
	}
}
