/*
 * What is copied with an event so that its stack can be unwound later. Enrich replaces this
 * private piece with a STACK piece.
 */
#pragma once

#include "record/record.h"

/* Registers are numbered as in the DWARF of x86-64, whatever the thread's ABI. */
enum weir_register {
	WEIR_REGISTER_AX,
	WEIR_REGISTER_DX,
	WEIR_REGISTER_CX,
	WEIR_REGISTER_BX,
	WEIR_REGISTER_SI,
	WEIR_REGISTER_DI,
	WEIR_REGISTER_BP,
	WEIR_REGISTER_SP,
	WEIR_REGISTER_R8,
	WEIR_REGISTER_R9,
	WEIR_REGISTER_R10,
	WEIR_REGISTER_R11,
	WEIR_REGISTER_R12,
	WEIR_REGISTER_R13,
	WEIR_REGISTER_R14,
	WEIR_REGISTER_R15,
	WEIR_REGISTER_IP,
	WEIR_SNAPSHOT_REGISTERS,
};

enum weir_snapshot_flags {
	WEIR_SNAPSHOT_32_BIT = 1 << 0,
	/* The instruction of interest ends at the instruction pointer: a syscall or a write. */
	WEIR_SNAPSHOT_AFTER = 1 << 1,
};

enum {
	WEIR_KERNEL_STACK_DEPTH = 64,
	/* Below the stack pointer. An epilogue's CFI still refers to registers that it has popped.
	 */
	WEIR_RED_ZONE_SIZE = 128,
	/* The most that a probe copies, and the most that is copied from a thread that waits. */
	WEIR_LARGEST_STACK = 31 * 1024,
	WEIR_COLLECTED_STACK = 256 * 1024,
};

/* How much a probe copies. A ring has room for several stacks. */
static inline __u32 weir_stack_limit(__u32 ring_size)
{
	return ring_size / 4 < WEIR_LARGEST_STACK ? ring_size / 4 : WEIR_LARGEST_STACK;
}

/* The content of a SNAPSHOT piece, which may be longer than that. Of several, the last counts. */
struct weir_snapshot {
	__u64 registers[WEIR_SNAPSHOT_REGISTERS]; /* of user space; all 0 in a kernel thread */
	__u64 thread_block;			  /* where its thread pointer points, or 0 */
	__u64 stack_address;
	/* For a handler on a signal stack: the stack that it interrupted, which follows its own. */
	__u64 interrupted_address;
	__u32 stack_size;
	__u32 interrupted_size;
	__u16 flags; /* enum weir_snapshot_flags */
	__u8 kernel_depth;
	__u8 python_minor;
	__u32 python_size; /* of the struct weir_python_frames that follow the stacks */
	__u64 kernel_stack[WEIR_KERNEL_STACK_DEPTH]; /* innermost first */
	__u8 stack[];
};

static inline __u64 weir_snapshot_size(const struct weir_snapshot *snapshot)
{
	return sizeof(*snapshot) +
	       WEIR_PADDED((__u64)snapshot->stack_size + snapshot->interrupted_size) +
	       snapshot->python_size;
}

/* The part of x86-64's ucontext that tells where a signal came from. */
struct weir_signal_context {
	__u64 flags, link;
	__u64 signal_stack, signal_stack_flags, signal_stack_size;
	__u64 registers[15], sp, ip, cpu_flags;
	__u16 code_segment, other_segments[3];
	__u64 others[4];
	__u64 vector_state;
};

enum {
	/* The kernel aligns the state of the vector registers, and puts the context below it. */
	WEIR_SIGNAL_CONTEXT_ALIGNMENT = 64,
	WEIR_SIGNAL_CONTEXT_TO_VECTORS = 448,
	/* UC_SIGCONTEXT_SS is always set, and the other two flags may be. */
	WEIR_SIGNAL_CONTEXT_FLAG = 2,
	WEIR_SIGNAL_CONTEXT_OPTIONAL_FLAGS = 5,
	WEIR_USER_CODE_SEGMENT = 0x33,
};

/*
 * Whether the bytes that were copied from `address` are the context of a signal which moved the
 * thread to the signal stack that `sp` is on. It may be left from a handler that has returned.
 */
static inline __attribute__((always_inline)) int
weir_signal_switched_stacks(const struct weir_signal_context *context, __u64 address, __u64 sp)
{
	return context->vector_state == address + WEIR_SIGNAL_CONTEXT_TO_VECTORS &&
	       (context->flags & ~WEIR_SIGNAL_CONTEXT_OPTIONAL_FLAGS) == WEIR_SIGNAL_CONTEXT_FLAG &&
	       !context->link && context->code_segment == WEIR_USER_CODE_SEGMENT &&
	       context->vector_state - context->signal_stack < context->signal_stack_size &&
	       sp - context->signal_stack < context->signal_stack_size &&
	       context->sp - context->signal_stack >= context->signal_stack_size;
}
