/* Reading the files and folders of /proc. Where a name is `tid`, any thread will do. */
#pragma once

#include <dirent.h>
#include <sys/types.h>

#include "base/buffer.h"

enum {
	WEIR_PROC_PATH_SIZE = 96,
};

/* The path of a thread's file, as in WEIR_PROC_PATH(tid, "fd/%d", fd). It lasts to the block's end.
 */
#define WEIR_PROC_PATH(tid, ...) weir_proc_path((char[WEIR_PROC_PATH_SIZE]){ "" }, tid, __VA_ARGS__)
WEIR_PRINTF(3) const char *weir_proc_path(char *room, pid_t tid, const char *format, ...);

/* Replaces `content` with the file /proc/TID/NAME, followed by a NUL that `size` does not count. */
bool weir_proc_read(pid_t tid, const char *name, struct weir_buffer *content);
bool weir_proc_read_fdinfo(pid_t tid, int fd, struct weir_buffer *content);
/*
 * A number from the text of a file such as "status", or 0. `label` starts with the newline before
 * it. `column` counts from 1; past the last, it gives the last.
 */
uint64_t weir_proc_field(const char *text, const char *label, int base, size_t column);
/* How many pids the text of "status" lists: one for each namespace from that of /proc down. */
size_t weir_proc_namespace_depth(const char *status);
/* The pid in one of those, counted as a column is. */
pid_t weir_proc_pid_at(const char *status, size_t depth);
/* Appends a pid_t for each number of a text such as that of "children", but for 0. */
void weir_proc_parse_ids(const char *text, struct weir_buffer *ids);

/* Returns how many bytes it has read, or -1 with errno set. */
ssize_t weir_proc_read_memory(pid_t tid, uint64_t address, void *bytes, size_t size);

WEIR_DEFINE_CLEANUP(DIR, closedir)
/* The next number in a folder such as /proc/PID/task, or -1. `list` may be NULL. */
int weir_proc_next_id(DIR *list);

#define weir_proc_for_each_id(id, folder)                                           \
	for (WEIR_CLEANUP(closedir_at) DIR *id##_list = opendir(folder); id##_list; \
	     closedir(WEIR_TAKE(id##_list)))                                        \
		for (int(id); ((id) = weir_proc_next_id(id##_list)) >= 0;)
