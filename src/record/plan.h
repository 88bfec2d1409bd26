/*
 * Capture plans: what the BPF programs copy for each syscall. A plan is a run of steps that ends
 * with END. It works on sixteen registers, which keep their values from a call's enter to its exit.
 *
 * A step whose address is 0, or whose count is 0 or a failed result, does nothing. A step that
 * cannot read its memory, or has no room left for it, leaves the call to the collector.
 */
#pragma once

#include "record/record.h"

enum weir_plan_register {
	WEIR_PLAN_ARG0 = 0, /* up to 5 */
	WEIR_PLAN_RESULT = 6,
	WEIR_PLAN_FAILED = 7, /* 1 at the exit of a call that returned an errno, else 0 */
	WEIR_PLAN_ONE = 8,    /* the constant 1 */
	WEIR_PLAN_CWD = 9,    /* the constant AT_FDCWD */
	WEIR_PLAN_TEMP0 = 10, /* up to 15 */
	WEIR_PLAN_REGISTERS = 16,
};

/* Below, A and B are the values of the step's registers `a` and `b`. */
enum weir_plan_op {
	WEIR_PLAN_END = 0,
	/* Copies min(B, limit) elements of `size` bytes from A. A struct has b = WEIR_PLAN_ONE. */
	WEIR_PLAN_COPY,
	/* Copies the string at A with its NUL, but at most `limit` bytes. */
	WEIR_PLAN_STRING,
	/* Copies min(B, limit) iovecs from A, and at most `size` bytes of what each points to. */
	WEIR_PLAN_IOVECS,
	/*
	 * Copies the pointers at A up to and including their NULL, but at most `limit`, and at most
	 * `size` bytes of the string behind each. With `size` 0, only the pointers.
	 */
	WEIR_PLAN_STRINGS,
	/* b = the unsigned integer of `size` bytes at A + `limit`, or 0. Makes no piece. */
	WEIR_PLAN_LOAD,
	/* b = ((A + `skip`) >> `size`) & `limit`. */
	WEIR_PLAN_EXTRACT,
	/* Skips `skip` steps unless ((__u32)A & `limit`) == `size`. */
	WEIR_PLAN_MATCH,
	/* A FILE piece for the descriptor A, which may be AT_FDCWD. */
	WEIR_PLAN_FILE,
	/* FILE pieces for min(B, limit) descriptors, which are ints `size` bytes apart from A on.
	 */
	WEIR_PLAN_FILES,
	/* b = the family of the socket A, or 0. A SOCKET piece if `limit` has the bit 1 << family.
	 */
	WEIR_PLAN_SOCKET,
	/* A POSITION piece; b = the stack pointer. */
	WEIR_PLAN_POSITION,
	/* A CPU_TIME piece. */
	WEIR_PLAN_CPU_TIME,
	/* Leaves the rest of the call to the collector. */
	WEIR_PLAN_COLLECT,
	/* Only for a function: a piece with the words of its result, as Go has them if `size` is 1.
	 */
	WEIR_PLAN_RESULT_WORDS,
};

enum weir_plan_flags {
	/* COPY, IOVECS, STRINGS, FILES: the decoder wants more than `limit`, so collect the rest.
	 */
	WEIR_PLAN_WHOLE = 1 << 0,
	/* B is an int or unsigned int, so the upper half of the register means nothing. */
	WEIR_PLAN_INT_COUNT = 1 << 1,
	/* IOVECS: the pieces hold only as many bytes in all as the call returned. */
	WEIR_PLAN_UP_TO_RESULT = 1 << 2,
	/* MATCH: skips when equal. */
	WEIR_PLAN_NEGATE = 1 << 3,
	/* The next step is END, so the probe need not look it up. */
	WEIR_PLAN_LAST = 1 << 4,
};

struct weir_plan_step {
	__u8 op;
	__u8 flags;
	__u8 a;
	__u8 b;
	__u32 size;
	__u32 limit;
	__u32 skip;
};

enum weir_call_plan_flags {
	WEIR_PLAN_SELECTED = 1 << 0, /* the user asked for this call */
	/* Set by capture, not by the plan compiler. */
	WEIR_PLAN_IS_EXECVE = 1 << 1,
	WEIR_PLAN_IS_EXECVEAT = 1 << 2,
	WEIR_PLAN_IS_PTRACE = 1 << 3,
	WEIR_PLAN_IS_PRCTL = 1 << 4,
};

struct weir_call_plan {
	__u16 enter; /* the first step of each plan; steps[0] is END, so 0 copies nothing */
	__u16 exit;
	__u32 flags;
};

enum {
	/* Numbers outside the table share its last entry. */
	WEIR_PLAN_CALLS = 1024,
	/* What struct weir_call_plan can number. The table is only as large as a run needs. */
	WEIR_MOST_PLAN_STEPS = 1 << 16,
};

/* Where the plans of one run start in its table of steps. */
struct weir_plans {
	struct weir_call_plan calls[WEIR_ABI_COUNT][WEIR_PLAN_CALLS];
};
