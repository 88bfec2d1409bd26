/* What /proc says about a traced thread. */
#pragma once

#include <dirent.h>
#include <sys/types.h>

#include "base/buffer.h"
#include "record/record.h"

WEIR_DEFINE_CLEANUP(DIR, closedir)

/* Replaces `content` with the file /proc/TID/NAME, followed by a NUL that `size` does not count. */
bool weir_proc_read(pid_t tid, const char *name, struct weir_buffer *content);
/* The value of a field such as "Tgid" in a file such as "status", or -1. */
long weir_proc_number(pid_t tid, const char *name, const char *field);
/* Leaves `comm` alone on failure. */
void weir_proc_comm(pid_t tid, char comm[WEIR_COMM_SIZE]);
uint64_t weir_proc_cpu_time(pid_t tid);
/* In clock ticks since the boot, or 0. */
uint64_t weir_proc_start_time(pid_t pid);
/* The letter that ps shows, or '?'. */
char weir_proc_state(pid_t tid);
bool weir_proc_is_zombie(pid_t tid);
/* 0 if this process may ptrace the thread, or else the errno. It does not stop the thread. */
int weir_proc_may_trace(pid_t tid);
/* Replaces `threads` with a pid_t for each. Returns false when memory has run out. */
bool weir_proc_threads(pid_t pid, struct weir_buffer *threads);

/* Opens "task" or "fd", for weir_proc_next_id, which returns -1 after the last entry. */
DIR *weir_proc_list(pid_t tid, const char *name);
int weir_proc_next_id(DIR *list);

/* Replaces `content` with that of a FILE piece. `fd` may be AT_FDCWD. */
bool weir_proc_file(pid_t tid, int fd, struct weir_buffer *content);
/* Whether the file was born at the monotonic time `since` or later, to within a clock tick. */
bool weir_proc_file_is_new(pid_t tid, int fd, uint64_t since);
