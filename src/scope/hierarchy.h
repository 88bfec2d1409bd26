/* The tree of cgroups, version 2, as folders. */
#pragma once

#include <sys/types.h>

#include "base/buffer.h"
#include "base/error.h"

/* Where it is mounted, for the caller to free. On a hybrid machine that is not /sys/fs/cgroup. */
struct weir_error *weir_hierarchy_find(char **root);
/*
 * The path below `root` of a folder, or of a path as /proc/PID/cgroup prints it. The folder of a
 * version 1 controller stands for the cgroup of the same path.
 */
struct weir_error *weir_hierarchy_locate(const char *root, const char *name, char **path);

/* Returns whether to go on below that cgroup. `name` is the last part of `path`. */
typedef bool weir_hierarchy_visitor(void *context, const char *path, const char *name);
/* Visits `path` and the cgroups below it, parents first. */
void weir_hierarchy_walk(const char *root, const char *path, weir_hierarchy_visitor *visit,
			 void *context);

/* Texts, each of which ends with a NUL. */
struct weir_choices {
	struct weir_buffer texts;
	size_t count;
};

void weir_choices_add(struct weir_choices *candidates, const char *text);
void weir_choices_release(struct weir_choices *candidates);
/* Makes one text of the first few, for a message, and returns it. */
const char *weir_choices_join(struct weir_choices *candidates);

/* A thread's cgroup as /proc prints it, for the caller to free; or NULL. */
char *weir_hierarchy_cgroup_of(pid_t tid);
