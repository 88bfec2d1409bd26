/*
 * The kernel's tracepoints. Where tracefs is not mounted, it is reached through a mount that is
 * attached nowhere, so the machine's mounts stay as they are.
 */
#pragma once

#include "base/buffer.h"
#include "event/layout.h"

/* How the groups of weir's own uprobes begin. */
#define WEIR_PROBE_GROUP "weir_"

struct weir_tracefs;

struct weir_tracepoint {
	struct weir_layout layout;
	char *format;
};

struct weir_error *weir_tracefs_create(struct weir_tracefs **tracefs);
void weir_tracefs_destroy(struct weir_tracefs *tracefs);
WEIR_DEFINE_CLEANUP(struct weir_tracefs, weir_tracefs_destroy)

/* The root directory, for openat. */
int weir_tracefs_fd(const struct weir_tracefs *tracefs);
/* Every "system:name", up to a NULL. The list belongs to `tracefs`. */
struct weir_error *weir_tracefs_names(struct weir_tracefs *tracefs, char *const **names);
/* `name` is "system:name". The error for an unknown one suggests the nearest. */
struct weir_error *weir_tracefs_find(struct weir_tracefs *tracefs, const char *name,
				     struct weir_tracepoint *tracepoint);
/* Also after a failure to find it. */
void weir_tracepoint_release(struct weir_tracepoint *tracepoint);
