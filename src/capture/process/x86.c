#include "capture/process/x86.h"

#include <errno.h>
#include <linux/audit.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/user.h>

#include "capture/process/collector.h"
#include "record/subcall.h"

enum {
	ERESTARTNOINTR = 513,
	ERESTARTNOHAND = 514,
	CODE_SEGMENT_32_BIT = 0x23,
	SYSCALL_INSTRUCTION = 0x050f,
	INT_0X80_INSTRUCTION = 0x80cd,
};

enum weir_abi weir_stop_abi(const struct __ptrace_syscall_info *info)
{
	return info->arch == AUDIT_ARCH_I386 ? WEIR_ABI_I386 : WEIR_ABI_X86_64;
}

static unsigned long long *argument_in(struct user_regs_struct *registers, enum weir_abi abi,
				       size_t index)
{
	unsigned long long *const native[] = { &registers->rdi, &registers->rsi, &registers->rdx,
					       &registers->r10, &registers->r8,	 &registers->r9 };
	unsigned long long *const compat[] = { &registers->rbx, &registers->rcx, &registers->rdx,
					       &registers->rsi, &registers->rdi, &registers->rbp };

	return (abi == WEIR_ABI_I386 ? compat : native)[index];
}

static bool read_last_call(pid_t tid, struct weir_return *call)
{
	struct __ptrace_syscall_info info;
	struct user_regs_struct registers;

	if (ptrace(PTRACE_GETREGS, tid, NULL, &registers) || (int)registers.orig_rax == -1 ||
	    ptrace(PTRACE_GET_SYSCALL_INFO, tid, sizeof(info), &info) < 0)
		return false;
	bool is_narrow = weir_stop_abi(&info) == WEIR_ABI_I386;

	*call = (struct weir_return){
		{ (int)registers.orig_rax, weir_stop_abi(&info) },
		.result = is_narrow ? (int32_t)registers.rax : (int64_t)registers.rax,
		registers.rip,
		registers.rsp,
	};
	for (size_t i = 0; i < WEIR_ARGUMENT_COUNT; i++)
		call->args[i] = *argument_in(&registers, call->id.abi, i) &
				(is_narrow ? UINT32_MAX : UINT64_MAX);
	return true;
}

bool weir_stop_read_call(pid_t tid, struct weir_enter *enter)
{
	struct weir_return call;

	if (!read_last_call(tid, &call))
		return false;
	enter->call = call.id;
	memcpy(enter->args, call.args, sizeof(enter->args));
	return true;
}

bool weir_stop_is_in_call(pid_t tid)
{
	return (int)ptrace(PTRACE_PEEKUSER, tid, offsetof(struct user, regs.orig_rax), NULL) != -1;
}

/* For a restart the kernel puts the call's number in the place of its result, and steps back. */
static bool is_restarting(pid_t tid, const struct weir_return *call)
{
	if (call->result != call->id.number)
		return false;
	uint16_t next = ptrace(PTRACE_PEEKTEXT, tid, call->ip, NULL);

	return next == SYSCALL_INSTRUCTION || next == INT_0X80_INSTRUCTION;
}

bool weir_stop_read_return(pid_t tid, struct weir_return *call)
{
	return read_last_call(tid, call) && !is_restarting(tid, call);
}

static void set_call(pid_t tid, const struct weir_return *call, const uint64_t *args, bool rewinds)
{
	struct user_regs_struct registers;

	if (ptrace(PTRACE_GETREGS, tid, NULL, &registers))
		return;
	for (size_t i = 0; i < WEIR_ARGUMENT_COUNT; i++) {
		unsigned long long *argument = argument_in(&registers, call->id.abi, i);

		/* A 64-bit program that uses int 0x80 keeps the upper halves. */
		*argument = args[i] | (call->id.abi == WEIR_ABI_I386 ? *argument >> 32 << 32 : 0);
	}
	registers.rip = call->ip - (rewinds ? sizeof(uint16_t) : 0);
	registers.rax = rewinds ? call->id.number : call->result;
	registers.orig_rax = rewinds ? -1 : call->id.number;
	ptrace(PTRACE_SETREGS, tid, NULL, &registers);
}

void weir_stop_rewind(pid_t tid, const struct weir_return *call, const uint64_t *args)
{
	set_call(tid, call, args, true);
}

void weir_stop_restore_return(pid_t tid, const struct weir_return *call)
{
	set_call(tid, call, call->args, false);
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

static void replace_error(pid_t tid, int error, int restart_code)
{
	struct weir_return call;

	if (read_last_call(tid, &call) && call.result == -error)
		weir_stop_set_result(tid, -restart_code);
}

void weir_stop_repeat_refused_call(pid_t tid)
{
	replace_error(tid, EPERM, ERESTARTNOINTR);
}

void weir_stop_undo_interruption(pid_t tid)
{
	replace_error(tid, EINTR, ERESTARTNOHAND);
}

uint64_t weir_stop_breakpoint_address(pid_t tid)
{
	struct user_regs_struct registers;
	siginfo_t info;

	if (ptrace(PTRACE_GETSIGINFO, tid, NULL, &info) || info.si_signo != SIGTRAP ||
	    info.si_code != SI_KERNEL || ptrace(PTRACE_GETREGS, tid, NULL, &registers))
		return 0;
	return registers.rip - 1;
}

void weir_stop_set_ip(pid_t tid, uint64_t address)
{
	ptrace(PTRACE_POKEUSER, tid, offsetof(struct user_regs_struct, rip), address);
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
