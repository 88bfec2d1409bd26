/* The file behind a descriptor, and which processes have a file open. */
#pragma once

#include <limits.h>

#include "why/state.h"

struct weir_why_file {
	uint64_t inode;
	dev_t device;
	mode_t mode;
	unsigned major; /* of a device file */
	char name[PATH_MAX];
};

struct weir_why_opener {
	uint64_t inode;
	dev_t device;
	pid_t pid;
	pid_t tid; /* under which /proc shows its descriptors */
	int fd;
};

/* It asks no file system's server, which may be the one that hangs. */
bool weir_why_describe_file(pid_t tid, int fd, struct weir_why_file *file);

/*
 * The descriptors of that file in all processes, in turn; NULL after the last. The first call
 * lists the descriptors of the whole machine.
 */
const struct weir_why_opener *weir_why_next_opener(struct weir_why *why, dev_t device,
						   uint64_t inode,
						   const struct weir_why_opener *previous);
/* Whether the process has a child whose descriptors could not be listed. */
bool weir_why_has_unseen_child(const struct weir_why *why, pid_t pid);
void weir_why_release_openers(struct weir_why *why);

#define weir_why_for_each_opener(opener, why, device, inode) \
	for (const struct weir_why_opener *(opener) = NULL;  \
	     ((opener) = weir_why_next_opener(why, device, inode, opener));)
