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
	/* The most that is copied from a thread that waits. A probe copies less. */
	WEIR_COLLECTED_STACK = 256 * 1024,
};

/* The content of a SNAPSHOT piece, which may be longer than that. Of several, the last counts. */
struct weir_snapshot {
	__u64 registers[WEIR_SNAPSHOT_REGISTERS]; /* of user space; all 0 in a kernel thread */
	__u64 stack_address;
	__u32 stack_size;
	__u16 flags; /* enum weir_snapshot_flags */
	__u16 kernel_depth;
	__u64 kernel_stack[WEIR_KERNEL_STACK_DEPTH]; /* innermost first */
	__u8 stack[];
};
