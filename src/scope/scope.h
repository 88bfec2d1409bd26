/* A target that is not a list of processes: a cgroup, a unit, a container or the whole machine. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum weir_scope_kind {
	WEIR_SCOPE_NONE,
	WEIR_SCOPE_CGROUP,
	WEIR_SCOPE_UNIT,
	WEIR_SCOPE_CONTAINER,
	WEIR_SCOPE_ALL,
};

/* All zeros is none. */
struct weir_scope {
	enum weir_scope_kind kind;
	char *name; /* as it was given */

	/* Set by weir_scope_resolve, except for the whole machine. */
	char *root; /* the folder of the cgroup v2 hierarchy */
	char *path; /* below it, with a leading slash. That of a unit need not exist yet */
};

/* `option` is "cgroup", "unit", "container" or "all". */
struct weir_error *weir_scope_set(struct weir_scope *scope, const char *option, const char *name);
void weir_scope_release(struct weir_scope *scope);
/* Finds the cgroup. The error names the candidates. */
struct weir_error *weir_scope_resolve(struct weir_scope *scope);

/* The rest needs a scope that is resolved. */

/* Opens the cgroup's folder. With `or_above`, the nearest that outlives it. Sets errno on failure.
 */
int weir_scope_open(const struct weir_scope *scope, bool or_above);
/* Appends a pid_t for each process that is in it now. */
void weir_scope_list(const struct weir_scope *scope, struct weir_buffer *pids);
