/* The files of a thread's cgroups, in either version. */
#pragma once

#include "why/state.h"

/* Set the first, and zero the rest. */
struct weir_why_cgroup {
	pid_t tid;
	struct weir_buffer folder;
	size_t root_size; /* the cgroup's path starts there in `folder` */
};

/* The cgroup of version 1 that has the controller, or with NULL the one of version 2. */
bool weir_why_find_cgroup(struct weir_why *why, struct weir_why_cgroup *cgroup,
			  const char *controller);
void weir_why_release_cgroup(struct weir_why_cgroup *cgroup);
/* Replaces `content` with that of a file in `folder`. */
bool weir_why_read_cgroup(const char *folder, const char *name, struct weir_buffer *content);
/* Moves to the parent. Returns false at the root. */
bool weir_why_leave_cgroup(struct weir_why_cgroup *cgroup);
