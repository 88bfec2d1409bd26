/* The status of files and of file systems. */
#include <sys/stat.h>

#include <linux/fcntl.h>

#include "base/clock.h"
#include "syscall/file/generated/file.h"
#include "syscall/file/printers.h"
#include "syscall/file/rows.h"

static void print_statx_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t rest = value->number & ~AT_STATX_SYNC_TYPE;

	weir_emit_open(decoder, value->name, &weir_group_or);
	weir_emit_flags(decoder, NULL, &weir_statx_sync_types, value->number & AT_STATX_SYNC_TYPE);
	if (rest)
		weir_emit_flags(decoder, NULL, &weir_statx_flags, rest);
	weir_emit_close(decoder);
}

struct member {
	uint8_t offset;
	uint8_t size;
};

struct stat_layout {
	struct member dev, ino, mode, nlink, uid, gid, rdev, size, blksize, blocks;
	struct member times; /* the first of three pairs of seconds and nanoseconds */
	bool whole_seconds;
};

/* clang-format off */
static const struct stat_layout x86_64_layout = {
	{ 0, 8 }, { 8, 8 }, { 24, 4 }, { 16, 8 }, { 28, 4 }, { 32, 4 }, { 40, 8 }, { 48, 8 },
	{ 56, 8 }, { 64, 8 }, { 72, 8 },
};
static const struct stat_layout i386_layout = {
	{ 0, 4 }, { 4, 4 }, { 8, 2 }, { 10, 2 }, { 12, 2 }, { 14, 2 }, { 16, 4 }, { 20, 4 },
	{ 24, 4 }, { 28, 4 }, { 32, 4 },
};
static const struct stat_layout stat64_layout = {
	{ 0, 8 }, { 88, 8 }, { 16, 4 }, { 20, 4 }, { 24, 4 }, { 28, 4 }, { 32, 8 }, { 44, 8 },
	{ 52, 4 }, { 56, 8 }, { 64, 4 },
};
static const struct stat_layout old_layout = {
	{ 0, 2 }, { 2, 2 }, { 4, 2 }, { 6, 2 }, { 8, 2 }, { 10, 2 }, { 12, 2 }, { 16, 4 },
	.times = { 20, 4 }, .whole_seconds = true,
};
/* clang-format on */

static uint64_t get(const struct weir_value *value, struct member member)
{
	return weir_value_at(value, member.offset, member.size);
}

static void show_times(struct weir_decoder *decoder, const struct weir_value *value,
		       const struct stat_layout *layout)
{
	static const char *const names[][2] = {
		{ "st_atime", "st_atime_nsec" },
		{ "st_mtime", "st_mtime_nsec" },
		{ "st_ctime", "st_ctime_nsec" },
	};
	struct weir_reader reader = weir_value_reader(value);
	struct member first = layout->times;

	weir_reader_take(&reader, first.offset);
	for (size_t i = 0; i < WEIR_COUNT(names); i++) {
		int64_t seconds =
			weir_sign_extend(weir_reader_uint(&reader, first.size), first.size);
		uint64_t nanoseconds =
			layout->whole_seconds ? 0 : weir_reader_uint(&reader, first.size);

		weir_emit_signed(decoder, names[i][0], seconds);
		weir_emit_date(decoder, seconds, nanoseconds, WEIR_NANOSECOND_DIGITS);
		if (!layout->whole_seconds)
			weir_emit_unsigned(decoder, names[i][1], nanoseconds);
	}
}

static void show_stat(struct weir_decoder *decoder, const struct weir_value *value,
		      const struct stat_layout *layout)
{
	uint32_t mode = get(value, layout->mode);

	weir_emit_open(decoder, value->name, &weir_group_struct);
	if (!decoder->abbreviated) {
		weir_emit_device(decoder, "st_dev", get(value, layout->dev));
		weir_emit_unsigned(decoder, "st_ino", get(value, layout->ino));
	}
	weir_emit_file_mode(decoder, "st_mode", mode);
	if (!decoder->abbreviated) {
		weir_emit_unsigned(decoder, "st_nlink", get(value, layout->nlink));
		weir_emit_unsigned(decoder, "st_uid", get(value, layout->uid));
		weir_emit_unsigned(decoder, "st_gid", get(value, layout->gid));
		weir_emit_unsigned(decoder, "st_blksize", get(value, layout->blksize));
		weir_emit_unsigned(decoder, "st_blocks", get(value, layout->blocks));
	}
	if (S_ISCHR(mode) || S_ISBLK(mode))
		weir_emit_device(decoder, "st_rdev", get(value, layout->rdev));
	else
		weir_emit_unsigned(decoder, "st_size", get(value, layout->size));
	if (decoder->abbreviated)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	else
		show_times(decoder, value, layout);
	weir_emit_close(decoder);
}

static void print_stat(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_stat(decoder, value, decoder->abi == WEIR_ABI_I386 ? &i386_layout : &x86_64_layout);
}

static void print_stat64(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_stat(decoder, value, decoder->abi == WEIR_ABI_I386 ? &stat64_layout : &x86_64_layout);
}

static void print_old_stat(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_stat(decoder, value, &old_layout);
}

/* The kernel takes the size with and without padding at the end, and no other. */
static void print_statfs64(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t size = weir_type_size(value->type->element, decoder->abi);

	weir_decode_if(decoder, value,
		       decoder->args[1] == size || decoder->args[1] == WEIR_PADDED(size));
}

/* clang-format off */
#define STAT { "statbuf", POINTER(OPAQUE(144, 64, print_stat)), OUT }
/* On x86-64, this is struct stat. */
#define STAT64 { "statbuf", POINTER(OPAQUE(144, 96, print_stat64)), OUT }
#define OLD_STAT { "statbuf", POINTER(OPAQUE(32, 32, print_old_stat)), OUT }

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
#define TIMESTAMP OPAQUE(16, 16, weir_print_statx_timestamp)

static const struct weir_type statx_buffer = { MEMBERS(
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
	  FIELDS(PATH_AT, { "flags", FLAGS_OF(statx_flags, BYTES(4), PRINTER(print_statx_flags)) },
		 { "mask", FLAGS(statx_masks) },
		 { "statxbuf", POINTER(&statx_buffer), OUT }) },

	{ SYS(statfs), CLASS_FILE | CLASS_STATFS,
	  FIELDS({ "path", PATH }, { "buf", POINTER(&statfs), OUT }) },
	{ SYS(fstatfs), CLASS_DESC | CLASS_FSTATFS,
	  FIELDS({ "fd", FD }, { "buf", POINTER(&statfs), OUT }) },
	{ SYS(statfs64), CLASS_FILE | CLASS_STATFS,
	  FIELDS({ "path", PATH }, { "size", ULONG }, { "buf", POINTER(&statfs64, PRINTER(print_statfs64)), OUT }) },
	{ SYS(fstatfs64), CLASS_DESC | CLASS_FSTATFS,
	  FIELDS({ "fd", FD }, { "size", ULONG }, { "buf", POINTER(&statfs64, PRINTER(print_statfs64)), OUT }) },
	{ SYS(ustat), WEIR_CLASS_ANY_STATFS,
	  FIELDS({ "dev", DEVICE },
		 { "ubuf", POINTER(STRUCT({ "f_tfree", UINT }, { "f_tinode", ULONG }, PADDING(12))),
		   OUT }) },
	{ 0 },
};
/* clang-format on */
