/* All that the programs of events know about the architecture. */
#pragma once

#include "bpf/hits/kernel.h"
#include "record/stack.h"

/* struct pt_regs, as user space knows it. */
struct cpu_registers {
	__u64 r15, r14, r13, r12, bp, bx, r11, r10, r9, r8;
	__u64 ax, cx, dx, si, di, orig_ax, ip, cs, flags, sp, ss;
};

enum {
	USER32_CS = 0x23,
	BREAKPOINT_OPCODE = 0xcc
};
enum {
	CARRY_BIT = 0,
	PARITY_BIT = 2,
	ZERO_BIT = 6,
	SIGN_BIT = 7,
	OVERFLOW_BIT = 11
};

static __always_inline bool is_32_bit(const struct cpu_registers *registers)
{
	return (__u16)registers->cs == USER32_CS;
}

static __always_inline __u32 pointer_size(const struct cpu_registers *registers)
{
	return is_32_bit(registers) ? sizeof(__u32) : sizeof(__u64);
}

/* A program may read its context only word by word. */
static __always_inline void copy_registers(struct cpu_registers *to,
					   const struct cpu_registers *from)
{
#pragma unroll
	for (__u32 index = 0; index < sizeof(*to) / sizeof(__u64); index++)
		((__u64 *)to)[index] = ((const volatile __u64 *)from)[index];
}

static __always_inline bool is_kernel_address(__u64 address)
{
	return (__s64)address < 0;
}

static __always_inline bool read_pointer(const struct cpu_registers *registers, __u64 address,
					 __u64 *pointer)
{
	*pointer = 0;
	return !bpf_probe_read_user(pointer, pointer_size(registers), (void *)address);
}

/* At the first instruction of a function of which nothing is known. */
static __always_inline void function_arguments(const struct cpu_registers *registers, __u64 *args)
{
	if (is_32_bit(registers)) {
		__u32 words[WEIR_ARGUMENT_COUNT];

		bpf_probe_read_user(words, sizeof(words), (void *)registers->sp + sizeof(__u32));
		for (int index = 0; index < WEIR_ARGUMENT_COUNT; index++)
			args[index] = words[index];
		return;
	}
	args[0] = registers->di;
	args[1] = registers->si;
	args[2] = registers->dx;
	args[3] = registers->cx;
	args[4] = registers->r8;
	args[5] = registers->r9;
}

/* `entry_sp` is where the return address lies. */
static __always_inline __u64 first_argument(const struct cpu_registers *registers, __u64 entry_sp)
{
	__u64 argument = registers->di;

	if (is_32_bit(registers))
		read_pointer(registers, entry_sp + sizeof(__u32), &argument);
	return argument;
}

static __always_inline __u64 function_result(const struct cpu_registers *registers)
{
	return is_32_bit(registers) ? (__u32)registers->ax : registers->ax;
}

/* The words of a struct that is returned in registers, after the first. */
static __always_inline void further_results(const struct cpu_registers *registers, bool is_go,
					    __u64 *words)
{
	words[0] = is_go ? registers->bx : registers->dx;
	words[1] = is_go ? registers->cx : 0;
	words[2] = is_go ? registers->di : 0;
}

/* Go keeps the running goroutine in r14. Its second word is the top of its stack. */
static __always_inline __u64 goroutine_of(const struct cpu_registers *registers, __u64 *stack_top)
{
	read_pointer(registers, registers->r14 + sizeof(__u64), stack_top);
	return registers->r14;
}

/* Whether a conditional jump is taken. `condition` is the low four bits of its opcode. */
static __always_inline bool jump_is_taken(const struct cpu_registers *registers, __u8 condition)
{
	__u64 flags = registers->flags;
	__u64 overflow = flags >> OVERFLOW_BIT & 1;
	__u64 carry = flags >> CARRY_BIT & 1;
	__u64 zero = flags >> ZERO_BIT & 1;
	__u64 sign = flags >> SIGN_BIT & 1;
	__u64 less = sign ^ overflow;
	/* In the order of the opcodes. Each odd one is the opposite of the one before. */
	__u64 tests = overflow | carry << 1 | zero << 2 | (carry | zero) << 3 | sign << 4 |
		      (flags >> PARITY_BIT & 1) << 5 | less << 6 | (less | zero) << 7;

	return (tests >> (condition / 2 % 8) ^ condition) & 1;
}

/*
 * At the entry of longjmp: the stack pointer that it will restore, or 0. glibc scrambles that word
 * with a guard from the thread's control block, and musl does not.
 */
static __always_inline __u64 longjmp_target(const struct cpu_registers *registers,
					    __u64 thread_block)
{
	enum {
		SAVED_SP = 48,
		POINTER_GUARD = 48,
		ROTATION = 17,
		FARTHEST = 1 << 30
	};
	__u64 saved;
	__u64 guard;

	if (is_32_bit(registers) || !read_pointer(registers, registers->di + SAVED_SP, &saved))
		return 0;
	if (saved - registers->sp < FARTHEST)
		return saved;
	read_pointer(registers, thread_block + POINTER_GUARD, &guard);
	saved = (saved >> ROTATION | saved << (64 - ROTATION)) ^ guard;
	return saved - registers->sp < FARTHEST ? saved : 0;
}

/* Whether the thread entered the kernel through a uprobe. Emulating a push moves it two bytes on.
 */
static __always_inline bool is_at_probe(const struct cpu_registers *registers)
{
	__u8 code[3];

	if (registers->orig_ax != -1ULL)
		return false;
	bpf_probe_read_user(code, sizeof(code), (void *)registers->ip - 2);
	return code[0] == BREAKPOINT_OPCODE || code[1] == BREAKPOINT_OPCODE ||
	       code[2] == BREAKPOINT_OPCODE;
}

static __always_inline void number_registers(const struct cpu_registers *registers, __u64 *numbered)
{
	numbered[WEIR_REGISTER_AX] = registers->ax;
	numbered[WEIR_REGISTER_DX] = registers->dx;
	numbered[WEIR_REGISTER_CX] = registers->cx;
	numbered[WEIR_REGISTER_BX] = registers->bx;
	numbered[WEIR_REGISTER_SI] = registers->si;
	numbered[WEIR_REGISTER_DI] = registers->di;
	numbered[WEIR_REGISTER_BP] = registers->bp;
	numbered[WEIR_REGISTER_SP] = registers->sp;
	numbered[WEIR_REGISTER_R8] = registers->r8;
	numbered[WEIR_REGISTER_R9] = registers->r9;
	numbered[WEIR_REGISTER_R10] = registers->r10;
	numbered[WEIR_REGISTER_R11] = registers->r11;
	numbered[WEIR_REGISTER_R12] = registers->r12;
	numbered[WEIR_REGISTER_R13] = registers->r13;
	numbered[WEIR_REGISTER_R14] = registers->r14;
	numbered[WEIR_REGISTER_R15] = registers->r15;
	numbered[WEIR_REGISTER_IP] = registers->ip;
}
