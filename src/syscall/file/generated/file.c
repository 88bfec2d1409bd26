/* Generated from file.constants by scripts/generate_constants.py. */
#include "syscall/file/generated/file.h"

const struct weir_constants weir_seek_whences = {
	WEIR_ENTRIES(16){
		{ 0x0, "SEEK_SET" },
		{ 0x1, "SEEK_CUR" },
		{ 0x2, "SEEK_END" },
		{ 0x3, "SEEK_DATA" },
		{ 0x4, "SEEK_HOLE" },
	},
	.count = 5,
	.unknown = "SEEK_???",
};

const struct weir_constants weir_read_write_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "RWF_HIPRI" },
		{ 0x2, "RWF_DSYNC" },
		{ 0x4, "RWF_SYNC" },
		{ 0x8, "RWF_NOWAIT" },
		{ 0x10, "RWF_APPEND" },
		{ 0x20, "RWF_NOAPPEND" },
		{ 0x40, "RWF_ATOMIC" },
		{ 0x80, "RWF_DONTCACHE" },
		{ 0x100, "RWF_NOSIGNAL" },
	},
	.count = 9,
	.unknown = "RWF_???",
};

const struct weir_constants weir_sync_range_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "SYNC_FILE_RANGE_WAIT_BEFORE" },
		{ 0x2, "SYNC_FILE_RANGE_WRITE" },
		{ 0x4, "SYNC_FILE_RANGE_WAIT_AFTER" },
	},
	.count = 3,
	.unknown = "SYNC_FILE_RANGE_???",
};

const struct weir_constants weir_fallocate_modes = {
	WEIR_ENTRIES(32){
		{ 0x1, "FALLOC_FL_KEEP_SIZE" },
		{ 0x2, "FALLOC_FL_PUNCH_HOLE" },
		{ 0x4, "FALLOC_FL_NO_HIDE_STALE" },
		{ 0x8, "FALLOC_FL_COLLAPSE_RANGE" },
		{ 0x10, "FALLOC_FL_ZERO_RANGE" },
		{ 0x20, "FALLOC_FL_INSERT_RANGE" },
		{ 0x40, "FALLOC_FL_UNSHARE_RANGE" },
		{ 0x80, "FALLOC_FL_WRITE_ZEROES" },
	},
	.count = 8,
	.unknown = "FALLOC_FL_???",
};

const struct weir_constants weir_file_advice = {
	WEIR_ENTRIES(24){
		{ 0x0, "POSIX_FADV_NORMAL" },
		{ 0x1, "POSIX_FADV_RANDOM" },
		{ 0x2, "POSIX_FADV_SEQUENTIAL" },
		{ 0x3, "POSIX_FADV_WILLNEED" },
		{ 0x4, "POSIX_FADV_DONTNEED" },
		{ 0x5, "POSIX_FADV_NOREUSE" },
	},
	.count = 6,
	.unknown = "POSIX_FADV_???",
};

const struct weir_constants weir_close_range_flags = {
	WEIR_ENTRIES(24){
		{ 0x2, "CLOSE_RANGE_UNSHARE" },
		{ 0x4, "CLOSE_RANGE_CLOEXEC" },
	},
	.count = 2,
	.unknown = "CLOSE_RANGE_???",
};

const struct weir_constants weir_rename_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "RENAME_NOREPLACE" },
		{ 0x2, "RENAME_EXCHANGE" },
		{ 0x4, "RENAME_WHITEOUT" },
	},
	.count = 3,
	.unknown = "RENAME_??",
};

