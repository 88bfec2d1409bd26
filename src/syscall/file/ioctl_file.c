/* ioctl on files and file systems. The families are named for where their requests began. */
#include "syscall/file/ioctl.h"

enum {
	LABEL_SIZE = 256
};

/* clang-format off */
/* A struct that ends in a list, which its printer reads. */
#define UPDATES_LIST(name, size) \
	FIELDS({ #name, POINTER(OPAQUE(size, size, name), .flags = WEIR_TYPE_COLLECT), INOUT })

/* FS_IOC32_GETFLAGS is what i386 calls FS_IOC_GETFLAGS. All of them move an int. */
static const struct weir_case inode[] = {
	{ UAPI_FS_IOC_GETFLAGS, WRITES("flags", FLAGS(inode_flags)), ONLY_X86_64 },
	{ UAPI_FS_IOC_SETFLAGS, READS("flags", FLAGS(inode_flags)), ONLY_X86_64 },
	{ UAPI_FS_IOC32_GETFLAGS, WRITES("flags", FLAGS(inode_flags)) },
	{ UAPI_FS_IOC32_SETFLAGS, READS("flags", FLAGS(inode_flags)) },
	{ UAPI_FS_IOC_FIEMAP, UPDATES_LIST(fiemap, 32) },
};
const struct weir_field weir_inode_ioctls[] = REQUESTS(inode);

#define FSXATTR(extents_name) STRUCT({ "fsx_xflags", FLAGS(extended_file_flags) }, \
	{ "fsx_extsize", UINT }, { extents_name, UINT }, { "fsx_projid", HEX32 }, \
	{ "fsx_cowextsize", UINT }, PADDING(8))

static const struct weir_case xfs[] = {
	{ UAPI_FS_IOC_FSGETXATTR, WRITES("fsxattr", FSXATTR("fsx_nextents")) },
	{ UAPI_FS_IOC_FSSETXATTR, READS("fsxattr", FSXATTR(NULL)) },
	{ UAPI_FITRIM, READS("trim", STRUCT({ "start", HEX64 }, { "len", U64 }, { "minlen", U64 })) },
	{ UAPI_FIFREEZE },
	{ UAPI_FITHAW },
	{ UAPI_FS_IOC_SHUTDOWN, READS("mode", ENUM(fs_shutdown_modes)) },
};
const struct weir_field weir_xfs_ioctls[] = REQUESTS(xfs);

static const struct weir_case extent[] = {
	{ UAPI_FICLONE, TAKES("src_fd", INT) },
	{ UAPI_FICLONERANGE,
	  READS("clone_range", STRUCT({ "src_fd", FD }, { "src_offset", U64, AT(8) },
				      { "src_length", U64 }, { "dest_offset", U64 })) },
	{ UAPI_FIDEDUPERANGE, UPDATES_LIST(dedupe_range, 24) },
	{ UAPI_FS_IOC_GETFSLABEL, WRITES("label", CHARS(LABEL_SIZE)) },
	{ UAPI_FS_IOC_SETFSLABEL, READS("label", CHARS(LABEL_SIZE)) },
};
const struct weir_field weir_extent_ioctls[] = REQUESTS(extent);

static const struct weir_case superblock[] = {
	{ UAPI_FS_IOC_GETFSUUID,
	  WRITES("fsuuid", STRUCT({ "len", U8 },
				  { "uuid", COUNTED_CHARS(16, WEIR_TYPE_HEX), OUT, BY(0) })) },
	{ UAPI_FS_IOC_GETFSSYSFSPATH,
	  WRITES("sysfs_path", STRUCT({ "len", U8 }, { "name", CHARS(128) })) },
};
const struct weir_field weir_superblock_ioctls[] = REQUESTS(superblock);
/* clang-format on */
