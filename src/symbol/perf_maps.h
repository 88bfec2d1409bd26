/*
 * Finds the file /tmp/perf-PID.map, in which a process names the code that it generates. A process
 * with a /tmp of its own takes that with it when it ends, so it is opened while the process lives.
 */
#pragma once

#include <sys/types.h>

#include "base/map.h"

/* All zeros knows of no process. */
struct weir_perf_maps {
	struct weir_map by_pid;
};

void weir_perf_maps_release(struct weir_perf_maps *maps);
/* The process has mapped code that is in no ELF file. */
void weir_perf_maps_expect(struct weir_perf_maps *maps, pid_t pid);
void weir_perf_maps_note_fork(struct weir_perf_maps *maps, pid_t parent, pid_t child);
/* The last chance to learn which user the process has become. */
void weir_perf_maps_note_exit(struct weir_perf_maps *maps, pid_t pid);
/* Returns a descriptor for the caller to close, or -1 while there is no such file. */
int weir_perf_maps_open(struct weir_perf_maps *maps, pid_t pid);
void weir_perf_maps_forget(struct weir_perf_maps *maps, pid_t pid);