const struct weir_constants weir_extended_file_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "FS_XFLAG_REALTIME" },	   { 0x2, "FS_XFLAG_PREALLOC" },
		{ 0x8, "FS_XFLAG_IMMUTABLE" },	   { 0x10, "FS_XFLAG_APPEND" },
		{ 0x20, "FS_XFLAG_SYNC" },	   { 0x40, "FS_XFLAG_NOATIME" },
		{ 0x80, "FS_XFLAG_NODUMP" },	   { 0x100, "FS_XFLAG_RTINHERIT" },
		{ 0x200, "FS_XFLAG_PROJINHERIT" }, { 0x400, "FS_XFLAG_NOSYMLINKS" },
		{ 0x800, "FS_XFLAG_EXTSIZE" },	   { 0x1000, "FS_XFLAG_EXTSZINHERIT" },
		{ 0x2000, "FS_XFLAG_NODEFRAG" },   { 0x4000, "FS_XFLAG_FILESTREAM" },
		{ 0x8000, "FS_XFLAG_DAX" },	   { 0x10000, "FS_XFLAG_COWEXTSIZE" },
		{ 0x20000, "FS_XFLAG_VERITY" },	   { 0x80000000, "FS_XFLAG_HASATTR" },
		{ 0x40000, "FS_XFLAG_CASEFOLD" },  { 0x80000, "FS_XFLAG_CASENONPRESERVING" },
	},
	.count = 20,
	.unknown = "FS_XFLAG_???",
};

const struct weir_constants weir_splice_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "SPLICE_F_MOVE" },
		{ 0x2, "SPLICE_F_NONBLOCK" },
		{ 0x4, "SPLICE_F_MORE" },
		{ 0x8, "SPLICE_F_GIFT" },
	},
	.count = 4,
	.unknown = "SPLICE_F_???",
};

const struct weir_constants weir_access_modes = {
	WEIR_ENTRIES(8){
		{ 0x0, "F_OK" },
		{ 0x4, "R_OK" },
		{ 0x2, "W_OK" },
		{ 0x1, "X_OK" },
	},
	.count = 4,
	.unknown = "?_OK",
};

const struct weir_constants weir_entry_types = {
	WEIR_ENTRIES(16){
		{ 0x0, "DT_UNKNOWN" },
		{ 0x1, "DT_FIFO" },
		{ 0x2, "DT_CHR" },
		{ 0x4, "DT_DIR" },
		{ 0x6, "DT_BLK" },
		{ 0x8, "DT_REG" },
		{ 0xa, "DT_LNK" },
		{ 0xc, "DT_SOCK" },
		{ 0xe, "DT_WHT" },
	},
	.count = 9,
	.unknown = "DT_???",
};

const struct weir_constants weir_eventfd_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "EFD_SEMAPHORE" },
		{ 0x80000, "EFD_CLOEXEC" },
		{ 0x800, "EFD_NONBLOCK" },
	},
	.count = 3,
	.unknown = "EFD_???",
};

const struct weir_constants weir_resolve_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "RESOLVE_NO_XDEV" },
		{ 0x2, "RESOLVE_NO_MAGICLINKS" },
		{ 0x4, "RESOLVE_NO_SYMLINKS" },
		{ 0x8, "RESOLVE_BENEATH" },
		{ 0x10, "RESOLVE_IN_ROOT" },
		{ 0x20, "RESOLVE_CACHED" },
	},
	.count = 6,
	.unknown = "RESOLVE_???",
};

const struct weir_constants weir_access_flags = {
	WEIR_ENTRIES(24){
		{ 0x100, "AT_SYMLINK_NOFOLLOW" },
		{ 0x200, "AT_EACCESS" },
		{ 0x1000, "AT_EMPTY_PATH" },
	},
	.count = 3,
	.unknown = "AT_???",
};

const struct weir_constants weir_lookup_flags = {
	WEIR_ENTRIES(24){
		{ 0x100, "AT_SYMLINK_NOFOLLOW" },
		{ 0x1000, "AT_EMPTY_PATH" },
	},
	.count = 2,
	.unknown = "AT_???",
};

const struct weir_constants weir_handle_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "AT_HANDLE_MNT_ID_UNIQUE" },
		{ 0x2, "AT_HANDLE_CONNECTABLE" },
		{ 0x200, "AT_HANDLE_FID" },
		{ 0x400, "AT_SYMLINK_FOLLOW" },
		{ 0x1000, "AT_EMPTY_PATH" },
	},
	.count = 5,
	.unknown = "AT_???",
};

