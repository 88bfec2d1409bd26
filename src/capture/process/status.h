/* What /proc says about a thread, for callers that may not allocate, as proc.h does. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/types.h>

/* The sets have a bit for each signal, from signal 1 on. */
struct weir_status {
	pid_t pid;
	uint64_t pending; /* for the thread or its process */
	uint64_t blocked;
	uint64_t ignored;
	uint64_t caught;
};

bool weir_status_read(pid_t tid, struct weir_status *status);
/* The type and the inode of the file behind a descriptor. It asks no server. */
bool weir_status_of_descriptor(pid_t tid, int fd, struct statx *file);
