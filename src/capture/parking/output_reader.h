/* Whether a process reads what weir writes, through a pipe or as its terminal. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

bool weir_reads_output(pid_t pid, int output_fd);
