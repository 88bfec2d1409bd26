/* Generated from scheduling.constants by scripts/generate_constants.py. */
#include "syscall/process/generated/scheduling.h"

const struct weir_constants weir_scheduling_policies = {
	WEIR_ENTRIES(16){
		{ 0x0, "SCHED_OTHER" },
		{ 0x1, "SCHED_FIFO" },
		{ 0x2, "SCHED_RR" },
		{ 0x3, "SCHED_BATCH" },
		{ 0x4, "SCHED_ISO" },
		{ 0x5, "SCHED_IDLE" },
		{ 0x6, "SCHED_DEADLINE" },
		{ 0x7, "SCHED_EXT" },
	},
	.count = 8,
	.unknown = "SCHED_???",
};

const struct weir_constants weir_scheduling_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "SCHED_FLAG_RESET_ON_FORK" },
		{ 0x2, "SCHED_FLAG_RECLAIM" },
		{ 0x4, "SCHED_FLAG_DL_OVERRUN" },
		{ 0x8, "SCHED_FLAG_KEEP_POLICY" },
		{ 0x10, "SCHED_FLAG_KEEP_PARAMS" },
		{ 0x20, "SCHED_FLAG_UTIL_CLAMP_MIN" },
		{ 0x40, "SCHED_FLAG_UTIL_CLAMP_MAX" },
	},
	.count = 7,
	.unknown = "SCHED_FLAG_???",
};

const struct weir_constants weir_priority_targets = {
	WEIR_ENTRIES(16){
		{ 0x0, "PRIO_PROCESS" },
		{ 0x1, "PRIO_PGRP" },
		{ 0x2, "PRIO_USER" },
	},
	.count = 3,
	.unknown = "PRIO_???",
};

const struct weir_constants weir_ioprio_targets = {
	WEIR_ENTRIES(24){
		{ 0x1, "IOPRIO_WHO_PROCESS" },
		{ 0x2, "IOPRIO_WHO_PGRP" },
		{ 0x3, "IOPRIO_WHO_USER" },
	},
	.count = 3,
	.unknown = "IOPRIO_WHO_???",
};

const struct weir_constants weir_ioprio_classes = {
	WEIR_ENTRIES(24){
		{ 0x0, "IOPRIO_CLASS_NONE" },
		{ 0x1, "IOPRIO_CLASS_RT" },
		{ 0x2, "IOPRIO_CLASS_BE" },
		{ 0x3, "IOPRIO_CLASS_IDLE" },
	},
	.count = 4,
	.unknown = "IOPRIO_CLASS_???",
};

const struct weir_constants weir_resources = {
	WEIR_ENTRIES(24){
		{ 0x0, "RLIMIT_CPU" },
		{ 0x1, "RLIMIT_FSIZE" },
		{ 0x2, "RLIMIT_DATA" },
		{ 0x3, "RLIMIT_STACK" },
		{ 0x4, "RLIMIT_CORE" },
		{ 0x5, "RLIMIT_RSS" },
		{ 0x6, "RLIMIT_NPROC" },
		{ 0x7, "RLIMIT_NOFILE" },
		{ 0x8, "RLIMIT_MEMLOCK" },
		{ 0x9, "RLIMIT_AS" },
		{ 0xa, "RLIMIT_LOCKS" },
		{ 0xb, "RLIMIT_SIGPENDING" },
		{ 0xc, "RLIMIT_MSGQUEUE" },
		{ 0xd, "RLIMIT_NICE" },
		{ 0xe, "RLIMIT_RTPRIO" },
		{ 0xf, "RLIMIT_RTTIME" },
	},
	.count = 16,
	.unknown = "RLIMIT_???",
};

const struct weir_constants weir_rusage_targets = {
	WEIR_ENTRIES(16){
		{ 0x0, "RUSAGE_SELF" },
		{ 0xffffffff, "RUSAGE_CHILDREN" },
		{ 0xfffffffe, "RUSAGE_BOTH" },
		{ 0x1, "RUSAGE_THREAD" },
	},
	.count = 4,
	.unknown = "RUSAGE_???",
};