const struct weir_constants weir_statx_sync_types = {
	WEIR_ENTRIES(24){
		{ 0x0, "AT_STATX_SYNC_AS_STAT" },
		{ 0x2000, "AT_STATX_FORCE_SYNC" },
		{ 0x4000, "AT_STATX_DONT_SYNC" },
	},
	.count = 3,
};

const struct weir_constants weir_statx_flags = {
	WEIR_ENTRIES(24){
		{ 0x100, "AT_SYMLINK_NOFOLLOW" },
		{ 0x200, "AT_REMOVEDIR" },
		{ 0x400, "AT_SYMLINK_FOLLOW" },
		{ 0x800, "AT_NO_AUTOMOUNT" },
		{ 0x1000, "AT_EMPTY_PATH" },
		{ 0x8000, "AT_RECURSIVE" },
	},
	.count = 6,
};

const struct weir_constants weir_fcntl_commands = {
	WEIR_ENTRIES(24){
		{ 0x0, "F_DUPFD" },
		{ 0x1, "F_GETFD" },
		{ 0x2, "F_SETFD" },
		{ 0x3, "F_GETFL" },
		{ 0x4, "F_SETFL" },
		{ 0x5, "F_GETLK" },
		{ 0x6, "F_SETLK" },
		{ 0x7, "F_SETLKW" },
		{ 0x8, "F_SETOWN" },
		{ 0x9, "F_GETOWN" },
		{ 0xa, "F_SETSIG" },
		{ 0xb, "F_GETSIG" },
		{ 0xc, "F_GETLK64" },
		{ 0xd, "F_SETLK64" },
		{ 0xe, "F_SETLKW64" },
		{ 0xf, "F_SETOWN_EX" },
		{ 0x10, "F_GETOWN_EX" },
		{ 0x11, "F_GETOWNER_UIDS" },
		{ 0x24, "F_OFD_GETLK" },
		{ 0x25, "F_OFD_SETLK" },
		{ 0x26, "F_OFD_SETLKW" },
		{ 0x400, "F_SETLEASE" },
		{ 0x401, "F_GETLEASE" },
		{ 0x402, "F_NOTIFY" },
		{ 0x403, "F_DUPFD_QUERY" },
		{ 0x404, "F_CREATED_QUERY" },
		{ 0x405, "F_CANCELLK" },
		{ 0x406, "F_DUPFD_CLOEXEC" },
		{ 0x407, "F_SETPIPE_SZ" },
		{ 0x408, "F_GETPIPE_SZ" },
		{ 0x409, "F_ADD_SEALS" },
		{ 0x40a, "F_GET_SEALS" },
		{ 0x40b, "F_GET_RW_HINT" },
		{ 0x40c, "F_SET_RW_HINT" },
		{ 0x40d, "F_GET_FILE_RW_HINT" },
		{ 0x40e, "F_SET_FILE_RW_HINT" },
		{ 0x40f, "F_GETDELEG" },
		{ 0x410, "F_SETDELEG" },
	},
	.count = 38,
	.unknown = "F_???",
};

const struct weir_constants weir_fd_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "FD_CLOEXEC" },
	},
	.count = 1,
	.unknown = "FD_???",
};

const struct weir_constants weir_lock_types = {
	WEIR_ENTRIES(8){
		{ 0x0, "F_RDLCK" },
		{ 0x1, "F_WRLCK" },
		{ 0x2, "F_UNLCK" },
		{ 0x4, "F_EXLCK" },
		{ 0x8, "F_SHLCK" },
	},
	.count = 5,
	.unknown = "F_???",
};

const struct weir_constants weir_owner_types = {
	WEIR_ENTRIES(16){
		{ 0x0, "F_OWNER_TID" },
		{ 0x1, "F_OWNER_PID" },
		{ 0x2, "F_OWNER_PGRP" },
	},
	.count = 3,
	.unknown = "F_OWNER_???",
};

