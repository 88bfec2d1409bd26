/* Generated from mount.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_mount_flags;
extern const struct weir_constants weir_mount_propagation;
extern const struct weir_constants weir_superblock_flags;
extern const struct weir_constants weir_mount_attributes;
extern const struct weir_constants weir_fsmount_attributes;
extern const struct weir_constants weir_mount_setattr_flags;
extern const struct weir_constants weir_open_tree_flags;
extern const struct weir_constants weir_move_mount_flags;
extern const struct weir_constants weir_fsopen_flags;
extern const struct weir_constants weir_fsmount_flags;
extern const struct weir_constants weir_fspick_flags;
extern const struct weir_constants weir_fsconfig_commands;
#define UAPI_FSCONFIG_SET_FLAG 0x0
#define UAPI_FSCONFIG_SET_STRING 0x1
#define UAPI_FSCONFIG_SET_BINARY 0x2
#define UAPI_FSCONFIG_SET_PATH 0x3
#define UAPI_FSCONFIG_SET_PATH_EMPTY 0x4
#define UAPI_FSCONFIG_SET_FD 0x5
#define UAPI_FSCONFIG_CMD_CREATE 0x6
#define UAPI_FSCONFIG_CMD_RECONFIGURE 0x7
#define UAPI_FSCONFIG_CMD_CREATE_EXCL 0x8
extern const struct weir_constants weir_statmount_masks;
#define UAPI_STATMOUNT_SB_BASIC 0x1
#define UAPI_STATMOUNT_MNT_BASIC 0x2
#define UAPI_STATMOUNT_PROPAGATE_FROM 0x4
#define UAPI_STATMOUNT_MNT_ROOT 0x8
#define UAPI_STATMOUNT_MNT_POINT 0x10
#define UAPI_STATMOUNT_FS_TYPE 0x20
#define UAPI_STATMOUNT_MNT_NS_ID 0x40
#define UAPI_STATMOUNT_MNT_OPTS 0x80
#define UAPI_STATMOUNT_FS_SUBTYPE 0x100
#define UAPI_STATMOUNT_SB_SOURCE 0x200
#define UAPI_STATMOUNT_OPT_ARRAY 0x400
#define UAPI_STATMOUNT_OPT_SEC_ARRAY 0x800
#define UAPI_STATMOUNT_SUPPORTED_MASK 0x1000
#define UAPI_STATMOUNT_MNT_UIDMAP 0x2000
#define UAPI_STATMOUNT_MNT_GIDMAP 0x4000
extern const struct weir_constants weir_statmount_flags;
extern const struct weir_constants weir_listmount_flags;
extern const struct weir_constants weir_special_mount_ids;
extern const struct weir_constants weir_umount_flags;
extern const struct weir_constants weir_swap_flags;
extern const struct weir_constants weir_quota_commands;
#define UAPI_Q_SYNC 0x800001
#define UAPI_Q_QUOTAON 0x800002
#define UAPI_Q_QUOTAOFF 0x800003
#define UAPI_Q_GETFMT 0x800004
#define UAPI_Q_GETINFO 0x800005
#define UAPI_Q_SETINFO 0x800006
#define UAPI_Q_GETQUOTA 0x800007
#define UAPI_Q_SETQUOTA 0x800008
#define UAPI_Q_GETNEXTQUOTA 0x800009
#define UAPI_Q_XQUOTAON 0x5801
#define UAPI_Q_XQUOTAOFF 0x5802
#define UAPI_Q_XGETQUOTA 0x5803
#define UAPI_Q_XSETQLIM 0x5804
#define UAPI_Q_XGETQSTAT 0x5805
#define UAPI_Q_XQUOTARM 0x5806
#define UAPI_Q_XQUOTASYNC 0x5807
#define UAPI_Q_XGETQSTATV 0x5808
#define UAPI_Q_XGETNEXTQUOTA 0x5809
#define UAPI_Q_V1_QUOTAON 0x100
#define UAPI_Q_V1_QUOTAOFF 0x200
#define UAPI_Q_V1_GETQUOTA 0x300
#define UAPI_Q_V1_SETQUOTA 0x400
#define UAPI_Q_V1_SETUSE 0x500
#define UAPI_Q_V1_SYNC 0x600
#define UAPI_Q_SETQLIM 0x700
#define UAPI_Q_V1_GETSTATS 0x800
#define UAPI_Q_V1_RSQUASH 0x1000
#define UAPI_Q_V2_GETINFO 0x900
#define UAPI_Q_V2_SETINFO 0xa00
#define UAPI_Q_V2_SETGRACE 0xb00
#define UAPI_Q_V2_SETFLAGS 0xc00
#define UAPI_Q_V2_GETQUOTA 0xd00
#define UAPI_Q_V2_SETQUOTA 0xe00
#define UAPI_Q_V2_SETUSE 0xf00
#define UAPI_Q_V2_GETSTATS 0x1100
extern const struct weir_constants weir_quota_types;
extern const struct weir_constants weir_quota_formats;
extern const struct weir_constants weir_quota_limit_fields;
extern const struct weir_constants weir_quota_info_fields;
extern const struct weir_constants weir_quota_info_flags;
extern const struct weir_constants weir_xfs_quota_states;
extern const struct weir_constants weir_xfs_quota_types;
