/*
 * After `unshare --pid` or `nsenter --mount`, /proc belongs to another pid namespace, and a pid
 * there is another process.
 */
#pragma once

#include "base/error.h"

/*
 * In that case, moves this process to a mount namespace with the right /proc. It must have no other
 * thread yet.
 */
struct weir_error *weir_proc_mount_own(void);
/* Moves a process that is about to run the command back. Async-signal-safe; sets errno. */
bool weir_proc_mount_leave(void);
