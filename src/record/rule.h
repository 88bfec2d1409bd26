/*
 * Rules: what the BPF programs do when an event occurs. There is one for each event of a run, and
 * the programs interpret them as the syscall programs interpret plans.
 */
#pragma once

#include "record/condition.h"
#include "record/event.h"
#include "record/plan.h"

enum {
	WEIR_MAX_GATES = 8,
	WEIR_MAX_BREAKPOINTS = 4,
	WEIR_MAX_FUNCTION_RULES = 2000,
	/* Each of these two has a bit in a mask. */
	WEIR_MAX_SYSCALL_RULES = 32,
	WEIR_MAX_IO_URING_RULES = 32,
	WEIR_NO_RULE = 0xffff,
};

/* Rules that share a source are tried in this order, so that a gate's own edges are inside it. */
enum weir_role {
	WEIR_ROLE_INSIDE, /* a call that raises a gate, and lowers it when it ends */
	WEIR_ROLE_FROM,
	WEIR_ROLE_OUTPUT, /* its hits are recorded */
	WEIR_ROLE_TO,
	WEIR_ROLE_OBJECT, /* a call that returns what another rule is to watch */
};

enum weir_rule_flags {
	WEIR_RULE_STACK = 1 << 0,
	WEIR_RULE_LIMITED = 1 << 1,
	WEIR_RULE_SILENT = 1 << 2, /* hits are counted, and not recorded */
};

enum weir_argument_place {
	WEIR_ARGUMENT_IN_REGISTER, /* `value` is its index in struct pt_regs */
	WEIR_ARGUMENT_ON_STACK,	   /* `size` bytes, `value` bytes above the return address */
	WEIR_ARGUMENT_CONSTANT,
	WEIR_ARGUMENT_IN_MEMORY, /* `size` bytes at `value` + base + index * scale */
};

/* Where one argument is when its function is entered. */
struct weir_argument_source {
	__u64 value;
	__u8 kind; /* enum weir_argument_place */
	__u8 size;
	__u8 base; /* this and the next are indexes in struct pt_regs */
	__u8 index;
	__u8 scale;
};

struct weir_argument_sources {
	struct weir_argument_source each[WEIR_FUNCTION_ARGUMENTS];
};

enum {
	WEIR_MOST_ID_FIELDS = 4
};

/* A bit for each syscall. */
typedef __u64 weir_call_bits[WEIR_ABI_COUNT][WEIR_PLAN_CALLS / 64];

struct weir_rule {
	__s64 remaining; /* hits up to the limit; user space may set it again at any time */
	__u32 event;
	__u16 next;  /* the next rule of the same source, or WEIR_NO_RULE */
	__u8 kind;   /* enum weir_event_kind */
	__u8 role;   /* enum weir_role */
	__u8 flags;  /* enum weir_rule_flags */
	__u8 gate;   /* the one that it moves */
	__u8 guards; /* a bit for each gate that must be open */
	__u8 signal;

	/* Of a function. Each plan is its first step among those of values, or 0. */
	__u32 start_plan;
	__u32 end_plan;
	__u8 argument_count;

	/* Of a watch. With `bit_size` 0, the value is all of its bytes. */
	__u8 value_size;
	__u8 value_flags; /* enum weir_event_flags */
	__u8 bit_offset;
	__u8 bit_size;

	/* Of a tracepoint: its id, where its fixed fields end, and its last __data_loc field or 0.
	 */
	__u16 tracepoint_id;
	__u16 fields_size;
	__u16 last_dynamic_field;
	__u16 id_fields[WEIR_MOST_ID_FIELDS]; /* the offsets of those that hold a pid, or 0 */

	weir_call_bits calls;
	struct weir_condition condition;
};

/* The FIELDS piece of io_uring, followed by the paths. It ends before `paths` if there are none. */
struct weir_io_uring_fields {
	__u64 common;
	char op[24];
	__s32 fd;
	__u32 length;
	__u64 address;
	__s64 offset;
	__u64 user_data;
	__u32 op_flags;
	__u8 flags;
	__u32 paths[2];
};

/* Takes a watched bit-field out of the bytes around it. */
WEIR_SHARED_INLINE __u64 weir_bit_field(__u64 bytes, const struct weir_rule *rule)
{
	__u32 unused_bits = (64 - rule->bit_size) & 63;

	bytes = bytes >> (rule->bit_offset & 63) << unused_bits;
	if (rule->value_flags & WEIR_EVENT_SIGNED)
		return (__s64)bytes >> unused_bits;
	return bytes >> unused_bits;
}