const struct weir_constants weir_dnotify_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "DN_ACCESS" },
		{ 0x2, "DN_MODIFY" },
		{ 0x4, "DN_CREATE" },
		{ 0x8, "DN_DELETE" },
		{ 0x10, "DN_RENAME" },
		{ 0x20, "DN_ATTRIB" },
		{ 0x80000000, "DN_MULTISHOT" },
	},
	.count = 7,
	.unknown = "DN_???",
};

const struct weir_constants weir_seals = {
	WEIR_ENTRIES(24){
		{ 0x1, "F_SEAL_SEAL" },
		{ 0x2, "F_SEAL_SHRINK" },
		{ 0x4, "F_SEAL_GROW" },
		{ 0x8, "F_SEAL_WRITE" },
		{ 0x10, "F_SEAL_FUTURE_WRITE" },
		{ 0x20, "F_SEAL_EXEC" },
	},
	.count = 6,
	.unknown = "F_SEAL_???",
};

const struct weir_constants weir_write_hints = {
	WEIR_ENTRIES(24){
		{ 0x0, "RWH_WRITE_LIFE_NOT_SET" },
		{ 0x1, "RWH_WRITE_LIFE_NONE" },
		{ 0x2, "RWH_WRITE_LIFE_SHORT" },
		{ 0x3, "RWH_WRITE_LIFE_MEDIUM" },
		{ 0x4, "RWH_WRITE_LIFE_LONG" },
		{ 0x5, "RWH_WRITE_LIFE_EXTREME" },
	},
	.count = 6,
	.unknown = "RWH_WRITE_LIFE_???",
};

const struct weir_constants weir_flock_operations = {
	WEIR_ENTRIES(16){
		{ 0x1, "LOCK_SH" },
		{ 0x2, "LOCK_EX" },
		{ 0x4, "LOCK_NB" },
		{ 0x8, "LOCK_UN" },
		{ 0x20, "LOCK_MAND" },
		{ 0xc0, "LOCK_RW" },
		{ 0x40, "LOCK_READ" },
		{ 0x80, "LOCK_WRITE" },
	},
	.count = 8,
	.unknown = "LOCK_???",
};

const struct weir_constants weir_statx_masks = {
	WEIR_ENTRIES(24){
		{ 0xfff, "STATX_ALL" },
		{ 0x7ff, "STATX_BASIC_STATS" },
		{ 0x1, "STATX_TYPE" },
		{ 0x2, "STATX_MODE" },
		{ 0x4, "STATX_NLINK" },
		{ 0x8, "STATX_UID" },
		{ 0x10, "STATX_GID" },
		{ 0x20, "STATX_ATIME" },
		{ 0x40, "STATX_MTIME" },
		{ 0x80, "STATX_CTIME" },
		{ 0x100, "STATX_INO" },
		{ 0x200, "STATX_SIZE" },
		{ 0x400, "STATX_BLOCKS" },
		{ 0x800, "STATX_BTIME" },
		{ 0x1000, "STATX_MNT_ID" },
		{ 0x2000, "STATX_DIOALIGN" },
		{ 0x4000, "STATX_MNT_ID_UNIQUE" },
		{ 0x8000, "STATX_SUBVOL" },
		{ 0x10000, "STATX_WRITE_ATOMIC" },
		{ 0x20000, "STATX_DIO_READ_ALIGN" },
	},
	.count = 20,
	.unknown = "STATX_???",
};

const struct weir_constants weir_statx_attributes = {
	WEIR_ENTRIES(24){
		{ 0x4, "STATX_ATTR_COMPRESSED" },
		{ 0x10, "STATX_ATTR_IMMUTABLE" },
		{ 0x20, "STATX_ATTR_APPEND" },
		{ 0x40, "STATX_ATTR_NODUMP" },
		{ 0x800, "STATX_ATTR_ENCRYPTED" },
		{ 0x1000, "STATX_ATTR_AUTOMOUNT" },
		{ 0x2000, "STATX_ATTR_MOUNT_ROOT" },
		{ 0x100000, "STATX_ATTR_VERITY" },
		{ 0x200000, "STATX_ATTR_DAX" },
		{ 0x400000, "STATX_ATTR_WRITE_ATOMIC" },
	},
	.count = 10,
	.unknown = "STATX_ATTR_???",
};

