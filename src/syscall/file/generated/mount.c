/* Generated from mount.constants by scripts/generate_constants.py. */
#include "syscall/file/generated/mount.h"

const struct weir_constants weir_mount_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "MS_RDONLY" },
		{ 0x2, "MS_NOSUID" },
		{ 0x4, "MS_NODEV" },
		{ 0x8, "MS_NOEXEC" },
		{ 0x10, "MS_SYNCHRONOUS" },
		{ 0x20, "MS_REMOUNT" },
		{ 0x40, "MS_MANDLOCK" },
		{ 0x80, "MS_DIRSYNC" },
		{ 0x100, "MS_NOSYMFOLLOW" },
		{ 0x400, "MS_NOATIME" },
		{ 0x800, "MS_NODIRATIME" },
		{ 0x1000, "MS_BIND" },
		{ 0x2000, "MS_MOVE" },
		{ 0x4000, "MS_REC" },
		{ 0x8000, "MS_SILENT" },
		{ 0x10000, "MS_POSIXACL" },
		{ 0x20000, "MS_UNBINDABLE" },
		{ 0x40000, "MS_PRIVATE" },
		{ 0x80000, "MS_SLAVE" },
		{ 0x100000, "MS_SHARED" },
		{ 0x200000, "MS_RELATIME" },
		{ 0x400000, "MS_KERNMOUNT" },
		{ 0x800000, "MS_I_VERSION" },
		{ 0x1000000, "MS_STRICTATIME" },
		{ 0x2000000, "MS_LAZYTIME" },
		{ 0x4000000, "MS_SUBMOUNT" },
		{ 0x8000000, "MS_NOREMOTELOCK" },
		{ 0x10000000, "MS_NOSEC" },
		{ 0x20000000, "MS_BORN" },
		{ 0x40000000, "MS_ACTIVE" },
		{ 0x80000000, "MS_NOUSER" },
	},
	.count = 31,
	.unknown = "MS_???",
};

const struct weir_constants weir_mount_propagation = {
	WEIR_ENTRIES(16){
		{ 0x20000, "MS_UNBINDABLE" },
		{ 0x40000, "MS_PRIVATE" },
		{ 0x80000, "MS_SLAVE" },
		{ 0x100000, "MS_SHARED" },
	},
	.count = 4,
	.unknown = "MS_???",
};

const struct weir_constants weir_superblock_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "MS_RDONLY" },
		{ 0x10, "MS_SYNCHRONOUS" },
		{ 0x80, "MS_DIRSYNC" },
		{ 0x2000000, "MS_LAZYTIME" },
	},
	.count = 4,
	.unknown = "MS_???",
};

const struct weir_constants weir_mount_attributes = {
	WEIR_ENTRIES(24){
		{ 0x1, "MOUNT_ATTR_RDONLY" },
		{ 0x2, "MOUNT_ATTR_NOSUID" },
		{ 0x4, "MOUNT_ATTR_NODEV" },
		{ 0x8, "MOUNT_ATTR_NOEXEC" },
		{ 0x10, "MOUNT_ATTR_NOATIME" },
		{ 0x20, "MOUNT_ATTR_STRICTATIME" },
		{ 0x80, "MOUNT_ATTR_NODIRATIME" },
		{ 0x100000, "MOUNT_ATTR_IDMAP" },
		{ 0x200000, "MOUNT_ATTR_NOSYMFOLLOW" },
	},
	.count = 9,
	.unknown = "MOUNT_ATTR_???",
};

const struct weir_constants weir_fsmount_attributes = {
	WEIR_ENTRIES(24){
		{ 0x1, "MOUNT_ATTR_RDONLY" },
		{ 0x2, "MOUNT_ATTR_NOSUID" },
		{ 0x4, "MOUNT_ATTR_NODEV" },
		{ 0x8, "MOUNT_ATTR_NOEXEC" },
		{ 0x10, "MOUNT_ATTR_NOATIME" },
		{ 0x20, "MOUNT_ATTR_STRICTATIME" },
		{ 0x80, "MOUNT_ATTR_NODIRATIME" },
		{ 0x200000, "MOUNT_ATTR_NOSYMFOLLOW" },
	},
	.count = 8,
	.unknown = "MOUNT_ATTR_???",
};

const struct weir_constants weir_mount_setattr_flags = {
	WEIR_ENTRIES(24){
		{ 0x100, "AT_SYMLINK_NOFOLLOW" },
		{ 0x800, "AT_NO_AUTOMOUNT" },
		{ 0x1000, "AT_EMPTY_PATH" },
		{ 0x8000, "AT_RECURSIVE" },
	},
	.count = 4,
	.unknown = "AT_???",
};

const struct weir_constants weir_open_tree_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "OPEN_TREE_CLONE" },
		{ 0x2, "OPEN_TREE_NAMESPACE" },
		{ 0x80000, "OPEN_TREE_CLOEXEC" },
		{ 0x100, "AT_SYMLINK_NOFOLLOW" },
		{ 0x800, "AT_NO_AUTOMOUNT" },
		{ 0x1000, "AT_EMPTY_PATH" },
		{ 0x8000, "AT_RECURSIVE" },
	},
	.count = 7,
	.unknown = "OPEN_TREE_???",
};

