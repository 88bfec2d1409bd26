// SPDX-License-Identifier: MIT OR GPL-2.0-only
/* The kernel half: one object, of which a run loads only the programs that it needs. */
#define CASTS_EVERY_READ

#include "bpf/cgroup.bpf.h"
#include "bpf/scope.bpf.h"
#include "bpf/signal.bpf.h"
#include "bpf/switch.bpf.h"
#include "bpf/syscall.bpf.h"

static __always_inline enum call_verdict judge_enter(struct thread *thread, struct pt_regs *regs,
						     bool selected)
{
	return selected ? CALL_SELECTED : CALL_FILTERED;
}

static __always_inline void amend_enter(struct scratch *scratch, struct thread *thread)
{
}

static __always_inline void judge_exit(struct thread *thread, __s64 result)
{
}

static __always_inline bool signal_at_exit(struct thread *thread)
{
	return false;
}

char LICENSE[] SEC("license") = "Dual MIT/GPL";
