/* Generated from filter.constants by scripts/generate_constants.py. */
#include "syscall/common/generated/filter.h"

const struct weir_constants weir_filter_classes = {
	WEIR_ENTRIES(16){
		{ 0x0, "BPF_LD" },
		{ 0x1, "BPF_LDX" },
		{ 0x2, "BPF_ST" },
		{ 0x3, "BPF_STX" },
		{ 0x4, "BPF_ALU" },
		{ 0x5, "BPF_JMP" },
		{ 0x6, "BPF_RET" },
		{ 0x7, "BPF_MISC" },
	},
	.count = 8,
	.unknown = "BPF_???",
};

const struct weir_constants weir_filter_sizes = {
	WEIR_ENTRIES(8){
		{ 0x0, "BPF_W" },
		{ 0x8, "BPF_H" },
		{ 0x10, "BPF_B" },
		{ 0x18, "BPF_DW" },
	},
	.count = 4,
	.unknown = "BPF_???",
};

const struct weir_constants weir_filter_modes = {
	WEIR_ENTRIES(16){
		{ 0x0, "BPF_IMM" },
		{ 0x20, "BPF_ABS" },
		{ 0x40, "BPF_IND" },
		{ 0x60, "BPF_MEM" },
		{ 0x80, "BPF_LEN" },
		{ 0xa0, "BPF_MSH" },
		{ 0xc0, "BPF_XADD" },
	},
	.count = 7,
	.unknown = "BPF_???",
};

const struct weir_constants weir_filter_sources = {
	WEIR_ENTRIES(8){
		{ 0x0, "BPF_K" },
		{ 0x8, "BPF_X" },
	},
	.count = 2,
	.unknown = "BPF_???",
};

const struct weir_constants weir_filter_operations = {
	WEIR_ENTRIES(16){
		{ 0x0, "BPF_ADD" },
		{ 0x10, "BPF_SUB" },
		{ 0x20, "BPF_MUL" },
		{ 0x30, "BPF_DIV" },
		{ 0x40, "BPF_OR" },
		{ 0x50, "BPF_AND" },
		{ 0x60, "BPF_LSH" },
		{ 0x70, "BPF_RSH" },
		{ 0x80, "BPF_NEG" },
		{ 0x90, "BPF_MOD" },
		{ 0xa0, "BPF_XOR" },
		{ 0xb0, "BPF_MOV" },
		{ 0xc0, "BPF_ARSH" },
		{ 0xd0, "BPF_END" },
	},
	.count = 14,
	.unknown = "BPF_???",
};

const struct weir_constants weir_filter_jumps = {
	WEIR_ENTRIES(16){
		{ 0x0, "BPF_JA" },
		{ 0x10, "BPF_JEQ" },
		{ 0x20, "BPF_JGT" },
		{ 0x30, "BPF_JGE" },
		{ 0x40, "BPF_JSET" },
		{ 0x50, "BPF_JNE" },
		{ 0x60, "BPF_JSGT" },
		{ 0x70, "BPF_JSGE" },
		{ 0x80, "BPF_CALL" },
		{ 0x90, "BPF_EXIT" },
		{ 0xa0, "BPF_JLT" },
		{ 0xb0, "BPF_JLE" },
		{ 0xc0, "BPF_JSLT" },
		{ 0xd0, "BPF_JSLE" },
	},
	.count = 14,
	.unknown = "BPF_???",
};

const struct weir_constants weir_filter_returns = {
	WEIR_ENTRIES(8){
		{ 0x0, "BPF_K" },
		{ 0x8, "BPF_X" },
		{ 0x10, "BPF_A" },
	},
	.count = 3,
	.unknown = "BPF_???",
};

const struct weir_constants weir_filter_moves = {
	WEIR_ENTRIES(8){
		{ 0x0, "BPF_TAX" },
		{ 0x80, "BPF_TXA" },
	},
	.count = 2,
	.unknown = "BPF_???",
};

const struct weir_constants weir_filter_extensions = {
	WEIR_ENTRIES(24){
		{ 0x0, "SKF_AD_PROTOCOL" },
		{ 0x4, "SKF_AD_PKTTYPE" },
		{ 0x8, "SKF_AD_IFINDEX" },
		{ 0xc, "SKF_AD_NLATTR" },
		{ 0x10, "SKF_AD_NLATTR_NEST" },
		{ 0x14, "SKF_AD_MARK" },
		{ 0x18, "SKF_AD_QUEUE" },
		{ 0x1c, "SKF_AD_HATYPE" },
		{ 0x20, "SKF_AD_RXHASH" },
		{ 0x24, "SKF_AD_CPU" },
		{ 0x28, "SKF_AD_ALU_XOR_X" },
		{ 0x2c, "SKF_AD_VLAN_TAG" },
		{ 0x30, "SKF_AD_VLAN_TAG_PRESENT" },
		{ 0x34, "SKF_AD_PAY_OFFSET" },
		{ 0x38, "SKF_AD_RANDOM" },
		{ 0x3c, "SKF_AD_VLAN_TPID" },
	},
	.count = 16,
	.unknown = "SKF_AD_???",
};

const struct weir_constants weir_seccomp_actions = {
	WEIR_ENTRIES(32){
		{ 0x0, "SECCOMP_RET_KILL_THREAD" },
		{ 0x30000, "SECCOMP_RET_TRAP" },
		{ 0x50000, "SECCOMP_RET_ERRNO" },
		{ 0x7fc00000, "SECCOMP_RET_USER_NOTIF" },
		{ 0x7ff00000, "SECCOMP_RET_TRACE" },
		{ 0x7ffc0000, "SECCOMP_RET_LOG" },
		{ 0x7fff0000, "SECCOMP_RET_ALLOW" },
		{ 0x80000000, "SECCOMP_RET_KILL_PROCESS" },
	},
	.count = 8,
	.unknown = "SECCOMP_RET_???",
};
