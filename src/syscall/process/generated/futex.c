/* Generated from futex.constants by scripts/generate_constants.py. */
#include "syscall/process/generated/futex.h"

const struct weir_constants weir_futex_commands = {
	WEIR_ENTRIES(40){
		{ 0x0, "FUTEX_WAIT" },
		{ 0x1, "FUTEX_WAKE" },
		{ 0x3, "FUTEX_REQUEUE" },
		{ 0x4, "FUTEX_CMP_REQUEUE" },
		{ 0x5, "FUTEX_WAKE_OP" },
		{ 0x6, "FUTEX_LOCK_PI" },
		{ 0x7, "FUTEX_UNLOCK_PI" },
		{ 0x8, "FUTEX_TRYLOCK_PI" },
		{ 0x9, "FUTEX_WAIT_BITSET" },
		{ 0xa, "FUTEX_WAKE_BITSET" },
		{ 0xb, "FUTEX_WAIT_REQUEUE_PI" },
		{ 0xc, "FUTEX_CMP_REQUEUE_PI" },
		{ 0xd, "FUTEX_LOCK_PI2" },
		{ 0x80, "FUTEX_WAIT_PRIVATE" },
		{ 0x81, "FUTEX_WAKE_PRIVATE" },
		{ 0x83, "FUTEX_REQUEUE_PRIVATE" },
		{ 0x84, "FUTEX_CMP_REQUEUE_PRIVATE" },
		{ 0x85, "FUTEX_WAKE_OP_PRIVATE" },
		{ 0x86, "FUTEX_LOCK_PI_PRIVATE" },
		{ 0x87, "FUTEX_UNLOCK_PI_PRIVATE" },
		{ 0x88, "FUTEX_TRYLOCK_PI_PRIVATE" },
		{ 0x89, "FUTEX_WAIT_BITSET_PRIVATE" },
		{ 0x8a, "FUTEX_WAKE_BITSET_PRIVATE" },
		{ 0x8b, "FUTEX_WAIT_REQUEUE_PI_PRIVATE" },
		{ 0x8c, "FUTEX_CMP_REQUEUE_PI_PRIVATE" },
		{ 0x8d, "FUTEX_LOCK_PI2_PRIVATE" },
		{ 0x2, "FUTEX_FD" },
		{ 0x201, "FUTEX_UNLOCK_WAKE_LIST64" },
		{ 0x281, "FUTEX_UNLOCK_WAKE_LIST64_PRIVATE" },
		{ 0x601, "FUTEX_UNLOCK_WAKE_LIST32" },
		{ 0x681, "FUTEX_UNLOCK_WAKE_LIST32_PRIVATE" },
		{ 0x207, "FUTEX_UNLOCK_PI_LIST64" },
		{ 0x287, "FUTEX_UNLOCK_PI_LIST64_PRIVATE" },
		{ 0x607, "FUTEX_UNLOCK_PI_LIST32" },
		{ 0x687, "FUTEX_UNLOCK_PI_LIST32_PRIVATE" },
		{ 0x20a, "FUTEX_UNLOCK_BITSET_LIST64" },
		{ 0x28a, "FUTEX_UNLOCK_BITSET_LIST64_PRIVATE" },
		{ 0x60a, "FUTEX_UNLOCK_BITSET_LIST32" },
		{ 0x68a, "FUTEX_UNLOCK_BITSET_LIST32_PRIVATE" },
	},
	.count = 39,
	.unknown = "FUTEX_???",
};

const struct weir_constants weir_futex_bitsets = {
	WEIR_ENTRIES(24){
		{ 0xffffffff, "FUTEX_BITSET_MATCH_ANY" },
	},
	.count = 1,
};

const struct weir_constants weir_futex_operations = {
	WEIR_ENTRIES(16){
		{ 0x0, "FUTEX_OP_SET" },
		{ 0x1, "FUTEX_OP_ADD" },
		{ 0x2, "FUTEX_OP_OR" },
		{ 0x3, "FUTEX_OP_ANDN" },
		{ 0x4, "FUTEX_OP_XOR" },
	},
	.count = 5,
	.unknown = "FUTEX_OP_???",
};

const struct weir_constants weir_futex_comparisons = {
	WEIR_ENTRIES(16){
		{ 0x0, "FUTEX_OP_CMP_EQ" },
		{ 0x1, "FUTEX_OP_CMP_NE" },
		{ 0x2, "FUTEX_OP_CMP_LT" },
		{ 0x3, "FUTEX_OP_CMP_LE" },
		{ 0x4, "FUTEX_OP_CMP_GT" },
		{ 0x5, "FUTEX_OP_CMP_GE" },
	},
	.count = 6,
	.unknown = "FUTEX_OP_CMP_???",
};

const struct weir_constants weir_futex2_sizes = {
	WEIR_ENTRIES(16){
		{ 0x0, "FUTEX2_SIZE_U8" },
		{ 0x1, "FUTEX2_SIZE_U16" },
		{ 0x2, "FUTEX2_SIZE_U32" },
		{ 0x3, "FUTEX2_SIZE_U64" },
	},
	.count = 4,
};

const struct weir_constants weir_futex2_flags = {
	WEIR_ENTRIES(16){
		{ 0x4, "FUTEX2_NUMA" },
		{ 0x8, "FUTEX2_MPOL" },
		{ 0x80, "FUTEX2_PRIVATE" },
	},
	.count = 3,
	.low = &weir_futex2_sizes,
	.low_mask = 3,
};
