/* The status of files and of file systems. */
#include "syscall/file/rows.h"

/* clang-format off */
#define STAT { "statbuf", POINTER(OPAQUE(144, 64, stat)), OUT }
/* On x86-64, this is struct stat. */
#define STAT64 { "statbuf", POINTER(OPAQUE(144, 96, stat64)), OUT }
#define OLD_STAT { "statbuf", POINTER(OPAQUE(32, 32, old_stat)), OUT }

#define STATFS_MEMBERS(count_type) \
	{ "f_type", ENUM_OF(file_system_types, WORD) }, { "f_bsize", ULONG }, \
	{ "f_blocks", count_type }, { "f_bfree", count_type }, { "f_bavail", count_type }, \
	{ "f_files", count_type }, { "f_ffree", count_type }, \
	{ "f_fsid", STRUCT({ "val", ELEMENTS(HEX32, 2) }) }, { "f_namelen", ULONG }, \
	{ "f_frsize", ULONG }, \
	{ "f_flags", FLAGS_OF(statfs_flags, WORD), IF_BITS(10, UAPI_ST_VALID) }, \
	{ NULL, ELEMENTS(ULONG, 4) }

static const struct weir_type statfs = { MEMBERS(STATFS_MEMBERS(ULONG)) };
static const struct weir_type statfs64 = { MEMBERS(STATFS_MEMBERS(U64)) };

#define ATTRIBUTES FLAGS_OF(statx_attributes, BYTES(8))
#define TIMESTAMP OPAQUE(16, 16, statx_timestamp)

static const struct weir_type statx = { MEMBERS(
	{ "stx_mask", FLAGS(statx_masks) },
	{ "stx_blksize", UINT, VERBOSE },
	{ "stx_attributes", ATTRIBUTES },
	{ "stx_nlink", UINT, IF_BITS(0, UAPI_STATX_NLINK), VERBOSE },
	{ "stx_uid", UID, IF_BITS(0, UAPI_STATX_UID), VERBOSE },
	{ "stx_gid", UID, IF_BITS(0, UAPI_STATX_GID), VERBOSE },
	{ "stx_mode", FILE_MODE, IF_BITS(0, UAPI_STATX_TYPE | UAPI_STATX_MODE) },
	{ "stx_ino", U64, IF_BITS(0, UAPI_STATX_INO), VERBOSE },
	{ "stx_size", U64, IF_BITS(0, UAPI_STATX_SIZE) },
	{ "stx_blocks", U64, IF_BITS(0, UAPI_STATX_BLOCKS), VERBOSE },
	{ "stx_attributes_mask", ATTRIBUTES, VERBOSE },
	{ "stx_atime", TIMESTAMP, IF_BITS(0, UAPI_STATX_ATIME), VERBOSE },
	{ "stx_btime", TIMESTAMP, IF_BITS(0, UAPI_STATX_BTIME), VERBOSE },
	{ "stx_ctime", TIMESTAMP, IF_BITS(0, UAPI_STATX_CTIME), VERBOSE },
	{ "stx_mtime", TIMESTAMP, IF_BITS(0, UAPI_STATX_MTIME), VERBOSE },
	{ "stx_rdev_major", UINT, VERBOSE },
	{ "stx_rdev_minor", UINT, VERBOSE },
	{ "stx_dev_major", UINT, VERBOSE },
	{ "stx_dev_minor", UINT, VERBOSE },
	{ "stx_mnt_id", HEX64, IF_BITS(0, UAPI_STATX_MNT_ID | UAPI_STATX_MNT_ID_UNIQUE), VERBOSE },
	{ "stx_dio_mem_align", UINT, IF_BITS(0, UAPI_STATX_DIOALIGN), VERBOSE },
	{ "stx_dio_offset_align", UINT, IF_BITS(0, UAPI_STATX_DIOALIGN), VERBOSE },
	{ "stx_subvol", HEX64, IF_BITS(0, UAPI_STATX_SUBVOL), VERBOSE },
	{ "stx_atomic_write_unit_min", UINT, IF_BITS(0, UAPI_STATX_WRITE_ATOMIC), VERBOSE },
	{ "stx_atomic_write_unit_max", UINT, IF_BITS(0, UAPI_STATX_WRITE_ATOMIC), VERBOSE },
	{ "stx_atomic_write_segments_max", UINT, IF_BITS(0, UAPI_STATX_WRITE_ATOMIC), VERBOSE },
	{ "stx_dio_read_offset_align", UINT, IF_BITS(0, UAPI_STATX_DIO_READ_ALIGN), VERBOSE },
	{ "stx_atomic_write_unit_max_opt", UINT, IF_BITS(0, UAPI_STATX_WRITE_ATOMIC), VERBOSE }),
	BYTES(256),
};

