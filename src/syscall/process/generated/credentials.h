/* Generated from credentials.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_capabilities;
extern const struct weir_constants weir_capability_versions;
#define UAPI__LINUX_CAPABILITY_VERSION_1 0x19980330
#define UAPI__LINUX_CAPABILITY_VERSION_2 0x20071026
#define UAPI__LINUX_CAPABILITY_VERSION_3 0x20080522
