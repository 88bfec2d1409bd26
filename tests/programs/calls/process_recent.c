/* The calls on processes and memory, and the flags, that came after Linux 6.1. */
#include <fcntl.h>
#include <linux/futex.h>
#include <linux/sched.h>
#include <time.h>

#include "process.h"

static void newer_flags(void)
{
	PRETEND(clone3);
	PRETEND(prctl);
	PRETEND(arch_prctl);
	PRETEND(kexec_load);
	PRETEND(kexec_file_load);
	CALL(clone3, EDGE(struct clone_args, -1ULL << 32), 64);
	CALL(execveat, -1, "", NULL, NULL, 0x10000);
	CALL(pidfd_open, -1, -1);
	CALL(pidfd_send_signal, -1, 0, NULL, -1);
	CALL_BY(NR_mmap2 < 0 ? NR_mmap : NR_mmap2, 0, 0, 0, 0xe8, -1);
	CALL(remap_file_pages, 1, 0, 0, 0, 5);
	CALL(madvise, 1, 0, 102);
	CALL(madvise, 1, 0, 103);
	CALL(memfd_create, BAD, 0x1f);
	CALL(set_mempolicy, 6, BAD, 64);
	CALL(membarrier, 0);
	CALL(sched_setscheduler, NO_PID, 7, NULL);
	CALL(sched_setscheduler, NO_PID, SCHED_RESET_ON_FORK | SCHED_RR, NULL);
	CALL(sched_setscheduler, NO_PID, SCHED_RESET_ON_FORK | 99, NULL);
	compare(false);
	CALL(sched_setscheduler, 0, SCHED_RESET_ON_FORK | SCHED_BATCH, &(int){ 0 });
	compare(true);
	expect("sched_getscheduler(0) = 1073741827 (SCHED_RESET_ON_FORK|SCHED_BATCH)");
	CALL(sched_getscheduler, 0);
	CALL(kexec_load, 0, 0, 0, 0xf);
	CALL(kexec_file_load, -1, -1, 0, 0, 0xff);
	CALL(prctl, 28, 0xfff);
	CALL(prctl, 59, 2, 0, 0, NULL);
	for (int option = 65; option < 83; option++) {
		/* These are for RISC-V and PowerPC, and only strace spells out their arguments. */
		if (option >= 69 && option <= 73)
			continue;
		CALL(prctl, option, 1, 2, 3, 4);
		CALL(prctl, option, 0, 0, 0, 0);
	}
	CALL(prctl, 0x41555856, BAD, 8);
	for (int code = 1; code <= 5; code++) {
		CALL(arch_prctl, 0x4000 + code, 1);
		CALL(arch_prctl, 0x5000 + code, 1);
	}
	CALL(ptrace, 0x4210, NO_PID, 32, BAD);
	CALL(ptrace, 0x4211, NO_PID, 32, BAD);
	CALL(ptrace, 0x4212, NO_PID, 88, EDGE_ARRAY(uint64_t, 3, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
}

static void futex_calls(void)
{
	static const int commands[] = { FUTEX_WAKE, FUTEX_UNLOCK_PI, FUTEX_WAKE_BITSET };
	int *word = EDGE(int, 7);
	struct futex_waitv *waiters =
		EDGE_ARRAY(struct futex_waitv, { 7, (uintptr_t)word, 0x82 }, { -1, 0, -1, 5 });

	for (size_t i = 0; i < COUNT(commands); i++) {
		CALL(futex, 1, commands[i] | 0x200, 2, 3, 4, 5);
		CALL(futex, 1, commands[i] | 0x680, 2, 3, 4, -1);
	}
	CALL(futex_waitv, waiters, 2, 0, NULL, CLOCK_MONOTONIC);
	CALL(futex_waitv, waiters, 3, 0, NULL, CLOCK_MONOTONIC);
	CALL(futex_wake, word, 0xffffffff, 1, 0x82);
	CALL(futex_wake, NULL, 0, -1, 0x100);
	CALL(futex_wait, word, 8, 0xffffffff, 0x82, EDGE_ARRAY(int64_t, 0, 1), CLOCK_MONOTONIC);
	CALL(futex_wait, NULL, -1, 5, -1, pattern(15), -1);
	CALL(futex_requeue, waiters, 0, 1, -1);
	CALL(futex_requeue, waiters + 1, -1, 0, 0);
	CALL(futex_requeue, NULL, 0, 0, 0);
}

static void security_calls(void)
{
	uint64_t *context = EDGE_ARRAY(uint64_t, 101, 1, 48, 6, 0x6f6c6c6568, 0);

	CALL(lsm_list_modules, edge(NULL, 256), EDGE(int, 256), 0);
	CALL(lsm_list_modules, edge(NULL, 256), EDGE(int, 1), 0);
	CALL(lsm_list_modules, NULL, BAD, -1);
	CALL(lsm_get_self_attr, 100, edge(NULL, 512), EDGE(int, 512), 0);
	CALL(lsm_get_self_attr, 101, EDGE_ARRAY(uint64_t, 104, 0, 0, 0), EDGE(int, 32), 1);
	CALL(lsm_get_self_attr, -1, BAD, NULL, -1);
	PRETEND(lsm_set_self_attr);
	for (int size = 8; size <= 48; size += 8)
		CALL(lsm_set_self_attr, 99 + size / 8, context, size, 0);
	CALL(lsm_set_self_attr, 0, context, 35, -1);
	CALL(lsm_set_self_attr, 99, pattern(128), 128, 0);
	CALL(lsm_set_self_attr, 99, BAD, 128, 0);
}

static void namespace_calls(void)
{
	uint32_t *request = pattern(40);

	PRETEND(listns);
	CALL(listns, EDGE_ARRAY(uint64_t, 32, 0, CLONE_NEWUTS, -1), edge(NULL, 8), 1, 0);
	CALL(listns, EDGE_ARRAY(uint64_t, 32, 0, 1, 0), NULL, 0, 0);
	for (*request = 0; *request <= 48; *request += 8)
		CALL(listns, request, BAD, -1, -1);
	CALL(listns, BAD, NULL, 0, 0);
}

static void on_signal(int signal)
{
	(void)signal;
}

/* Outside of a probe's trampoline, one fails and the other raises SIGILL. */
static void trampoline_calls(void)
{
	compare(false);
	signal(SIGILL, on_signal);
	compare(true);
#ifdef __x86_64__
	expect("uprobe() = -1 E*");
#endif
	CALL(uprobe);
	CALL(uretprobe);
}

static void calls(void)
{
	trampoline_calls();
	CALL(mseal, edge(NULL, 4096), 4096, 0);
	CALL(mseal, NULL, -1, -1);
	CALL(map_shadow_stack, 1, 0, 1);
	CALL(map_shadow_stack, NULL, -1, 0x100);
	CALL(rseq_slice_yield);
	futex_calls();
	security_calls();
	namespace_calls();
	newer_flags();
}
