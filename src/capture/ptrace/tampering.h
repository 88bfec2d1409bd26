/* The rules of -e inject and -e fault: what to do to which calls. */
#pragma once

#include "base/buffer.h"
#include "syscall/detail.h"

struct weir_tampering {
	struct weir_call_set calls;
	/* Which of a thread's calls of one kind, counted from 1. */
	uint64_t first;
	uint64_t last;
	uint64_t step;
	bool forges;
	bool is_value; /* given as retval, and so no errno whatever it looks like */
	int64_t result;
	int substitutes[WEIR_ABI_COUNT]; /* the call that is made in place of a forged one, or -1 */
	int signal;
	/* At the enter, and at the exit. */
	uint64_t delays[2];
	struct weir_buffer pokes[2][WEIR_ARGUMENT_COUNT];
};

/* Appends a struct weir_tampering. With `fault`, the text is that of -e fault. */
struct weir_error *weir_tampering_add(struct weir_buffer *rules, const char *text, bool fault);
void weir_tampering_release(struct weir_buffer *rules);
/* The last rule for the call, or NULL. */
const struct weir_tampering *weir_tampering_find(const struct weir_buffer *rules,
						 struct weir_call_id call);
