/* Whom a pid stands for, when a thread in some pid namespace uses it. */
#pragma once

#include <sys/types.h>

#include "record/file.h"

/* All 0 if there is no such process, or if weir cannot see it. */
struct weir_process weir_process_describe(pid_t tid, pid_t pid);
/* The pid that a process has in its own namespace, or 0 if that is weir's. */
pid_t weir_process_container_pid(pid_t pid);
