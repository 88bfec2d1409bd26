/* All that the syscall programs know about the architecture. */
#pragma once

#include "bpf/kernel.h"
#include "record/record.h"
#include "record/subcall.h"

enum {
	TS_COMPAT = 0x2
};

/* Of the call in progress, not of the program: a 64-bit program can use int 0x80. */
static __always_inline enum weir_abi call_abi(struct task_struct *task)
{
	return task->thread_info.status & TS_COMPAT ? WEIR_ABI_I386 : WEIR_ABI_X86_64;
}

static __always_inline __u32 word_size(enum weir_abi abi)
{
	return abi == WEIR_ABI_I386 ? sizeof(__u32) : sizeof(__u64);
}

static __always_inline int call_number(struct pt_regs *regs)
{
	return (int)regs->orig_ax;
}

/* Whether the call is an mmap or mprotect that makes room for generated code. */
static __always_inline bool maps_generated_code(struct weir_call_id call, struct pt_regs *regs)
{
	enum {
		MMAP = 9,
		MPROTECT = 10,
		EXECUTABLE = 0x4,
		ANONYMOUS = 0x20
	};

	return call.abi == WEIR_ABI_X86_64 && regs->dx & EXECUTABLE &&
	       (call.number == MPROTECT || (call.number == MMAP && regs->r10 & ANONYMOUS));
}

static __always_inline void read_arguments(struct pt_regs *regs, enum weir_abi abi, __u64 *args)
{
	if (unlikely(abi == WEIR_ABI_I386)) {
		args[0] = (__u32)regs->bx;
		args[1] = (__u32)regs->cx;
		args[2] = (__u32)regs->dx;
		args[3] = (__u32)regs->si;
		args[4] = (__u32)regs->di;
		args[5] = (__u32)regs->bp;
		/* Keeps clang from merging the branches into loads at a computed offset. */
		barrier();
	} else {
		args[0] = regs->di;
		args[1] = regs->si;
		args[2] = regs->dx;
		args[3] = regs->r10;
		args[4] = regs->r8;
		args[5] = regs->r9;
	}
}

/* Returns the number of the call that one of i386 stands for, whose arguments are then in `args`.
 */
static __always_inline int unpack_subcall(struct task_struct *task, int number, __u64 *args)
{
	const struct weir_subcall subcall = weir_subcall_find(number, args);
	__u32 words[WEIR_SUBCALL_WORDS] = {};

	if (!subcall.number)
		return number;
	/* At attach, the task is not the one whose memory a probe can read. */
	if (subcall.words && task->pid != (int)bpf_get_current_pid_tgid())
		return number;
	__u64 size = subcall.words * sizeof(*words);

	/* Right at its use, since Linux 6.1 forgets the bounds of a value that is spilled. */
	barrier_var(size);
	if (size > sizeof(words) ||
	    (size && bpf_probe_read_user(words, size, (void *)subcall.address)))
		return number;
	weir_subcall_unpack(&subcall, words, args);
	return subcall.number;
}

static __always_inline __s64 call_result(long result, enum weir_abi abi)
{
	return abi == WEIR_ABI_I386 ? (__s32)result : result;
}

static __always_inline struct weir_position user_position(struct task_struct *task)
{
	struct pt_regs *regs = (struct pt_regs *)bpf_task_pt_regs(task);

	return (struct weir_position){ regs->ip, regs->sp };
}

/* TIF_SIGPENDING is bit 2, and from Linux 6.18 bit 1. The other bit is rarely set. */
static __always_inline bool may_have_signal(struct task_struct *task)
{
	return READ_ONCE(task->thread_info.flags) & (1 << 1 | 1 << 2);
}