const struct weir_constants weir_move_mount_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "MOVE_MOUNT_F_SYMLINKS" },
		{ 0x2, "MOVE_MOUNT_F_AUTOMOUNTS" },
		{ 0x4, "MOVE_MOUNT_F_EMPTY_PATH" },
		{ 0x10, "MOVE_MOUNT_T_SYMLINKS" },
		{ 0x20, "MOVE_MOUNT_T_AUTOMOUNTS" },
		{ 0x40, "MOVE_MOUNT_T_EMPTY_PATH" },
		{ 0x100, "MOVE_MOUNT_SET_GROUP" },
		{ 0x200, "MOVE_MOUNT_BENEATH" },
	},
	.count = 8,
	.unknown = "MOVE_MOUNT_???",
};

const struct weir_constants weir_fsopen_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "FSOPEN_CLOEXEC" },
	},
	.count = 1,
	.unknown = "FSOPEN_???",
};

const struct weir_constants weir_fsmount_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "FSMOUNT_CLOEXEC" },
		{ 0x2, "FSMOUNT_NAMESPACE" },
	},
	.count = 2,
	.unknown = "FSMOUNT_???",
};

const struct weir_constants weir_fspick_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "FSPICK_CLOEXEC" },
		{ 0x2, "FSPICK_SYMLINK_NOFOLLOW" },
		{ 0x4, "FSPICK_NO_AUTOMOUNT" },
		{ 0x8, "FSPICK_EMPTY_PATH" },
	},
	.count = 4,
	.unknown = "FSPICK_???",
};

const struct weir_constants weir_fsconfig_commands = {
	WEIR_ENTRIES(32){
		{ 0x0, "FSCONFIG_SET_FLAG" },
		{ 0x1, "FSCONFIG_SET_STRING" },
		{ 0x2, "FSCONFIG_SET_BINARY" },
		{ 0x3, "FSCONFIG_SET_PATH" },
		{ 0x4, "FSCONFIG_SET_PATH_EMPTY" },
		{ 0x5, "FSCONFIG_SET_FD" },
		{ 0x6, "FSCONFIG_CMD_CREATE" },
		{ 0x7, "FSCONFIG_CMD_RECONFIGURE" },
		{ 0x8, "FSCONFIG_CMD_CREATE_EXCL" },
	},
	.count = 9,
	.unknown = "FSCONFIG_???",
};

const struct weir_constants weir_statmount_masks = {
	WEIR_ENTRIES(32){
		{ 0x1, "STATMOUNT_SB_BASIC" },
		{ 0x2, "STATMOUNT_MNT_BASIC" },
		{ 0x4, "STATMOUNT_PROPAGATE_FROM" },
		{ 0x8, "STATMOUNT_MNT_ROOT" },
		{ 0x10, "STATMOUNT_MNT_POINT" },
		{ 0x20, "STATMOUNT_FS_TYPE" },
		{ 0x40, "STATMOUNT_MNT_NS_ID" },
		{ 0x80, "STATMOUNT_MNT_OPTS" },
		{ 0x100, "STATMOUNT_FS_SUBTYPE" },
		{ 0x200, "STATMOUNT_SB_SOURCE" },
		{ 0x400, "STATMOUNT_OPT_ARRAY" },
		{ 0x800, "STATMOUNT_OPT_SEC_ARRAY" },
		{ 0x1000, "STATMOUNT_SUPPORTED_MASK" },
		{ 0x2000, "STATMOUNT_MNT_UIDMAP" },
		{ 0x4000, "STATMOUNT_MNT_GIDMAP" },
	},
	.count = 15,
	.unknown = "STATMOUNT_???",
};

const struct weir_constants weir_statmount_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "STATMOUNT_BY_FD" },
	},
	.count = 1,
	.unknown = "STATMOUNT_???",
};

const struct weir_constants weir_listmount_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "LISTMOUNT_REVERSE" },
	},
	.count = 1,
	.unknown = "LISTMOUNT_???",
};

const struct weir_constants weir_special_mount_ids = {
	WEIR_ENTRIES(16){
		{ 0xffffffffffffffff, "LSMT_ROOT" },
	},
	.count = 1,
};

const struct weir_constants weir_umount_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "MNT_FORCE" },
		{ 0x2, "MNT_DETACH" },
		{ 0x4, "MNT_EXPIRE" },
		{ 0x8, "UMOUNT_NOFOLLOW" },
	},
	.count = 4,
	.unknown = "MNT_???",
};

const struct weir_constants weir_swap_flags = {
	WEIR_ENTRIES(24){
		{ 0x8000, "SWAP_FLAG_PREFER" },
		{ 0x10000, "SWAP_FLAG_DISCARD" },
		{ 0x20000, "SWAP_FLAG_DISCARD_ONCE" },
		{ 0x40000, "SWAP_FLAG_DISCARD_PAGES" },
	},
	.count = 4,
	.unknown = "SWAP_FLAG_???",
};

