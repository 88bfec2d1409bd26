/* The regions of a running process, from /proc/PID/maps, and the files behind them. */
#pragma once

#include <sys/types.h>

#include "base/macros.h"

struct weir_region {
	uint64_t start;
	uint64_t size;
	uint64_t offset;
	/* The file is known by its inode or by its build id. There is none if both are missing. */
	uint64_t inode;
	const void *build_id;
	size_t build_id_size;
	dev_t device;
	bool deleted;
	bool is_writable, is_code, is_shared; /* known only from the maps */
	const char *path;		      /* may be empty, or a name such as "[vdso]" */
};

struct weir_maps {
	FILE *file; /* NULL, with errno set, if the process cannot be read; it then has no regions
		     */
	char *line;
	size_t capacity;
};

/*
 * The id under which /proc shows the process's memory, program and root. Once the main thread has
 * exited, only another thread's does. The functions below ask this themselves.
 */
pid_t weir_live_thread(pid_t pid);
/* False once all its threads have exited, even if nobody has reaped it. */
bool weir_process_has_memory(pid_t pid);

struct weir_maps weir_maps_open(pid_t pid);
void weir_maps_close(struct weir_maps *maps);
/* The region's path is valid until the next call. */
bool weir_maps_next(struct weir_maps *maps, struct weir_region *region);
bool weir_maps_next_code(struct weir_maps *maps, struct weir_region *region);

/* Takes " (deleted)" off the end of `path`, and makes that the region's path. */
void weir_region_set_path(struct weir_region *region, char *path);
/* Whether an ELF file has this build id. */
bool weir_file_has_build_id(int fd, const void *build_id, size_t size);
/* Opens the very file that is mapped, also in another mount namespace, or returns -1. */
int weir_region_open(const struct weir_region *region, pid_t pid);
