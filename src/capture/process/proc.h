/* What /proc says about a traced thread. */
#pragma once

#include "base/proc.h"
#include "record/record.h"

/* The value of a field such as "Tgid" in a file such as "status", or -1. */
long weir_proc_number(pid_t tid, const char *name, const char *field);
/* Leaves `comm` alone on failure. */
void weir_proc_comm(pid_t tid, char comm[WEIR_COMM_SIZE]);
uint64_t weir_proc_cpu_time(pid_t tid);
/* A number of the file "stat", counted from 1 as in proc(5), and after the name; or -1. */
int64_t weir_proc_stat_field(pid_t tid, int number);
/* Appends a pid_t for each child of this one thread. */
void weir_proc_children(pid_t tid, struct weir_buffer *children);
/* The letter that ps shows, or '?'. */
char weir_proc_state(pid_t tid);
bool weir_proc_is_zombie(pid_t tid);
/* 0 if this process may ptrace the thread, or else the errno. It does not stop the thread. */
int weir_proc_may_trace(pid_t tid);
/* Replaces `threads` with a pid_t for each. Returns false when memory has run out. */
bool weir_proc_threads(pid_t pid, struct weir_buffer *threads);

/* Opens "task" or "fd", for weir_proc_next_id. */
DIR *weir_proc_list(pid_t tid, const char *name);

/* 0 for any other descriptor. */
pid_t weir_proc_pid_of_pidfd(pid_t tid, int fd);
/* Replaces `content` with that of a FILE piece. `fd` may be AT_FDCWD. */
bool weir_proc_file(pid_t tid, int fd, struct weir_buffer *content);
/* Whether the file was born at the monotonic time `since` or later, to within a clock tick. */
bool weir_proc_file_is_new(pid_t tid, int fd, uint64_t since);
