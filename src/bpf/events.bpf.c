// SPDX-License-Identifier: MIT OR GPL-2.0-only
/* The programs of events, conditions and gates. A run without any of those loads none of them. */
#include "bpf/event/io_uring.bpf.h"
#include "bpf/event/life.bpf.h"
#include "bpf/event/prefault.bpf.h"
#include "bpf/event/sched.bpf.h"
#include "bpf/event/syscall.bpf.h"
#include "bpf/event/trap.bpf.h"

char LICENSE[] SEC("license") = "Dual MIT/GPL";