const struct weir_constants weir_file_system_types = {
	WEIR_ENTRIES(24){
		{ 0x2f, "QNX4_SUPER_MAGIC" },
		{ 0x187, "AUTOFS_SUPER_MAGIC" },
		{ 0x137f, "MINIX_SUPER_MAGIC" },
		{ 0x138f, "MINIX_SUPER_MAGIC2" },
		{ 0x1cd1, "DEVPTS_SUPER_MAGIC" },
		{ 0x2468, "MINIX2_SUPER_MAGIC" },
		{ 0x2478, "MINIX2_SUPER_MAGIC2" },
		{ 0x3434, "NILFS_SUPER_MAGIC" },
		{ 0x4d44, "MSDOS_SUPER_MAGIC" },
		{ 0x4d5a, "MINIX3_SUPER_MAGIC" },
		{ 0x517b, "SMB_SUPER_MAGIC" },
		{ 0x564c, "NCP_SUPER_MAGIC" },
		{ 0x6969, "NFS_SUPER_MAGIC" },
		{ 0x72b6, "JFFS2_SUPER_MAGIC" },
		{ 0x9660, "ISOFS_SUPER_MAGIC" },
		{ 0x9fa0, "PROC_SUPER_MAGIC" },
		{ 0x9fa1, "OPENPROM_SUPER_MAGIC" },
		{ 0x9fa2, "USBDEVICE_SUPER_MAGIC" },
		{ 0xadf5, "ADFS_SUPER_MAGIC" },
		{ 0xadff, "AFFS_SUPER_MAGIC" },
		{ 0xef53, "EXT2_SUPER_MAGIC" },
		{ 0xf15f, "ECRYPTFS_SUPER_MAGIC" },
		{ 0x27e0eb, "CGROUP_SUPER_MAGIC" },
		{ 0x414a53, "EFS_SUPER_MAGIC" },
		{ 0xc0ffee, "HOSTFS_SUPER_MAGIC" },
		{ 0xc36400, "CEPH_SUPER_MAGIC" },
		{ 0x1021994, "TMPFS_MAGIC" },
		{ 0x1021997, "V9FS_MAGIC" },
		{ 0x7655821, "RDTGROUP_SUPER_MAGIC" },
		{ 0x9041934, "ANON_INODE_FS_MAGIC" },
		{ 0xbad1dea, "FUTEXFS_SUPER_MAGIC" },
		{ 0x11307854, "MTD_INODE_FS_MAGIC" },
		{ 0x15013346, "UDF_SUPER_MAGIC" },
		{ 0x2011bab0, "EXFAT_SUPER_MAGIC" },
		{ 0x28cd3d45, "CRAMFS_MAGIC" },
		{ 0x42494e4d, "BINFMTFS_MAGIC" },
		{ 0x43415d53, "SMACK_MAGIC" },
		{ 0x444d4142, "DMA_BUF_MAGIC" },
		{ 0x454d444d, "DEVMEM_MAGIC" },
		{ 0x50494446, "PID_FS_MAGIC" },
		{ 0x50495045, "PIPEFS_MAGIC" },
		{ 0x52654973, "REISERFS_SUPER_MAGIC" },
		{ 0x5345434d, "SECRETMEM_MAGIC" },
		{ 0x5346414f, "AFS_SUPER_MAGIC" },
		{ 0x534f434b, "SOCKFS_MAGIC" },
		{ 0x58465342, "XFS_SUPER_MAGIC" },
		{ 0x5a3c69f0, "AAFS_MAGIC" },
		{ 0x5a4f4653, "ZONEFS_MAGIC" },
		{ 0x6165676c, "PSTOREFS_MAGIC" },
		{ 0x62646576, "BDEVFS_MAGIC" },
		{ 0x62656572, "SYSFS_MAGIC" },
		{ 0x63677270, "CGROUP2_SUPER_MAGIC" },
		{ 0x64626720, "DEBUGFS_MAGIC" },
		{ 0x64646178, "DAXFS_MAGIC" },
		{ 0x65735546, "FUSE_SUPER_MAGIC" },
		{ 0x68191122, "QNX6_SUPER_MAGIC" },
		{ 0x6b414653, "AFS_FS_MAGIC" },
		{ 0x6c6f6f70, "BINDERFS_SUPER_MAGIC" },
		{ 0x6e736673, "NSFS_MAGIC" },
		{ 0x73636673, "SECURITYFS_MAGIC" },
		{ 0x73717368, "SQUASHFS_MAGIC" },
		{ 0x73727279, "BTRFS_TEST_MAGIC" },
		{ 0x73757245, "CODA_SUPER_MAGIC" },
		{ 0x7461636f, "OCFS2_SUPER_MAGIC" },
		{ 0x74726163, "TRACEFS_MAGIC" },
		{ 0x794c7630, "OVERLAYFS_SUPER_MAGIC" },
		{ 0x858458f6, "RAMFS_MAGIC" },
		{ 0x9123683e, "BTRFS_SUPER_MAGIC" },
		{ 0x958458f6, "HUGETLBFS_MAGIC" },
		{ 0xabba1974, "XENFS_SUPER_MAGIC" },
		{ 0xca451a4e, "BCACHEFS_SUPER_MAGIC" },
		{ 0xcafe4a11, "BPF_FS_MAGIC" },
		{ 0xde5e81e4, "EFIVARFS_MAGIC" },
		{ 0xe0f5e1e2, "EROFS_SUPER_MAGIC_V1" },
		{ 0xf2f52010, "F2FS_SUPER_MAGIC" },
		{ 0xf97cff8c, "SELINUX_MAGIC" },
		{ 0xf995e849, "HPFS_SUPER_MAGIC" },
		{ 0xfe534d42, "SMB2_SUPER_MAGIC" },
		{ 0xff534d42, "CIFS_SUPER_MAGIC" },
		{ 0x42465331, "BEFS_SUPER_MAGIC" },
		{ 0x1badface, "BFS_MAGIC" },
		{ 0x12ff7b7, "COH_SUPER_MAGIC" },
		{ 0x62656570, "CONFIGFS_MAGIC" },
		{ 0x65735543, "FUSE_CTL_SUPER_MAGIC" },
		{ 0x1161970, "GFS2_MAGIC" },
		{ 0x47504653, "GPFS_SUPER_MAGIC" },
		{ 0x4244, "HFS_SUPER_MAGIC" },
		{ 0x482b, "HFSPLUS_SUPER_MAGIC" },
		{ 0x3153464a, "JFS_SUPER_MAGIC" },
		{ 0x19800202, "MQUEUE_MAGIC" },
		{ 0x5346544e, "NTFS_SB_MAGIC" },
		{ 0x7275, "ROMFS_MAGIC" },
		{ 0x24051905, "UBIFS_SUPER_MAGIC" },
		{ 0x11954, "UFS_MAGIC" },
		{ 0xa501fcf5, "VXFS_SUPER_MAGIC" },
		{ 0x2fc12fc1, "ZFS_SUPER_MAGIC" },
		{ 0x61756673, "AUFS_SUPER_MAGIC" },
		{ 0x13661366, "BALLOON_KVM_MAGIC" },
		{ 0x453dcd28, "CRAMFS_MAGIC_WEND" },
		{ 0x1373, "DEVFS_SUPER_MAGIC" },
		{ 0x5df5, "EXOFS_SUPER_MAGIC" },
		{ 0x137d, "EXT_SUPER_MAGIC" },
		{ 0xef51, "EXT2_OLD_SUPER_MAGIC" },
		{ 0xc7571590, "PPC_CMM_MAGIC" },
		{ 0x12ff7b6, "SYSV2_SUPER_MAGIC" },
		{ 0x12ff7b5, "SYSV4_SUPER_MAGIC" },
		{ 0x54190100, "UFS_CIGAM" },
		{ 0x565a4653, "VZFS_SUPER_MAGIC" },
		{ 0x12ff7b4, "XENIX_SUPER_MAGIC" },
		{ 0x12fd16d, "XIAFS_SUPER_MAGIC" },
		{ 0x33, "Z3FOLD_MAGIC" },
		{ 0x58295829, "ZSMALLOC_MAGIC" },
		{ 0xc97e8168, "LOGFS_MAGIC" },
	},
	.count = 113,
};

