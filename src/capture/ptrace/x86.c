#include "capture/ptrace/x86.h"

#include <errno.h>
#include <linux/audit.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/user.h>

#include "capture/process/collector.h"
#include "record/subcall.h"

enum {
	ERESTARTNOINTR = 513,
	ERESTARTNOHAND = 514,
	CODE_SEGMENT_32_BIT = 0x23,
};

enum weir_abi weir_stop_abi(const struct __ptrace_syscall_info *info)
{
	return info->arch == AUDIT_ARCH_I386 ? WEIR_ABI_I386 : WEIR_ABI_X86_64;
}

bool weir_stop_read_call(pid_t tid, struct weir_enter *enter)
{
	struct __ptrace_syscall_info info;
	struct user_regs_struct registers;

	if (ptrace(PTRACE_GET_SYSCALL_INFO, tid, sizeof(info), &info) < 0 ||
	    ptrace(PTRACE_GETREGS, tid, NULL, &registers))
		return false;
	const __u64 native[] = { registers.rdi, registers.rsi, registers.rdx,
				 registers.r10, registers.r8,  registers.r9 };
	const __u64 compat[] = { registers.rbx, registers.rcx, registers.rdx,
				 registers.rsi, registers.rdi, registers.rbp };

	enter->call = (struct weir_call_id){ (int)registers.orig_rax, weir_stop_abi(&info) };
	for (size_t i = 0; i < WEIR_ARGUMENT_COUNT; i++)
		enter->args[i] = enter->call.abi == WEIR_ABI_I386 ? (__u32)compat[i] : native[i];
	return true;
}

void weir_stop_unpack_subcall(pid_t tid, struct weir_enter *enter)
{
	const struct weir_subcall subcall = weir_subcall_find(enter->call.number, enter->args);
	const struct weir_memory memory = weir_memory_of(tid);
	__u32 words[WEIR_SUBCALL_WORDS] = { 0 };
	size_t size = subcall.words * sizeof(*words);

	if (enter->call.abi != WEIR_ABI_I386 || !subcall.number ||
	    (size && memory.read(&memory, subcall.address, words, size) != size))
		return;
	weir_subcall_unpack(&subcall, words, enter->args);
	enter->call.number = subcall.number;
}

void weir_stop_repeat_call(pid_t tid)
{
	weir_stop_set_result(tid, -ERESTARTNOINTR);
}

void weir_stop_undo_interruption(pid_t tid)
{
	struct user_regs_struct registers;

	if (!ptrace(PTRACE_GETREGS, tid, NULL, &registers) && (int)registers.orig_rax != -1 &&
	    (int64_t)registers.rax == -EINTR)
		weir_stop_set_result(tid, -ERESTARTNOHAND);
}

void weir_stop_set_result(pid_t tid, int64_t result)
{
	ptrace(PTRACE_POKEUSER, tid, offsetof(struct user, regs.rax), result);
}

void weir_stop_set_call(pid_t tid, int number)
{
	ptrace(PTRACE_POKEUSER, tid, offsetof(struct user, regs.orig_rax), (long)number);
}

struct weir_snapshot weir_snapshot_of_registers(const void *saved)
{
	struct user_regs_struct raw;

	memcpy(&raw, saved, offsetof(struct user_regs_struct, fs_base));
	return (struct weir_snapshot){
		.registers = { raw.rax, raw.rdx, raw.rcx, raw.rbx, raw.rsi, raw.rdi, raw.rbp,
			       raw.rsp, raw.r8, raw.r9, raw.r10, raw.r11, raw.r12, raw.r13, raw.r14,
			       raw.r15, raw.rip },
		.flags = ((uint16_t)raw.cs == CODE_SEGMENT_32_BIT ? WEIR_SNAPSHOT_32_BIT : 0) |
			 ((int)raw.orig_rax != -1 ? WEIR_SNAPSHOT_AFTER : 0),
	};
}

bool weir_stop_read_registers(pid_t tid, struct weir_snapshot *snapshot, uint64_t *thread_block)
{
	struct user_regs_struct raw;

	if (ptrace(PTRACE_GETREGS, tid, NULL, &raw))
		return false;
	*snapshot = weir_snapshot_of_registers(&raw);
	*thread_block = snapshot->flags & WEIR_SNAPSHOT_32_BIT ? raw.gs_base : raw.fs_base;
	return true;
}
