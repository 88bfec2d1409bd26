/* Generated from futex.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_futex_commands;
#define UAPI_FUTEX_WAIT 0x0
#define UAPI_FUTEX_WAKE 0x1
#define UAPI_FUTEX_REQUEUE 0x3
#define UAPI_FUTEX_CMP_REQUEUE 0x4
#define UAPI_FUTEX_WAKE_OP 0x5
#define UAPI_FUTEX_LOCK_PI 0x6
#define UAPI_FUTEX_UNLOCK_PI 0x7
#define UAPI_FUTEX_TRYLOCK_PI 0x8
#define UAPI_FUTEX_WAIT_BITSET 0x9
#define UAPI_FUTEX_WAKE_BITSET 0xa
#define UAPI_FUTEX_WAIT_REQUEUE_PI 0xb
#define UAPI_FUTEX_CMP_REQUEUE_PI 0xc
#define UAPI_FUTEX_LOCK_PI2 0xd
#define UAPI_FUTEX_WAIT_PRIVATE 0x80
#define UAPI_FUTEX_WAKE_PRIVATE 0x81
#define UAPI_FUTEX_REQUEUE_PRIVATE 0x83
#define UAPI_FUTEX_CMP_REQUEUE_PRIVATE 0x84
#define UAPI_FUTEX_WAKE_OP_PRIVATE 0x85
#define UAPI_FUTEX_LOCK_PI_PRIVATE 0x86
#define UAPI_FUTEX_LOCK_PI2_PRIVATE 0x8d
#define UAPI_FUTEX_UNLOCK_PI_PRIVATE 0x87
#define UAPI_FUTEX_TRYLOCK_PI_PRIVATE 0x88
#define UAPI_FUTEX_WAIT_BITSET_PRIVATE 0x89
#define UAPI_FUTEX_WAKE_BITSET_PRIVATE 0x8a
#define UAPI_FUTEX_WAIT_REQUEUE_PI_PRIVATE 0x8b
#define UAPI_FUTEX_CMP_REQUEUE_PI_PRIVATE 0x8c
#define UAPI_FUTEX_FD 0x2
#define UAPI_FUTEX_UNLOCK_WAKE_LIST64 0x201
#define UAPI_FUTEX_UNLOCK_WAKE_LIST64_PRIVATE 0x281
#define UAPI_FUTEX_UNLOCK_WAKE_LIST32 0x601
#define UAPI_FUTEX_UNLOCK_WAKE_LIST32_PRIVATE 0x681
#define UAPI_FUTEX_UNLOCK_PI_LIST64 0x207
#define UAPI_FUTEX_UNLOCK_PI_LIST64_PRIVATE 0x287
#define UAPI_FUTEX_UNLOCK_PI_LIST32 0x607
#define UAPI_FUTEX_UNLOCK_PI_LIST32_PRIVATE 0x687
#define UAPI_FUTEX_UNLOCK_BITSET_LIST64 0x20a
#define UAPI_FUTEX_UNLOCK_BITSET_LIST64_PRIVATE 0x28a
#define UAPI_FUTEX_UNLOCK_BITSET_LIST32 0x60a
#define UAPI_FUTEX_UNLOCK_BITSET_LIST32_PRIVATE 0x68a
extern const struct weir_constants weir_futex_bitsets;
extern const struct weir_constants weir_futex_operations;
extern const struct weir_constants weir_futex_comparisons;
extern const struct weir_constants weir_futex2_sizes;
extern const struct weir_constants weir_futex2_flags;
