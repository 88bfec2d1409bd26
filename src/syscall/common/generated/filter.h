/* Generated from filter.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_filter_classes;
extern const struct weir_constants weir_filter_sizes;
extern const struct weir_constants weir_filter_modes;
extern const struct weir_constants weir_filter_sources;
extern const struct weir_constants weir_filter_operations;
extern const struct weir_constants weir_filter_jumps;
extern const struct weir_constants weir_filter_returns;
extern const struct weir_constants weir_filter_moves;
extern const struct weir_constants weir_filter_extensions;
extern const struct weir_constants weir_seccomp_actions;
