/* Generated from perf.constants by scripts/generate_constants.py. */
#include "syscall/kernel/generated/perf.h"

const struct weir_constants weir_perf_open_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "PERF_FLAG_FD_NO_GROUP" },
		{ 0x2, "PERF_FLAG_FD_OUTPUT" },
		{ 0x4, "PERF_FLAG_PID_CGROUP" },
		{ 0x8, "PERF_FLAG_FD_CLOEXEC" },
	},
	.count = 4,
	.unknown = "PERF_FLAG_???",
};

const struct weir_constants weir_perf_types = {
	WEIR_ENTRIES(24){
		{ 0x0, "PERF_TYPE_HARDWARE" },
		{ 0x1, "PERF_TYPE_SOFTWARE" },
		{ 0x2, "PERF_TYPE_TRACEPOINT" },
		{ 0x3, "PERF_TYPE_HW_CACHE" },
		{ 0x4, "PERF_TYPE_RAW" },
		{ 0x5, "PERF_TYPE_BREAKPOINT" },
	},
	.count = 6,
	.unknown = "PERF_TYPE_???",
};

const struct weir_constants weir_perf_attr_sizes = {
	WEIR_ENTRIES(24){
		{ 0x40, "PERF_ATTR_SIZE_VER0" },
		{ 0x48, "PERF_ATTR_SIZE_VER1" },
		{ 0x50, "PERF_ATTR_SIZE_VER2" },
		{ 0x60, "PERF_ATTR_SIZE_VER3" },
		{ 0x68, "PERF_ATTR_SIZE_VER4" },
		{ 0x70, "PERF_ATTR_SIZE_VER5" },
		{ 0x78, "PERF_ATTR_SIZE_VER6" },
		{ 0x80, "PERF_ATTR_SIZE_VER7" },
		{ 0x88, "PERF_ATTR_SIZE_VER8" },
		{ 0x90, "PERF_ATTR_SIZE_VER9" },
	},
	.count = 10,
	.unknown = "PERF_ATTR_SIZE_???",
};

const struct weir_constants weir_perf_hardware_events = {
	WEIR_ENTRIES(40){
		{ 0x0, "PERF_COUNT_HW_CPU_CYCLES" },
		{ 0x1, "PERF_COUNT_HW_INSTRUCTIONS" },
		{ 0x4, "PERF_COUNT_HW_BRANCH_INSTRUCTIONS" },
		{ 0x5, "PERF_COUNT_HW_BRANCH_MISSES" },
		{ 0x6, "PERF_COUNT_HW_BUS_CYCLES" },
		{ 0x7, "PERF_COUNT_HW_STALLED_CYCLES_FRONTEND" },
		{ 0x8, "PERF_COUNT_HW_STALLED_CYCLES_BACKEND" },
		{ 0x9, "PERF_COUNT_HW_REF_CPU_CYCLES" },
		{ 0x2, "PERF_COUNT_HW_CACHE_REFERENCES" },
		{ 0x3, "PERF_COUNT_HW_CACHE_MISSES" },
	},
	.count = 10,
	.unknown = "PERF_COUNT_HW_???",
};

const struct weir_constants weir_perf_software_events = {
	WEIR_ENTRIES(32){
		{ 0x0, "PERF_COUNT_SW_CPU_CLOCK" },
		{ 0x1, "PERF_COUNT_SW_TASK_CLOCK" },
		{ 0x2, "PERF_COUNT_SW_PAGE_FAULTS" },
		{ 0x3, "PERF_COUNT_SW_CONTEXT_SWITCHES" },
		{ 0x4, "PERF_COUNT_SW_CPU_MIGRATIONS" },
		{ 0x5, "PERF_COUNT_SW_PAGE_FAULTS_MIN" },
		{ 0x6, "PERF_COUNT_SW_PAGE_FAULTS_MAJ" },
		{ 0x7, "PERF_COUNT_SW_ALIGNMENT_FAULTS" },
		{ 0x8, "PERF_COUNT_SW_EMULATION_FAULTS" },
		{ 0x9, "PERF_COUNT_SW_DUMMY" },
		{ 0xa, "PERF_COUNT_SW_BPF_OUTPUT" },
		{ 0xb, "PERF_COUNT_SW_CGROUP_SWITCHES" },
	},
	.count = 12,
	.unknown = "PERF_COUNT_SW_???",
};

const struct weir_constants weir_perf_caches = {
	WEIR_ENTRIES(32){
		{ 0x0, "PERF_COUNT_HW_CACHE_L1D" },
		{ 0x1, "PERF_COUNT_HW_CACHE_L1I" },
		{ 0x2, "PERF_COUNT_HW_CACHE_LL" },
		{ 0x3, "PERF_COUNT_HW_CACHE_DTLB" },
		{ 0x4, "PERF_COUNT_HW_CACHE_ITLB" },
		{ 0x5, "PERF_COUNT_HW_CACHE_BPU" },
		{ 0x6, "PERF_COUNT_HW_CACHE_NODE" },
	},
	.count = 7,
	.unknown = "PERF_COUNT_HW_CACHE_???",
};

const struct weir_constants weir_perf_cache_operations = {
	WEIR_ENTRIES(32){
		{ 0x0, "PERF_COUNT_HW_CACHE_OP_READ" },
		{ 0x1, "PERF_COUNT_HW_CACHE_OP_WRITE" },
		{ 0x2, "PERF_COUNT_HW_CACHE_OP_PREFETCH" },
	},
	.count = 3,
	.unknown = "PERF_COUNT_HW_CACHE_OP_???",
};

