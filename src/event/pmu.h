/* The terms between an event's slashes, and the kernel's descriptions of its PMUs. */
#pragma once

#include <linux/perf_event.h>

#include "base/error.h"

#define WEIR_PMU_DIRECTORY "/sys/bus/event_source/devices"

bool weir_pmu_find(const char *pmu, uint32_t *type);
/*
 * `terms` is like "event=0x3c,inv,period=1000", and is used up. Without a `pmu`, only the terms
 * that every event has are known: period, freq, config, config1 and config2.
 */
struct weir_error *weir_pmu_apply_terms(const char *pmu, char *terms,
					struct perf_event_attr *attributes);
/* Puts `value` into the bits that a format such as "config:0-7,32-35" names. False if it cannot. */
bool weir_pmu_deposit(const char *format, uint64_t value, struct perf_event_attr *attributes);
