/* What the programs on processes share. */
#pragma once

#include <signal.h>

#include "calls.h"

/* Above the highest pid that Linux can give out, so a call on it reaches nobody. */
#define NO_PID 0x7ffffff0
/* No name has this bit of a long; on i386 it is the top one of an int. */
#define TOP_BIT (1UL << (8 * sizeof(long) - 1))
#define SIGNAL_BIT(signal) (1ULL << ((signal)-1))
/* Like CALL, for a number that is not fixed. */
#define CALL_BY(...) CALL_NUMBER(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)

/* So that the end of a child adds no line, at a place that would differ from run to run. */
static inline void block_child_signal(void)
{
	CALL(rt_sigprocmask, SIG_BLOCK, EDGE(uint64_t, SIGNAL_BIT(SIGCHLD)), NULL, 8);
}

/* The result of fork or clone, in the parent. The child exits with `status`. */
static inline long in_parent(long child, int status)
{
	if (!child)
		_exit(status);
	return child;
}
