// SPDX-License-Identifier: MIT OR GPL-2.0-only
/* The kernel half: one object, of which a run loads only the programs that it needs. */
#include "bpf/scope.bpf.h"
#include "bpf/syscall.bpf.h"

char LICENSE[] SEC("license") = "Dual MIT/GPL";
