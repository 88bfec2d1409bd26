/* Generated from btrfs.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_btrfs_objects;
extern const struct weir_constants weir_btrfs_item_types;
extern const struct weir_constants weir_btrfs_statistics;
extern const struct weir_constants weir_btrfs_statistics_flags;
extern const struct weir_constants weir_btrfs_features;
extern const struct weir_constants weir_btrfs_read_only_features;
extern const struct weir_constants weir_btrfs_needed_features;
extern const struct weir_constants weir_btrfs_space_flags;
extern const struct weir_constants weir_btrfs_profiles;
extern const struct weir_constants weir_btrfs_filter_flags;
extern const struct weir_constants weir_btrfs_balance_flags;
extern const struct weir_constants weir_btrfs_balance_states;
extern const struct weir_constants weir_btrfs_balance_commands;
extern const struct weir_constants weir_btrfs_subvolume_flags;
#define UAPI_BTRFS_SUBVOL_CREATE_ASYNC 0x1
#define UAPI_BTRFS_SUBVOL_RDONLY 0x2
#define UAPI_BTRFS_SUBVOL_QGROUP_INHERIT 0x4
extern const struct weir_constants weir_btrfs_logical_flags;
extern const struct weir_constants weir_btrfs_checksums;
extern const struct weir_constants weir_btrfs_inherit_flags;
extern const struct weir_constants weir_btrfs_info_flags;
#define UAPI_BTRFS_FS_INFO_FLAG_CSUM_INFO 0x1
#define UAPI_BTRFS_FS_INFO_FLAG_GENERATION 0x2
#define UAPI_BTRFS_FS_INFO_FLAG_METADATA_UUID 0x4
extern const struct weir_constants weir_btrfs_send_flags;
extern const struct weir_constants weir_btrfs_defrag_flags;
extern const struct weir_constants weir_btrfs_compressions;
extern const struct weir_constants weir_btrfs_scrub_flags;
extern const struct weir_constants weir_btrfs_replace_commands;
#define UAPI_BTRFS_IOCTL_DEV_REPLACE_CMD_START 0x0
#define UAPI_BTRFS_IOCTL_DEV_REPLACE_CMD_STATUS 0x1
#define UAPI_BTRFS_IOCTL_DEV_REPLACE_CMD_CANCEL 0x2
extern const struct weir_constants weir_btrfs_replace_results;
extern const struct weir_constants weir_btrfs_quota_commands;
extern const struct weir_constants weir_btrfs_limit_flags;
extern const struct weir_constants weir_btrfs_replace_modes;
extern const struct weir_constants weir_btrfs_replace_states;
