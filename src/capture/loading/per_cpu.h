/* Where the kernel's per-CPU variables lie, for bpf/interrupt.bpf.h. */
#pragma once

#include "bpf/shared.h"
#include "capture/loading/kernel_types.h"

/* Where the preemption count cannot be found, nothing is taken for an interrupt. */
struct weir_per_cpu weir_per_cpu_locate(const struct weir_kernel_types *types);