const struct weir_constants weir_statfs_flags = {
	WEIR_ENTRIES(16){
		{ 0x20, "ST_VALID" },
		{ 0x1, "ST_RDONLY" },
		{ 0x2, "ST_NOSUID" },
		{ 0x4, "ST_NODEV" },
		{ 0x8, "ST_NOEXEC" },
		{ 0x10, "ST_SYNCHRONOUS" },
		{ 0x40, "ST_MANDLOCK" },
		{ 0x400, "ST_NOATIME" },
		{ 0x800, "ST_NODIRATIME" },
		{ 0x1000, "ST_RELATIME" },
		{ 0x2000, "ST_NOSYMFOLLOW" },
	},
	.count = 11,
	.unknown = "ST_???",
};

const struct weir_constants weir_xattr_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "XATTR_CREATE" },
		{ 0x2, "XATTR_REPLACE" },
	},
	.count = 2,
	.unknown = "XATTR_???",
};

const struct weir_constants weir_inotify_init_flags = {
	WEIR_ENTRIES(16){
		{ 0x800, "IN_NONBLOCK" },
		{ 0x80000, "IN_CLOEXEC" },
	},
	.count = 2,
	.unknown = "IN_???",
};

const struct weir_constants weir_inotify_events = {
	WEIR_ENTRIES(24){
		{ 0x1, "IN_ACCESS" },
		{ 0x2, "IN_MODIFY" },
		{ 0x4, "IN_ATTRIB" },
		{ 0x8, "IN_CLOSE_WRITE" },
		{ 0x10, "IN_CLOSE_NOWRITE" },
		{ 0x20, "IN_OPEN" },
		{ 0x40, "IN_MOVED_FROM" },
		{ 0x80, "IN_MOVED_TO" },
		{ 0x100, "IN_CREATE" },
		{ 0x200, "IN_DELETE" },
		{ 0x400, "IN_DELETE_SELF" },
		{ 0x800, "IN_MOVE_SELF" },
		{ 0x2000, "IN_UNMOUNT" },
		{ 0x4000, "IN_Q_OVERFLOW" },
		{ 0x8000, "IN_IGNORED" },
		{ 0x1000000, "IN_ONLYDIR" },
		{ 0x2000000, "IN_DONT_FOLLOW" },
		{ 0x4000000, "IN_EXCL_UNLINK" },
		{ 0x10000000, "IN_MASK_CREATE" },
		{ 0x20000000, "IN_MASK_ADD" },
		{ 0x40000000, "IN_ISDIR" },
		{ 0x80000000, "IN_ONESHOT" },
	},
	.count = 22,
	.unknown = "IN_???",
};

