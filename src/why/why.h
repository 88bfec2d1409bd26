/*
 * Why threads hang: one look at what each waits for, and at whoever can end that wait. All of it
 * comes from /proc, sock_diag and the processes' memory, so no thread is stopped.
 */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

struct weir_why;

/* `pids` holds a pid_t for each process to start from. Those that have ended are passed over. */
struct weir_error *weir_why_look(const struct weir_buffer *pids, struct weir_why **result);
void weir_why_destroy(struct weir_why *why);
WEIR_DEFINE_CLEANUP(struct weir_why, weir_why_destroy)

bool weir_why_has_deadlock(const struct weir_why *why);
/* Whether it was permitted to look at any of the threads that it started from. */
bool weir_why_has_seen_any(const struct weir_why *why);
/* A sentence on something that it could not see, or NULL past the last. */
const char *weir_why_notice(const struct weir_why *why, size_t index);

void weir_why_write_text(const struct weir_why *why, bool with_stacks, struct weir_buffer *out);
void weir_why_write_json(const struct weir_why *why, struct weir_buffer *buffer);
