/* Hardware and software counters, spelled as in perf, and the perf events that they stand for. */
#pragma once

#include <linux/perf_event.h>
#include <sys/types.h>

#include "base/error.h"

struct weir_counter_name {
	const char *name;
	const char *alias; /* or NULL */
	uint32_t type;
	uint64_t config;
};

/* Ends with an empty row. The cache events are not in it. */
extern const struct weir_counter_name weir_counter_names[];

enum {
	WEIR_COUNTER_NAME_SIZE = 64
};

/* Writes the name of a cache event, such as "LLC-load-misses". Returns false past the last. */
bool weir_counter_cache_name(size_t index, char name[WEIR_COUNTER_NAME_SIZE]);

/* Whether `text` starts with the name of a counter, and so is not a tracepoint. */
bool weir_counter_is_known(const char *text);
/* NAME, rHEX or PMU/TERMS/, where NAME may have /TERMS/ too, and then any :MODIFIERS. */
struct weir_error *weir_counter_parse(const char *text, struct perf_event_attr *attributes);
/* Applies letters such as "u" and "kp". */
struct weir_error *weir_counter_modify(const char *letters, struct perf_event_attr *attributes);
/* Whether it counts nanoseconds. */
bool weir_counter_is_clock(const struct perf_event_attr *attributes);

/*
 * perf_event_open, with an error that says what to do; `name` is for that message. Its errno is
 * ENOENT whenever the machine lacks the event.
 */
struct weir_error *weir_counter_open(const struct perf_event_attr *attributes, const char *name,
				     pid_t thread, int cpu, int *fd);
/* The same, but for a thread that has ended or a CPU that is offline *fd is -1, with no error. */
struct weir_error *weir_counter_open_if_there(const struct perf_event_attr *attributes,
					      const char *name, pid_t thread, int cpu, int *fd);
/* For the threads of a cgroup v2, given by its folder. Returns the descriptor, or -1. */
int weir_counter_open_in_cgroup(const struct perf_event_attr *attributes, int folder, int cpu);
