/* Generated from signals.constants by scripts/generate_constants.py. */
#include "syscall/process/generated/signals.h"

const struct weir_constants weir_signal_handlers = {
	WEIR_ENTRIES(8){
		{ 0x0, "SIG_DFL" },
		{ 0x1, "SIG_IGN" },
		{ 0xffffffffffffffff, "SIG_ERR" },
	},
	.count = 3,
};

const struct weir_constants weir_sigaction_flags = {
	WEIR_ENTRIES(16){
		{ 0x4000000, "SA_RESTORER" },
		{ 0x8000000, "SA_ONSTACK" },
		{ 0x10000000, "SA_RESTART" },
		{ 0x20000000, "SA_INTERRUPT" },
		{ 0x40000000, "SA_NODEFER" },
		{ 0x80000000, "SA_RESETHAND" },
		{ 0x4, "SA_SIGINFO" },
		{ 0x1, "SA_NOCLDSTOP" },
		{ 0x2, "SA_NOCLDWAIT" },
	},
	.count = 9,
	.unknown = "SA_???",
};

const struct weir_constants weir_sigprocmask_operations = {
	WEIR_ENTRIES(16){
		{ 0x0, "SIG_BLOCK" },
		{ 0x1, "SIG_UNBLOCK" },
		{ 0x2, "SIG_SETMASK" },
	},
	.count = 3,
	.unknown = "SIG_???",
};

const struct weir_constants weir_sigaltstack_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "SS_ONSTACK" },
		{ 0x2, "SS_DISABLE" },
		{ 0x80000000, "SS_AUTODISARM" },
	},
	.count = 3,
	.unknown = "SS_???",
};

const struct weir_constants weir_signalfd_flags = {
	WEIR_ENTRIES(16){
		{ 0x80000, "SFD_CLOEXEC" },
		{ 0x800, "SFD_NONBLOCK" },
	},
	.count = 2,
	.unknown = "SFD_???",
};

const struct weir_constants weir_pidfd_signal_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "PIDFD_SIGNAL_THREAD" },
		{ 0x2, "PIDFD_SIGNAL_THREAD_GROUP" },
		{ 0x4, "PIDFD_SIGNAL_PROCESS_GROUP" },
	},
	.count = 3,
	.unknown = "PIDFD_SIGNAL_???",
};
