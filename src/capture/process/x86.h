/* All that capture knows about the architecture. Each function takes a stopped thread. */
#pragma once

#include <sys/types.h>

#include "base/macros.h"
#include "record/stack.h"

struct __ptrace_syscall_info;

enum weir_abi weir_stop_abi(const struct __ptrace_syscall_info *info);
/* The call that the thread has just made, from its registers. */
bool weir_stop_read_call(pid_t tid, struct weir_enter *enter);
/* Turns socketcall and the like into the call that they stand for. See record/subcall.h. */
void weir_stop_unpack_subcall(pid_t tid, struct weir_enter *enter);
/* Whether it has entered the kernel by a call, and not by an interrupt or an exception. */
bool weir_stop_is_in_call(pid_t tid);

/* A call whose result the program has not seen yet. */
struct weir_return {
	struct weir_call_id id;
	uint64_t args[WEIR_ARGUMENT_COUNT];
	int64_t result;
	uint64_t ip;
	uint64_t sp;
};

bool weir_stop_read_return(pid_t tid, struct weir_return *call);
/* Has the thread make that call again, with other arguments. */
void weir_stop_rewind(pid_t tid, const struct weir_return *call, const uint64_t *args);
/* Has it return from the call, as if that were all that it had done. */
void weir_stop_restore_return(pid_t tid, const struct weir_return *call);
/* At a signal's stop or a trap: has a call that got EPERM repeated, whatever handler runs first. */
void weir_stop_repeat_refused_call(pid_t tid);
/* The same for a call that has failed with EINTR, but only if no signal handler runs. */
void weir_stop_undo_interruption(pid_t tid);
/* At a stop for SIGTRAP: where its breakpoint instruction would be, or 0 if it comes from none. */
uint64_t weir_stop_breakpoint_address(pid_t tid);
void weir_stop_set_ip(pid_t tid, uint64_t address);
void weir_stop_set_result(pid_t tid, int64_t result);
/* At a syscall's enter: makes it another call, or none with -1. */
void weir_stop_set_call(pid_t tid, int number);
/* From the kernel's struct pt_regs. It has no stack. */
struct weir_snapshot weir_snapshot_of_registers(const void *saved);
/* The same for a stopped thread. Also gives the address of the thread's control block. */
bool weir_stop_read_registers(pid_t tid, struct weir_snapshot *snapshot, uint64_t *thread_block);
