/* Reading processes and their threads from /proc. */
#pragma once

#include "why/state.h"

/* Looks at all of its threads, the first time. NULL if it has ended. `id` may be any thread's. */
struct weir_why_process *weir_why_process(struct weir_why *why, pid_t id);
/* NULL if it has ended. */
struct weir_why_thread *weir_why_thread(struct weir_why *why, pid_t tid);
void weir_why_release_threads(struct weir_why *why);

/* Returns false if the thread has ended. */
bool weir_why_look_at(pid_t tid, struct weir_why_look *look);
/* Returns false unless all of the bytes could be read. */
bool weir_why_read(const struct weir_why_thread *thread, uint64_t address, void *bytes,
		   size_t size);
/* Whether the process has a handler for a signal that does more than end it. */
bool weir_why_is_driven_by_signals(const struct weir_why_process *process);
