/* The descendants of running processes. */
#pragma once

#include <sys/types.h>

#include "base/buffer.h"
#include "base/error.h"

/*
 * `pids` holds a pid_t for each of some threads. Appends the descendants of their processes, each
 * behind its parent. Leaves out weir and what it has started.
 */
struct weir_error *weir_family_add_descendants(struct weir_buffer *pids);
