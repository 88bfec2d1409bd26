/* Generated from memory.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_protections;
extern const struct weir_constants weir_mapping_types;
extern const struct weir_constants weir_mapping_flags;
extern const struct weir_constants weir_mremap_flags;
#define UAPI_MREMAP_MAYMOVE 0x1
#define UAPI_MREMAP_FIXED 0x2
#define UAPI_MREMAP_DONTUNMAP 0x4
extern const struct weir_constants weir_msync_flags;
extern const struct weir_constants weir_memory_advice;
extern const struct weir_constants weir_mlock_flags;
extern const struct weir_constants weir_mlockall_flags;
extern const struct weir_constants weir_pkey_rights;
extern const struct weir_constants weir_memfd_flags;
extern const struct weir_constants weir_memfd_secret_flags;
extern const struct weir_constants weir_userfaultfd_flags;
extern const struct weir_constants weir_shadow_stack_flags;
extern const struct weir_constants weir_memory_policies;
extern const struct weir_constants weir_memory_policy_flags;
extern const struct weir_constants weir_get_mempolicy_flags;
extern const struct weir_constants weir_mbind_flags;
extern const struct weir_constants weir_move_pages_flags;