const struct weir_constants weir_quota_commands = {
	WEIR_ENTRIES(16){
		{ 0x5801, "Q_XQUOTAON" },
		{ 0x5802, "Q_XQUOTAOFF" },
		{ 0x5803, "Q_XGETQUOTA" },
		{ 0x5804, "Q_XSETQLIM" },
		{ 0x5805, "Q_XGETQSTAT" },
		{ 0x5806, "Q_XQUOTARM" },
		{ 0x5807, "Q_XQUOTASYNC" },
		{ 0x5808, "Q_XGETQSTATV" },
		{ 0x5809, "Q_XGETNEXTQUOTA" },
		{ 0x800001, "Q_SYNC" },
		{ 0x800002, "Q_QUOTAON" },
		{ 0x800003, "Q_QUOTAOFF" },
		{ 0x800004, "Q_GETFMT" },
		{ 0x800005, "Q_GETINFO" },
		{ 0x800006, "Q_SETINFO" },
		{ 0x800007, "Q_GETQUOTA" },
		{ 0x800008, "Q_SETQUOTA" },
		{ 0x800009, "Q_GETNEXTQUOTA" },
		{ 0x100, "Q_V1_QUOTAON" },
		{ 0x200, "Q_V1_QUOTAOFF" },
		{ 0x300, "Q_V1_GETQUOTA" },
		{ 0x400, "Q_V1_SETQUOTA" },
		{ 0x500, "Q_V1_SETUSE" },
		{ 0x600, "Q_V1_SYNC" },
		{ 0x700, "Q_SETQLIM" },
		{ 0x800, "Q_V1_GETSTATS" },
		{ 0x1000, "Q_V1_RSQUASH" },
		{ 0x900, "Q_V2_GETINFO" },
		{ 0xa00, "Q_V2_SETINFO" },
		{ 0xb00, "Q_V2_SETGRACE" },
		{ 0xc00, "Q_V2_SETFLAGS" },
		{ 0xd00, "Q_V2_GETQUOTA" },
		{ 0xe00, "Q_V2_SETQUOTA" },
		{ 0xf00, "Q_V2_SETUSE" },
		{ 0x1100, "Q_V2_GETSTATS" },
	},
	.count = 35,
	.unknown = "Q_???",
};

const struct weir_constants weir_quota_types = {
	WEIR_ENTRIES(16){
		{ 0x0, "USRQUOTA" },
		{ 0x1, "GRPQUOTA" },
		{ 0x2, "PRJQUOTA" },
	},
	.count = 3,
	.unknown = "???QUOTA",
};

const struct weir_constants weir_quota_formats = {
	WEIR_ENTRIES(16){
		{ 0x1, "QFMT_VFS_OLD" },
		{ 0x2, "QFMT_VFS_V0" },
		{ 0x3, "QFMT_OCFS2" },
		{ 0x4, "QFMT_VFS_V1" },
		{ 0x5, "QFMT_SHMEM" },
	},
	.count = 5,
	.unknown = "QFMT_VFS_???",
};

const struct weir_constants weir_quota_limit_fields = {
	WEIR_ENTRIES(16){
		{ 0x1, "QIF_BLIMITS" },
		{ 0x2, "QIF_SPACE" },
		{ 0x4, "QIF_ILIMITS" },
		{ 0x8, "QIF_INODES" },
		{ 0x10, "QIF_BTIME" },
		{ 0x20, "QIF_ITIME" },
	},
	.count = 6,
	.unknown = "QIF_???",
};

const struct weir_constants weir_quota_info_fields = {
	WEIR_ENTRIES(16){
		{ 0x1, "IIF_BGRACE" },
		{ 0x2, "IIF_IGRACE" },
		{ 0x4, "IIF_FLAGS" },
	},
	.count = 3,
	.unknown = "IIF_???",
};

const struct weir_constants weir_quota_info_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "DQF_ROOT_SQUASH" },
		{ 0x10000, "DQF_SYS_FILE" },
	},
	.count = 2,
	.unknown = "DQF_???",
};

const struct weir_constants weir_xfs_quota_states = {
	WEIR_ENTRIES(24){
		{ 0x1, "FS_QUOTA_UDQ_ACCT" },
		{ 0x2, "FS_QUOTA_UDQ_ENFD" },
		{ 0x4, "FS_QUOTA_GDQ_ACCT" },
		{ 0x8, "FS_QUOTA_GDQ_ENFD" },
		{ 0x10, "FS_QUOTA_PDQ_ACCT" },
		{ 0x20, "FS_QUOTA_PDQ_ENFD" },
	},
	.count = 6,
	.unknown = "FS_QUOTA_???",
};

const struct weir_constants weir_xfs_quota_types = {
	WEIR_ENTRIES(16){
		{ 0x1, "FS_USER_QUOTA" },
		{ 0x2, "FS_PROJ_QUOTA" },
		{ 0x4, "FS_GROUP_QUOTA" },
	},
	.count = 3,
	.unknown = "FS_???_QUOTA",
};
