/* Generated from scheduling.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_scheduling_policies;
extern const struct weir_constants weir_scheduling_flags;
extern const struct weir_constants weir_priority_targets;
#define UAPI_PRIO_PROCESS 0x0
#define UAPI_PRIO_PGRP 0x1
#define UAPI_PRIO_USER 0x2
extern const struct weir_constants weir_ioprio_targets;
#define UAPI_IOPRIO_WHO_PROCESS 0x1
#define UAPI_IOPRIO_WHO_PGRP 0x2
#define UAPI_IOPRIO_WHO_USER 0x3
extern const struct weir_constants weir_ioprio_classes;
extern const struct weir_constants weir_resources;
extern const struct weir_constants weir_rusage_targets;
