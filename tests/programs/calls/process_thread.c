/*
 * What the kernel keeps for a thread's C library, and futexes.
 *
 * Also with: -X verbose
 * Also with: -X raw
 */
#include <asm/ldt.h>
#include <asm/prctl.h>
#include <linux/futex.h>
#include <linux/membarrier.h>
#include <time.h>

#include "process.h"

static void arch_calls(void)
{
	static const int getters[] = { ARCH_GET_FS, ARCH_GET_GS, ARCH_GET_XCOMP_SUPP,
				       ARCH_GET_XCOMP_PERM, ARCH_GET_XCOMP_GUEST_PERM };

	for (size_t i = 0; i < COUNT(getters); i++) {
		CALL(arch_prctl, getters[i], edge(NULL, 8));
		CALL(arch_prctl, getters[i], BAD);
	}
	CALL(arch_prctl, ARCH_GET_CPUID, 5);
	CALL(arch_prctl, 0x7777, -1);
	PRETEND(arch_prctl);
	CALL(arch_prctl, ARCH_SET_FS, BAD);
	CALL(arch_prctl, ARCH_SET_GS, 0);
	CALL(arch_prctl, ARCH_SET_CPUID, 1);
	CALL(arch_prctl, ARCH_MAP_VDSO_64, 0x1000);
	CALL(arch_prctl, ARCH_GET_XCOMP_SUPP, EDGE(uint64_t, 0));
	CALL(arch_prctl, ARCH_GET_XCOMP_SUPP, EDGE(uint64_t, -1));
	CALL(arch_prctl, ARCH_GET_XCOMP_SUPP, EDGE(uint64_t, 1ULL << 40));
	for (int feature = 0; feature < 19; feature++) {
		CALL(arch_prctl, ARCH_REQ_XCOMP_PERM + feature % 2 * 2, feature);
		CALL(arch_prctl, ARCH_GET_XCOMP_PERM, EDGE(uint64_t, 1ULL << feature));
	}
}

static void segment_calls(void)
{
	struct user_desc *segment = EDGE(struct user_desc, -1, 0x1000, 0xfffff, 1, 0, 0, 1, 0, 1);

	CALL(set_thread_area, segment);
	CALL(set_thread_area, pattern(16));
	CALL(set_thread_area, pattern(15));
	CALL(get_thread_area, segment);
	CALL(get_thread_area, pattern(16));
	CALL(get_thread_area, NULL);
	CALL(modify_ldt, 0, edge(NULL, 32), 32);
	CALL(modify_ldt, 0, NULL, 0);
	CALL(modify_ldt, 99, pattern(16), 16);
	CALL(modify_ldt, 0x11, pattern(16), 16);
	CALL(modify_ldt, 1, BAD, 16);
}

static void library_calls(void)
{
	CALL(set_tid_address, NULL);
	CALL(set_tid_address, edge(NULL, 4));
	CALL(set_robust_list, BAD, -1);
	CALL(get_robust_list, 0, edge(NULL, sizeof(long)), edge(NULL, sizeof(long)));
	CALL(get_robust_list, NO_PID, BAD, NULL);
	CALL(rseq, BAD, 32, 0, 0x53053053);
	CALL(rseq, NULL, 0, 1, -1);
	for (int command = 1; command <= MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_RSEQ;
	     command *= 2)
		CALL(membarrier, command, -1, -1);
	CALL(membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_RSEQ, 2, 1);
	CALL(membarrier, 3, 0, 0);
}

static void futex_commands(int number, size_t timespec_size)
{
	static const int modifiers[] = { 0, FUTEX_PRIVATE_FLAG, FUTEX_CLOCK_REALTIME,
					 FUTEX_PRIVATE_FLAG | FUTEX_CLOCK_REALTIME, 0x10000 };
	void *timeout = pattern(timespec_size);

	for (int command = 0; command <= FUTEX_LOCK_PI2 + 1; command++) {
		for (size_t i = 0; i < COUNT(modifiers); i++)
			CALL_BY(number, 1, command | modifiers[i], -2, timeout, 0xbad0, i - 1);
	}
	CALL_BY(number, 1, FUTEX_WAIT, 0, (char *)timeout + 1);
	CALL_BY(number, 0, FUTEX_WAIT_BITSET);
}

static void futex_calls(void)
{
	int *word = EDGE(int, 7);

	CALL(futex, word, FUTEX_WAIT_PRIVATE, 7, EDGE(struct timespec, 0, 1000));
	CALL(futex, word, FUTEX_WAKE_PRIVATE, INT32_MAX);
	futex_commands(NR_futex, 2 * sizeof(long));
	futex_commands(NR_futex_time64, 16);
	for (uint32_t code = 0; code < 16; code++)
		CALL(futex, 1, FUTEX_WAKE_OP, 1, 2, 1,
		     code << 28 | (15 - code) << 24 | code * 0x111001);
	CALL(futex_waitv, NULL, 0, -1, pattern(16), 99);
	CALL(futex_waitv, word, 0, 0, BAD, CLOCK_REALTIME);
}

static void calls(void)
{
	segment_calls();
	library_calls();
	futex_calls();
	arch_calls();
}
