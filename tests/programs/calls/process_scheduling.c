/*
 * Scheduling, priorities and limits. Whatever could reach another process is only pretended.
 *
 * Also with: -X verbose
 * Also with: -X raw
 * Also with: --decode-pids=comm
 */
#include <linux/sched.h>
#include <linux/sched/types.h>
#include <sys/resource.h>

#include "process.h"

static void affinity_calls(void)
{
	CALL(sched_yield);
	CALL(sched_getaffinity, 0, 128, edge(NULL, 128));
	CALL(sched_getaffinity, 0, 4096, edge(NULL, 4096));
	CALL(sched_getaffinity, 0, 1, edge(NULL, 8));
	CALL(sched_getaffinity, NO_PID, 128, NULL);
	CALL(sched_setaffinity, NO_PID, 8, EDGE(uint64_t, 0x8000000100000005));
	CALL(sched_setaffinity, NO_PID, 3, pattern(3));
	CALL(sched_setaffinity, NO_PID, 0, pattern(3));
	CALL(sched_setaffinity, NO_PID, 8, pattern(7));
	CALL(sched_setaffinity, NO_PID, 128, edge(NULL, 128));
	CALL(getcpu, BAD, NULL, BAD);
	PRETEND(getcpu);
	CALL(getcpu, pattern(4), EDGE(int, 1), NULL);
}

static void policy_calls(void)
{
	int *priority = EDGE(int, 0);

	CALL(sched_getparam, 0, priority);
	CALL(sched_getparam, NO_PID, priority);
	CALL(sched_setparam, NO_PID, pattern(4));
	CALL(sched_setparam, NO_PID, BAD);
	CALL(sched_setscheduler, 0, SCHED_BATCH, priority);
	CALL(sched_getscheduler, 0);
	CALL(sched_getscheduler, NO_PID);
	for (int policy = 0; policy <= SCHED_DEADLINE; policy++) {
		CALL(sched_setscheduler, NO_PID, policy, NULL);
		CALL(sched_get_priority_max, policy);
	}
	CALL(sched_setscheduler, NO_PID, 99, BAD);
	CALL(sched_get_priority_min, -1);
	CALL(sched_rr_get_interval, NO_PID, BAD);
	PRETEND(sched_rr_get_interval);
	PRETEND(sched_rr_get_interval_time64);
	CALL(sched_rr_get_interval, 0, pattern(2 * sizeof(long)));
	CALL(sched_rr_get_interval_time64, 0, pattern(16));
}

static void attribute_calls(void)
{
	static const uint32_t sizes[] = { 0, 1, 4, 47, 48, 55, 56, 64, 65 };
	struct sched_attr *attributes = pattern(64);

	for (size_t i = 0; i < COUNT(sizes); i++) {
		CALL(sched_getattr, 0, edge(NULL, 128), sizes[i], 0);
		attributes->size = sizes[i];
		CALL(sched_setattr, NO_PID, attributes, 0);
	}
	for (int flag = 0; flag < 8; flag++)
		CALL(sched_setattr, NO_PID, EDGE(struct sched_attr, 56, SCHED_RR, 1 << flag, -1),
		     0);
	CALL(sched_setattr, NO_PID, pattern(3), -1);
	CALL(sched_getattr, NO_PID, NULL, -1, -1);
}

static void priority_calls(void)
{
	CALL(getpriority, PRIO_PROCESS, 0);
	CALL(getpriority, PRIO_PROCESS, getpid());
	CALL(ioprio_get, 1, getpid());
	CALL(getpriority, 3, -1);
	CALL(ioprio_get, 1, 0);
	CALL(ioprio_set, 1, 0, 2 << 13 | 7);
	CALL(ioprio_get, 1, 0);
	CALL(ioprio_get, 0, -1);
	PRETEND(nice);
	PRETEND(setpriority);
	PRETEND(ioprio_set);
	CALL(nice, -5);
	for (int which = 0; which < 5; which++) {
		CALL(setpriority, which, NO_PID, -which);
		CALL(ioprio_set, which, NO_PID, which << 13 | which * 2000);
	}
	CALL(ioprio_set, 1, -1, -1);
}

static void limit_calls(void)
{
	uint64_t *old = edge(NULL, 16);

	for (int resource = 0; resource <= RLIM_NLIMITS; resource++)
		CALL(prlimit64, 0, resource, NULL, old);
	CALL(prlimit64, NO_PID, RLIMIT_CORE, EDGE_ARRAY(uint64_t, 1024, 2048), BAD);
	CALL(prlimit64, NO_PID, RLIMIT_CORE, EDGE_ARRAY(uint64_t, UINT32_MAX, -1024), NULL);
	CALL(prlimit64, NO_PID, -1, pattern(15), NULL);
	CALL(getrlimit, RLIMIT_STACK, old);
	CALL(getrlimit, RLIMIT_CPU, BAD);
	CALL(ugetrlimit, RLIMIT_STACK, old);
	CALL(setrlimit, 99, EDGE_ARRAY(long, 2049, -1));
	CALL(setrlimit, 99, BAD);
	CALL(getrusage, RUSAGE_THREAD, BAD);
	CALL(times, NULL);
	PRETEND(getrusage);
	PRETEND(times);
	for (int who = -3; who <= RUSAGE_THREAD; who++)
		CALL(getrusage, who, pattern(sizeof(struct rusage)));
	CALL(times, EDGE_ARRAY(long, 0, 1, 12345, -1));
}

static void calls(void)
{
	affinity_calls();
	policy_calls();
	attribute_calls();
	priority_calls();
	limit_calls();
}