const struct weir_constants weir_perf_cache_results = {
	WEIR_ENTRIES(40){
		{ 0x0, "PERF_COUNT_HW_CACHE_RESULT_ACCESS" },
		{ 0x1, "PERF_COUNT_HW_CACHE_RESULT_MISS" },
	},
	.count = 2,
	.unknown = "PERF_COUNT_HW_CACHE_RESULT_???",
};

const struct weir_constants weir_perf_samples = {
	WEIR_ENTRIES(32){
		{ 0x1, "PERF_SAMPLE_IP" },
		{ 0x2, "PERF_SAMPLE_TID" },
		{ 0x4, "PERF_SAMPLE_TIME" },
		{ 0x8, "PERF_SAMPLE_ADDR" },
		{ 0x10, "PERF_SAMPLE_READ" },
		{ 0x20, "PERF_SAMPLE_CALLCHAIN" },
		{ 0x40, "PERF_SAMPLE_ID" },
		{ 0x80, "PERF_SAMPLE_CPU" },
		{ 0x100, "PERF_SAMPLE_PERIOD" },
		{ 0x200, "PERF_SAMPLE_STREAM_ID" },
		{ 0x400, "PERF_SAMPLE_RAW" },
		{ 0x800, "PERF_SAMPLE_BRANCH_STACK" },
		{ 0x1000, "PERF_SAMPLE_REGS_USER" },
		{ 0x2000, "PERF_SAMPLE_STACK_USER" },
		{ 0x4000, "PERF_SAMPLE_WEIGHT" },
		{ 0x8000, "PERF_SAMPLE_DATA_SRC" },
		{ 0x10000, "PERF_SAMPLE_IDENTIFIER" },
		{ 0x20000, "PERF_SAMPLE_TRANSACTION" },
		{ 0x40000, "PERF_SAMPLE_REGS_INTR" },
		{ 0x80000, "PERF_SAMPLE_PHYS_ADDR" },
		{ 0x100000, "PERF_SAMPLE_AUX" },
		{ 0x200000, "PERF_SAMPLE_CGROUP" },
		{ 0x400000, "PERF_SAMPLE_DATA_PAGE_SIZE" },
		{ 0x800000, "PERF_SAMPLE_CODE_PAGE_SIZE" },
		{ 0x1000000, "PERF_SAMPLE_WEIGHT_STRUCT" },
	},
	.count = 25,
	.unknown = "PERF_SAMPLE_???",
};

const struct weir_constants weir_perf_read_formats = {
	WEIR_ENTRIES(32){
		{ 0x1, "PERF_FORMAT_TOTAL_TIME_ENABLED" },
		{ 0x2, "PERF_FORMAT_TOTAL_TIME_RUNNING" },
		{ 0x4, "PERF_FORMAT_ID" },
		{ 0x8, "PERF_FORMAT_GROUP" },
		{ 0x10, "PERF_FORMAT_LOST" },
	},
	.count = 5,
	.unknown = "PERF_FORMAT_???",
};

const struct weir_constants weir_perf_branches = {
	WEIR_ENTRIES(32){
		{ 0x1, "PERF_SAMPLE_BRANCH_USER" },
		{ 0x2, "PERF_SAMPLE_BRANCH_KERNEL" },
		{ 0x4, "PERF_SAMPLE_BRANCH_HV" },
		{ 0x8, "PERF_SAMPLE_BRANCH_ANY" },
		{ 0x10, "PERF_SAMPLE_BRANCH_ANY_CALL" },
		{ 0x20, "PERF_SAMPLE_BRANCH_ANY_RETURN" },
		{ 0x40, "PERF_SAMPLE_BRANCH_IND_CALL" },
		{ 0x80, "PERF_SAMPLE_BRANCH_ABORT_TX" },
		{ 0x100, "PERF_SAMPLE_BRANCH_IN_TX" },
		{ 0x200, "PERF_SAMPLE_BRANCH_NO_TX" },
		{ 0x400, "PERF_SAMPLE_BRANCH_COND" },
		{ 0x800, "PERF_SAMPLE_BRANCH_CALL_STACK" },
		{ 0x1000, "PERF_SAMPLE_BRANCH_IND_JUMP" },
		{ 0x2000, "PERF_SAMPLE_BRANCH_CALL" },
		{ 0x4000, "PERF_SAMPLE_BRANCH_NO_FLAGS" },
		{ 0x8000, "PERF_SAMPLE_BRANCH_NO_CYCLES" },
		{ 0x10000, "PERF_SAMPLE_BRANCH_TYPE_SAVE" },
		{ 0x20000, "PERF_SAMPLE_BRANCH_HW_INDEX" },
		{ 0x40000, "PERF_SAMPLE_BRANCH_PRIV_SAVE" },
		{ 0x80000, "PERF_SAMPLE_BRANCH_COUNTERS" },
	},
	.count = 20,
	.unknown = "PERF_SAMPLE_BRANCH_???",
};

const struct weir_constants weir_perf_breakpoints = {
	WEIR_ENTRIES(24){
		{ 0x0, "HW_BREAKPOINT_EMPTY" },
		{ 0x1, "HW_BREAKPOINT_R" },
		{ 0x2, "HW_BREAKPOINT_W" },
		{ 0x3, "HW_BREAKPOINT_RW" },
		{ 0x4, "HW_BREAKPOINT_X" },
	},
	.count = 5,
	.unknown = "HW_BREAKPOINT_???",
};
