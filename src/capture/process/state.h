/* What /proc says of an eventfd, a signalfd or a namespace at this moment. */
#pragma once

#include <sys/types.h>

#include "record/state.h"

/* Returns false for any other kind of descriptor. */
bool weir_read_fd_state(pid_t tid, int fd, struct weir_fd_state *state);
/* The inode of the namespace that a WEIR_PIECE_NAMESPACE with this key stands for, or 0. */
uint64_t weir_read_namespace(pid_t tid, uint64_t key);