static const struct weir_field fstatat_arguments[] = {
	{ "dirfd", DIRFD }, { "path", PATH }, STAT64, { "flags", FLAGS(at_flags) }, { 0 },
};

const struct weir_row weir_stat_rows[] = {
	{ SYS(newfstatat), CLASS_AT | CLASS_FSTAT, fstatat_arguments },
	{ SYS(fstatat64), CLASS_AT | CLASS_FSTAT, fstatat_arguments },
	{ SYS(stat), CLASS_FILE | CLASS_STAT, FIELDS({ "path", PATH }, STAT) },
	{ SYS(lstat), CLASS_FILE | CLASS_LSTAT, FIELDS({ "path", PATH }, STAT) },
	{ SYS(fstat), CLASS_DESC | CLASS_FSTAT, FIELDS({ "fd", FD }, STAT) },
	{ SYS(stat64), CLASS_FILE | CLASS_STAT, FIELDS({ "path", PATH }, STAT64) },
	{ SYS(lstat64), CLASS_FILE | CLASS_LSTAT, FIELDS({ "path", PATH }, STAT64) },
	{ SYS(fstat64), CLASS_DESC | CLASS_FSTAT, FIELDS({ "fd", FD }, STAT64) },
	{ SYS(oldstat), CLASS_FILE | CLASS_STAT, FIELDS({ "path", PATH }, OLD_STAT) },
	{ SYS(oldlstat), CLASS_FILE | CLASS_LSTAT, FIELDS({ "path", PATH }, OLD_STAT) },
	{ SYS(oldfstat), CLASS_DESC | CLASS_FSTAT, FIELDS({ "fd", FD }, OLD_STAT) },
	{ SYS(statx), CLASS_AT | CLASS_FSTAT,
	  FIELDS(PATH_AT, { "flags", FLAGS_OF(statx_flags, BYTES(4), PRINTER(statx_flags)) },
		 { "mask", FLAGS(statx_masks) },
		 { "statxbuf", POINTER(&statx), OUT }) },

	{ SYS(statfs), CLASS_FILE | CLASS_STATFS,
	  FIELDS({ "path", PATH }, { "buf", POINTER(&statfs), OUT }) },
	{ SYS(fstatfs), CLASS_DESC | CLASS_FSTATFS,
	  FIELDS({ "fd", FD }, { "buf", POINTER(&statfs), OUT }) },
	{ SYS(statfs64), CLASS_FILE | CLASS_STATFS,
	  FIELDS({ "path", PATH }, { "size", ULONG }, { "buf", POINTER(&statfs64), OUT }) },
	{ SYS(fstatfs64), CLASS_DESC | CLASS_FSTATFS,
	  FIELDS({ "fd", FD }, { "size", ULONG }, { "buf", POINTER(&statfs64), OUT }) },
	{ SYS(ustat), WEIR_CLASS_ANY_STATFS,
	  FIELDS({ "dev", DEVICE },
		 { "ubuf", POINTER(STRUCT({ "f_tfree", UINT }, { "f_tinode", ULONG }, PADDING(12))),
		   OUT }) },
	{ 0 },
};
/* clang-format on */
