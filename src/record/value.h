/*
 * The types of a function's arguments and result, for showing what they point to. They are a tree,
 * in the VALUE_TYPES piece of the EVENT record: the result, and then each argument. Every node is
 * followed by its descendants. A hit has the memory in MEMORY pieces.
 */
#pragma once

#include "record/record.h"

enum {
	WEIR_FUNCTION_ARGUMENTS = 12,
	/* Where arguments are numbered, these stand for the result and for no argument. */
	WEIR_THE_RESULT = WEIR_FUNCTION_ARGUMENTS,
	WEIR_NO_ARGUMENT = 0xff,
	/* Of a struct that is returned in registers. Their numbers go on from WEIR_THE_RESULT. */
	WEIR_RESULT_WORDS = 4,
	/* The key of the FIELDS piece that has those words. */
	WEIR_FIELDS_OF_RESULT = 1,
};

enum weir_node_kind {
	WEIR_NODE_NONE = 0, /* no result, or an argument that was optimized away */
	WEIR_NODE_UNSIGNED = 1,
	WEIR_NODE_SIGNED = 2, /* this and the last: the children name some values */
	WEIR_NODE_FLOAT = 3,
	WEIR_NODE_ADDRESS = 4,
	WEIR_NODE_ENUMERATOR = 5,  /* for the value `number` */
	WEIR_NODE_STRING = 6,	   /* a pointer to text, of which `number` bytes are shown */
	WEIR_NODE_BUFFER = 7,	   /* the same, but its length is in an argument, or is `offset` */
	WEIR_NODE_POINTER = 8,	   /* to a struct of `number` bytes. The children are its members */
	WEIR_NODE_STRUCT = 9,	   /* inside another, or a result in registers */
	WEIR_NODE_CHARACTERS = 10, /* an array of `number` */
	WEIR_NODE_ARRAY = 11,	   /* of `number` like its child, whose `offset` is the stride */
};

enum weir_node_flags {
	WEIR_NODE_OUTPUT = 1 << 0,     /* its memory is read when the call ends */
	WEIR_NODE_PARTIAL = 1 << 1,    /* more members or elements follow */
	WEIR_NODE_INDIRECT = 1 << 2,   /* the argument with the length points to it */
	WEIR_NODE_RETYPED = 1 << 3,    /* the event's FORMAT has another type for it */
	WEIR_NODE_VARIADIC = 1 << 4,   /* in the result: the function has more arguments */
	WEIR_NODE_UNREADABLE = 1 << 5, /* of NONE: it exists, but no probe can get at it */
	WEIR_NODE_COUNTED = 1 << 6,    /* of a BUFFER: its length follows the pointer */
	WEIR_NODE_MOVED = 1 << 7,      /* an argument that is declared before `length_argument` */
};

struct weir_value_node {
	__u8 kind;  /* enum weir_node_kind */
	__u8 size;  /* of a number or a pointer */
	__u8 flags; /* enum weir_node_flags */
	__u8 length_argument;
	__u8 bit_offset; /* with `bit_size`, of a bit-field */
	__u8 bit_size;
	__u16 descendants;
	__u32 name; /* where it starts in the TEXT piece VALUE_NAMES, which has a NUL after each */
	__u32 offset; /* of a member */
	__u64 number;
};

/* The length of a buffer, from a number of `size` bytes. A negative one is a failure. */
static inline __attribute__((always_inline)) __u64 weir_value_length(__u64 number, __u32 size)
{
	__u32 unused_bits = (64 - 8 * size) & 63;

	number <<= unused_bits;
	return size >= sizeof(int) && (__s64)number < 0 ? 0 : number >> unused_bits;
}

enum {
	WEIR_LONGEST_CHAIN = 4
};

/*
 * Memory that a probe is going to read, and so must be resident. It is reached from an argument by
 * `depth` times adding an offset and loading a pointer, and starts at the next offset from there.
 */
struct weir_needed_memory {
	__u32 offsets[WEIR_LONGEST_CHAIN + 1];
	__u32 size; /* at most */
	__u8 depth;
	__u8 pointer_size;
	__u8 argument;
	__u8 is_string;
	__u8 length_argument;
	__u8 length_size;
};
