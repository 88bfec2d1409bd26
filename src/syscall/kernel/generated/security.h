/* Generated from security.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_key_specials;
extern const struct weir_constants weir_key_commands;
#define UAPI_KEYCTL_GET_KEYRING_ID 0x0
#define UAPI_KEYCTL_JOIN_SESSION_KEYRING 0x1
#define UAPI_KEYCTL_UPDATE 0x2
#define UAPI_KEYCTL_REVOKE 0x3
#define UAPI_KEYCTL_CHOWN 0x4
#define UAPI_KEYCTL_SETPERM 0x5
#define UAPI_KEYCTL_DESCRIBE 0x6
#define UAPI_KEYCTL_CLEAR 0x7
#define UAPI_KEYCTL_LINK 0x8
#define UAPI_KEYCTL_UNLINK 0x9
#define UAPI_KEYCTL_SEARCH 0xa
#define UAPI_KEYCTL_READ 0xb
#define UAPI_KEYCTL_INSTANTIATE 0xc
#define UAPI_KEYCTL_NEGATE 0xd
#define UAPI_KEYCTL_SET_REQKEY_KEYRING 0xe
#define UAPI_KEYCTL_SET_TIMEOUT 0xf
#define UAPI_KEYCTL_ASSUME_AUTHORITY 0x10
#define UAPI_KEYCTL_GET_SECURITY 0x11
#define UAPI_KEYCTL_SESSION_TO_PARENT 0x12
#define UAPI_KEYCTL_REJECT 0x13
#define UAPI_KEYCTL_INSTANTIATE_IOV 0x14
#define UAPI_KEYCTL_INVALIDATE 0x15
#define UAPI_KEYCTL_GET_PERSISTENT 0x16
#define UAPI_KEYCTL_DH_COMPUTE 0x17
#define UAPI_KEYCTL_PKEY_QUERY 0x18
#define UAPI_KEYCTL_PKEY_ENCRYPT 0x19
#define UAPI_KEYCTL_PKEY_DECRYPT 0x1a
#define UAPI_KEYCTL_PKEY_SIGN 0x1b
#define UAPI_KEYCTL_PKEY_VERIFY 0x1c
#define UAPI_KEYCTL_RESTRICT_KEYRING 0x1d
#define UAPI_KEYCTL_MOVE 0x1e
#define UAPI_KEYCTL_CAPABILITIES 0x1f
#define UAPI_KEYCTL_WATCH_KEY 0x20
extern const struct weir_constants weir_key_defaults;
extern const struct weir_constants weir_key_permissions;
extern const struct weir_constants weir_key_operations;
extern const struct weir_constants weir_key_move_flags;
extern const struct weir_constants weir_key_first_capabilities;
extern const struct weir_constants weir_key_second_capabilities;
extern const struct weir_constants weir_landlock_create_flags;
extern const struct weir_constants weir_landlock_file_access;
extern const struct weir_constants weir_landlock_net_access;
extern const struct weir_constants weir_landlock_scopes;
extern const struct weir_constants weir_landlock_rule_types;
#define UAPI_LANDLOCK_RULE_PATH_BENEATH 0x1
#define UAPI_LANDLOCK_RULE_NET_PORT 0x2
extern const struct weir_constants weir_landlock_rule_flags;
