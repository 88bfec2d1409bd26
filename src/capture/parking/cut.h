/* The calls that a signal cuts short for good, where the kernel restarts all others by itself. */
#pragma once

#include "capture/process/x86.h"

struct weir_cut {
	struct weir_return call; /* whose result is -EINTR, or a count of bytes */
	bool has_timeout;
	int timeout_result; /* what the call returns when its time is up */
	uint64_t timeout;   /* in nanoseconds */
};

/* A quick look at a call that has returned. On false, no signal has woken it early. */
bool weir_cut_is_possible(const struct weir_return *call);
/* Whether a stopped thread is returning from such a call, which may have been cut. */
bool weir_cut_find(pid_t tid, struct weir_cut *cut);
/*
 * Gives the arguments for what is left of the call, or for the next part of that. Returns false if
 * nothing is. Those of a vector point to the thread's stack, below what is in use.
 */
bool weir_cut_rest(pid_t tid, const struct weir_cut *cut, uint64_t args[WEIR_ARGUMENT_COUNT]);
