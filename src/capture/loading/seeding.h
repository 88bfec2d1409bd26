/* Brings threads that exist already into the stream. Only the supervisor's thread may do that. */
#pragma once

#include "base/map.h"
#include "capture/supervision.h"

/* Queues a THREAD record for the ptrace back end. */
void weir_seeding_announce(const struct weir_parts *parts, struct weir_record header,
			   const char *comm, bool running);
/*
 * Brings a thread into the kernel half's scope, or with `tid` 0 all of the process, and says
 * whether any was new. A thread makes records as soon as it is in scope, so its first bear the
 * `time` before that.
 */
struct weir_error *weir_seeding_add(const struct weir_parts *parts, pid_t pid, pid_t tid,
				    uint64_t time, bool *found);
/* Brings in every thread of a cgroup or the machine. Adds each process that is new to `pids`, a
 * set. */
struct weir_error *weir_seeding_add_scope(const struct weir_parts *parts, struct weir_map *pids);
