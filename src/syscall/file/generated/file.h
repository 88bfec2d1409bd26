/* Generated from file.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_seek_whences;
extern const struct weir_constants weir_read_write_flags;
extern const struct weir_constants weir_sync_range_flags;
extern const struct weir_constants weir_fallocate_modes;
extern const struct weir_constants weir_file_advice;
extern const struct weir_constants weir_close_range_flags;
extern const struct weir_constants weir_rename_flags;
extern const struct weir_constants weir_extended_file_flags;
extern const struct weir_constants weir_splice_flags;
extern const struct weir_constants weir_access_modes;
extern const struct weir_constants weir_entry_types;
extern const struct weir_constants weir_eventfd_flags;
extern const struct weir_constants weir_resolve_flags;
extern const struct weir_constants weir_access_flags;
extern const struct weir_constants weir_lookup_flags;
extern const struct weir_constants weir_handle_flags;
extern const struct weir_constants weir_statx_sync_types;
extern const struct weir_constants weir_statx_flags;
extern const struct weir_constants weir_fcntl_commands;
#define UAPI_F_DUPFD 0x0
#define UAPI_F_GETFD 0x1
#define UAPI_F_SETFD 0x2
#define UAPI_F_GETFL 0x3
#define UAPI_F_SETFL 0x4
#define UAPI_F_GETLK 0x5
#define UAPI_F_SETLK 0x6
#define UAPI_F_SETLKW 0x7
#define UAPI_F_SETOWN 0x8
#define UAPI_F_GETOWN 0x9
#define UAPI_F_SETSIG 0xa
#define UAPI_F_GETSIG 0xb
#define UAPI_F_GETLK64 0xc
#define UAPI_F_SETLK64 0xd
#define UAPI_F_SETLKW64 0xe
#define UAPI_F_SETOWN_EX 0xf
#define UAPI_F_GETOWN_EX 0x10
#define UAPI_F_GETOWNER_UIDS 0x11
#define UAPI_F_OFD_GETLK 0x24
#define UAPI_F_OFD_SETLK 0x25
#define UAPI_F_OFD_SETLKW 0x26
#define UAPI_F_SETLEASE 0x400
#define UAPI_F_GETLEASE 0x401
#define UAPI_F_NOTIFY 0x402
#define UAPI_F_DUPFD_QUERY 0x403
#define UAPI_F_CREATED_QUERY 0x404
#define UAPI_F_CANCELLK 0x405
#define UAPI_F_DUPFD_CLOEXEC 0x406
#define UAPI_F_SETPIPE_SZ 0x407
#define UAPI_F_GETPIPE_SZ 0x408
#define UAPI_F_ADD_SEALS 0x409
#define UAPI_F_GET_SEALS 0x40a
#define UAPI_F_GET_RW_HINT 0x40b
#define UAPI_F_SET_RW_HINT 0x40c
#define UAPI_F_GET_FILE_RW_HINT 0x40d
#define UAPI_F_SET_FILE_RW_HINT 0x40e
#define UAPI_F_GETDELEG 0x40f
#define UAPI_F_SETDELEG 0x410
extern const struct weir_constants weir_fd_flags;
extern const struct weir_constants weir_lock_types;
extern const struct weir_constants weir_owner_types;
#define UAPI_F_OWNER_TID 0x0
#define UAPI_F_OWNER_PID 0x1
#define UAPI_F_OWNER_PGRP 0x2
extern const struct weir_constants weir_dnotify_flags;
extern const struct weir_constants weir_seals;
extern const struct weir_constants weir_write_hints;
extern const struct weir_constants weir_flock_operations;
extern const struct weir_constants weir_statx_masks;
#define UAPI_STATX_ALL 0xfff
#define UAPI_STATX_BASIC_STATS 0x7ff
#define UAPI_STATX_TYPE 0x1
#define UAPI_STATX_MODE 0x2
#define UAPI_STATX_NLINK 0x4
#define UAPI_STATX_UID 0x8
#define UAPI_STATX_GID 0x10
#define UAPI_STATX_ATIME 0x20
#define UAPI_STATX_MTIME 0x40
#define UAPI_STATX_CTIME 0x80
#define UAPI_STATX_INO 0x100
#define UAPI_STATX_SIZE 0x200
#define UAPI_STATX_BLOCKS 0x400
#define UAPI_STATX_BTIME 0x800
#define UAPI_STATX_MNT_ID 0x1000
#define UAPI_STATX_DIOALIGN 0x2000
#define UAPI_STATX_MNT_ID_UNIQUE 0x4000
#define UAPI_STATX_SUBVOL 0x8000
#define UAPI_STATX_WRITE_ATOMIC 0x10000
#define UAPI_STATX_DIO_READ_ALIGN 0x20000
extern const struct weir_constants weir_statx_attributes;
extern const struct weir_constants weir_file_system_types;
extern const struct weir_constants weir_statfs_flags;
#define UAPI_ST_VALID 0x20
#define UAPI_ST_RDONLY 0x1
#define UAPI_ST_NOSUID 0x2
#define UAPI_ST_NODEV 0x4
#define UAPI_ST_NOEXEC 0x8
#define UAPI_ST_SYNCHRONOUS 0x10
#define UAPI_ST_MANDLOCK 0x40
#define UAPI_ST_NOATIME 0x400
#define UAPI_ST_NODIRATIME 0x800
#define UAPI_ST_RELATIME 0x1000
#define UAPI_ST_NOSYMFOLLOW 0x2000
extern const struct weir_constants weir_xattr_flags;
extern const struct weir_constants weir_inotify_init_flags;
extern const struct weir_constants weir_inotify_events;
extern const struct weir_constants weir_fanotify_classes;
extern const struct weir_constants weir_fanotify_init_flags;
extern const struct weir_constants weir_fanotify_mark_flags;
extern const struct weir_constants weir_fanotify_events;
extern const struct weir_constants weir_aio_commands;
extern const struct weir_constants weir_aio_flags;
