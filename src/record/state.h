/* The pieces for --decode-fds=eventfd,signalfd and -e namespace. Only syscall stops give them. */
#pragma once

#include <linux/sched.h>

#include "base/macros.h"

struct weir_fd_state {
	uint64_t value;	      /* an eventfd's count, or a signalfd's mask */
	int32_t id;	      /* of an eventfd; -1 for a signalfd */
	int32_t is_semaphore; /* or -1, before Linux 6.5 */
};

static const struct weir_namespace_kind {
	uint32_t flag;
	const char *name;
} weir_namespace_kinds[] = {
	{ CLONE_NEWCGROUP, "cgroup" }, { CLONE_NEWIPC, "ipc" },	  { CLONE_NEWNS, "mnt" },
	{ CLONE_NEWNET, "net" },       { CLONE_NEWPID, "pid" },	  { CLONE_NEWTIME, "time" },
	{ CLONE_NEWUTS, "uts" },       { CLONE_NEWUSER, "user" },
};

/* `child` is a pid as the thread knows it, or 0 for the thread itself. */
static inline uint64_t weir_namespace_key(uint32_t child, size_t kind)
{
	return (uint64_t)child << 32 | kind;
}