const struct weir_constants weir_fanotify_classes = {
	WEIR_ENTRIES(24){
		{ 0x0, "FAN_CLASS_NOTIF" },
		{ 0x4, "FAN_CLASS_CONTENT" },
		{ 0x8, "FAN_CLASS_PRE_CONTENT" },
	},
	.count = 3,
	.unknown = "FAN_CLASS_???",
};

const struct weir_constants weir_fanotify_init_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "FAN_CLOEXEC" },
		{ 0x2, "FAN_NONBLOCK" },
		{ 0x10, "FAN_UNLIMITED_QUEUE" },
		{ 0x20, "FAN_UNLIMITED_MARKS" },
		{ 0x40, "FAN_ENABLE_AUDIT" },
		{ 0x80, "FAN_REPORT_PIDFD" },
		{ 0x100, "FAN_REPORT_TID" },
		{ 0x200, "FAN_REPORT_FID" },
		{ 0x400, "FAN_REPORT_DIR_FID" },
		{ 0x800, "FAN_REPORT_NAME" },
		{ 0x1000, "FAN_REPORT_TARGET_FID" },
		{ 0x2000, "FAN_REPORT_FD_ERROR" },
		{ 0x4000, "FAN_REPORT_MNT" },
	},
	.count = 13,
	.unknown = "FAN_???",
};

