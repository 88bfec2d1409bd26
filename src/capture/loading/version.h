/* What the kernel's version says about its faults. */
#pragma once

#include <stdbool.h>
#include <sys/utsname.h>

/*
 * Whether a probe can deadlock when it copies user memory in the middle of other kernel code. With
 * CONFIG_HARDENED_USERCOPY that copy took the lock of vmalloc, until commit d319f344561d.
 */
bool weir_version_locks_to_copy(const struct utsname *system);
