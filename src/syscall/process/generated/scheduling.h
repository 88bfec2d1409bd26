/* Generated from scheduling.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_scheduling_policies;
extern const struct weir_constants weir_scheduling_flags;
extern const struct weir_constants weir_priority_targets;
extern const struct weir_constants weir_ioprio_targets;
extern const struct weir_constants weir_ioprio_classes;
extern const struct weir_constants weir_resources;
extern const struct weir_constants weir_rusage_targets;
