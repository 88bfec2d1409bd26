/* Generated from signals.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_signal_handlers;
extern const struct weir_constants weir_sigaction_flags;
#define UAPI_SA_RESTORER 0x4000000
#define UAPI_SA_ONSTACK 0x8000000
#define UAPI_SA_RESTART 0x10000000
#define UAPI_SA_INTERRUPT 0x20000000
#define UAPI_SA_NODEFER 0x40000000
#define UAPI_SA_RESETHAND 0x80000000
#define UAPI_SA_SIGINFO 0x4
#define UAPI_SA_NOCLDSTOP 0x1
#define UAPI_SA_NOCLDWAIT 0x2
extern const struct weir_constants weir_sigprocmask_operations;
extern const struct weir_constants weir_sigaltstack_flags;
extern const struct weir_constants weir_signalfd_flags;
extern const struct weir_constants weir_pidfd_signal_flags;
