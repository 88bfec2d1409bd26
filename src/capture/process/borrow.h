/* Copying a descriptor of another process, without changing what it refers to. */
#pragma once

#include <sys/types.h>

/* Returns the copy or -1, also for a socket whose class or priority a copy would change. */
int weir_borrow_descriptor(pid_t tid, int fd);
