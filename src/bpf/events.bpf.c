// SPDX-License-Identifier: MIT OR GPL-2.0-only
/* The programs of events, conditions and gates. A run without any of those loads none of them. */
#include "bpf/hits/io_uring.bpf.h"
#include "bpf/hits/life.bpf.h"
#include "bpf/hits/prefault.bpf.h"
#include "bpf/hits/sched.bpf.h"
#include "bpf/hits/syscall.bpf.h"
#include "bpf/hits/trap.bpf.h"

char LICENSE[] SEC("license") = "Dual MIT/GPL";