const struct weir_constants weir_fanotify_mark_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "FAN_MARK_ADD" },
		{ 0x2, "FAN_MARK_REMOVE" },
		{ 0x4, "FAN_MARK_DONT_FOLLOW" },
		{ 0x8, "FAN_MARK_ONLYDIR" },
		{ 0x110, "FAN_MARK_MNTNS" },
		{ 0x10, "FAN_MARK_MOUNT" },
		{ 0x20, "FAN_MARK_IGNORED_MASK" },
		{ 0x40, "FAN_MARK_IGNORED_SURV_MODIFY" },
		{ 0x80, "FAN_MARK_FLUSH" },
		{ 0x100, "FAN_MARK_FILESYSTEM" },
		{ 0x200, "FAN_MARK_EVICTABLE" },
		{ 0x400, "FAN_MARK_IGNORE" },
	},
	.count = 12,
	.unknown = "FAN_MARK_???",
};

const struct weir_constants weir_fanotify_events = {
	WEIR_ENTRIES(24){
		{ 0x1, "FAN_ACCESS" },		 { 0x2, "FAN_MODIFY" },
		{ 0x4, "FAN_ATTRIB" },		 { 0x8, "FAN_CLOSE_WRITE" },
		{ 0x10, "FAN_CLOSE_NOWRITE" },	 { 0x20, "FAN_OPEN" },
		{ 0x40, "FAN_MOVED_FROM" },	 { 0x80, "FAN_MOVED_TO" },
		{ 0x100, "FAN_CREATE" },	 { 0x200, "FAN_DELETE" },
		{ 0x400, "FAN_DELETE_SELF" },	 { 0x800, "FAN_MOVE_SELF" },
		{ 0x1000, "FAN_OPEN_EXEC" },	 { 0x4000, "FAN_Q_OVERFLOW" },
		{ 0x8000, "FAN_FS_ERROR" },	 { 0x10000, "FAN_OPEN_PERM" },
		{ 0x20000, "FAN_ACCESS_PERM" },	 { 0x40000, "FAN_OPEN_EXEC_PERM" },
		{ 0x80000, "FAN_DIR_MODIFY" },	 { 0x100000, "FAN_PRE_ACCESS" },
		{ 0x1000000, "FAN_MNT_ATTACH" }, { 0x2000000, "FAN_MNT_DETACH" },
		{ 0x40000000, "FAN_ONDIR" },	 { 0x8000000, "FAN_EVENT_ON_CHILD" },
		{ 0x10000000, "FAN_RENAME" },
	},
	.count = 25,
	.unknown = "FAN_???",
};

const struct weir_constants weir_aio_commands = {
	WEIR_ENTRIES(24){
		{ 0x0, "IOCB_CMD_PREAD" },
		{ 0x1, "IOCB_CMD_PWRITE" },
		{ 0x2, "IOCB_CMD_FSYNC" },
		{ 0x3, "IOCB_CMD_FDSYNC" },
		{ 0x5, "IOCB_CMD_POLL" },
		{ 0x6, "IOCB_CMD_NOOP" },
		{ 0x7, "IOCB_CMD_PREADV" },
		{ 0x8, "IOCB_CMD_PWRITEV" },
		{ 0x4, "IOCB_CMD_PREADX" },
	},
	.count = 9,
	.unknown = "IOCB_CMD_???",
	.decimal = true,
};

const struct weir_constants weir_aio_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "IOCB_FLAG_RESFD" },
		{ 0x2, "IOCB_FLAG_IOPRIO" },
	},
	.count = 2,
	.unknown = "IOCB_FLAG_???",
};
