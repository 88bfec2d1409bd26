/* Who reads weir's output. Holding such a process is a deadlock, and tracing it has no end. */
#pragma once

#include <sys/types.h>

#include "base/buffer.h"

/* Whether a process has the other end of that pipe, terminal or Unix socket. */
bool weir_reads_output(pid_t pid, int output_fd);
/* Of the pid_t in `suspects`, appends those that do, or that get it through another's output. */
void weir_find_output_readers(int output_fd, const struct weir_buffer *suspects,
			      struct weir_buffer *readers);
