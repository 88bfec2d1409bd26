/* Generated from perf.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_perf_open_flags;
extern const struct weir_constants weir_perf_types;
#define UAPI_PERF_TYPE_HARDWARE 0x0
#define UAPI_PERF_TYPE_SOFTWARE 0x1
#define UAPI_PERF_TYPE_TRACEPOINT 0x2
#define UAPI_PERF_TYPE_HW_CACHE 0x3
#define UAPI_PERF_TYPE_RAW 0x4
#define UAPI_PERF_TYPE_BREAKPOINT 0x5
extern const struct weir_constants weir_perf_attr_sizes;
extern const struct weir_constants weir_perf_hardware_events;
extern const struct weir_constants weir_perf_software_events;
extern const struct weir_constants weir_perf_caches;
extern const struct weir_constants weir_perf_cache_operations;
extern const struct weir_constants weir_perf_cache_results;
extern const struct weir_constants weir_perf_samples;
extern const struct weir_constants weir_perf_read_formats;
extern const struct weir_constants weir_perf_branches;
extern const struct weir_constants weir_perf_breakpoints;
