/* ioctl on files and file systems. The families are named for where their requests began. */
#include <linux/fiemap.h>
#include <linux/fs.h>

#include "syscall/ioctl/ioctl.h"

enum {
	BRIEF_DEDUPE_TARGETS = 2,
};

/* clang-format off */
static const struct weir_type extents = { WEIR_KIND_ARRAY, WORD, .element = STRUCT(
	{ "fe_logical", U64 }, { "fe_physical", U64 }, { "fe_length", U64 }, PADDING(16),
	{ "fe_flags", FLAGS(extent_flags) }, PADDING(12)),
};
static const struct weir_type dedupe_targets = { WEIR_KIND_ARRAY, WORD, .element = STRUCT(
	{ "dest_fd", FD }, { "dest_offset", U64, AT(8) }, PADDING(16)),
	.count = BRIEF_DEDUPE_TARGETS,
};
static const struct weir_type dedupe_results = { WEIR_KIND_ARRAY, WORD, .element = STRUCT(
	PADDING(16), { "bytes_deduped", U64 }, { "status", INT }, PADDING(4)),
	.count = BRIEF_DEDUPE_TARGETS,
};
/* clang-format on */

static void print_fiemap(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct fiemap map;

	memcpy(&map, value->bytes, sizeof(map));
	weir_emit_open(decoder, value->name, &weir_group_struct);
	if (!value->out) {
		weir_emit_unsigned(decoder, "fm_start", map.fm_start);
		weir_emit_unsigned(decoder, "fm_length", map.fm_length);
	}
	weir_emit_flags(decoder, "fm_flags", &weir_fiemap_flags, map.fm_flags);
	if (value->out)
		weir_emit_unsigned(decoder, "fm_mapped_extents", map.fm_mapped_extents);
	else
		weir_emit_unsigned(decoder, "fm_extent_count", map.fm_extent_count);
	if (value->out && decoder->abbreviated)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	else if (value->out)
		weir_decode_counted(decoder, "fm_extents", &extents, value->number + sizeof(map),
				    map.fm_mapped_extents);
	weir_emit_close(decoder);
}

static void print_dedupe_range(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct file_dedupe_range range;
	const struct weir_type *list = value->out ? &dedupe_results : &dedupe_targets;

	memcpy(&range, value->bytes, sizeof(range));
	weir_emit_open(decoder, value->name, &weir_group_struct);
	if (!value->out) {
		weir_emit_unsigned(decoder, "src_offset", range.src_offset);
		weir_emit_unsigned(decoder, "src_length", range.src_length);
		weir_emit_unsigned(decoder, "dest_count", range.dest_count);
	}
	weir_decode_counted(decoder, "info", list, value->number + sizeof(range), range.dest_count);
	decoder->unanswered |= !range.dest_count;
	weir_emit_close(decoder);
}

enum {
	LABEL_SIZE = 256
};

/* clang-format off */
/* A struct that ends in a list, which its printer reads. */
#define UPDATES_LIST(name, size, printer) \
	FIELDS({ name, POINTER(OPAQUE(size, size, printer), .flags = WEIR_TYPE_COLLECT), INOUT })

/* FS_IOC32_GETFLAGS is what i386 calls FS_IOC_GETFLAGS. All of them move an int. */
static const struct weir_case inode[] = {
	{ UAPI_FS_IOC_GETFLAGS, WRITES("flags", FLAGS(inode_flags)), ONLY_X86_64 },
	{ UAPI_FS_IOC_SETFLAGS, READS("flags", FLAGS(inode_flags)), ONLY_X86_64 },
	{ UAPI_FS_IOC32_GETFLAGS, WRITES("flags", FLAGS(inode_flags)) },
	{ UAPI_FS_IOC32_SETFLAGS, READS("flags", FLAGS(inode_flags)) },
	{ UAPI_FS_IOC_FIEMAP, UPDATES_LIST("fiemap", 32, print_fiemap) },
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
	{ UAPI_FIDEDUPERANGE, UPDATES_LIST("dedupe_range", 24, print_dedupe_range) },
	{ UAPI_FS_IOC_GETFSLABEL, WRITES("label", CHARS(LABEL_SIZE)) },
	{ UAPI_FS_IOC_SETFSLABEL, READS("label", CHARS(LABEL_SIZE)) },
};
const struct weir_field weir_extent_ioctls[] = { CHOICE(1, extent, .otherwise = weir_btrfs_ioctls), { 0 } };

static const struct weir_case superblock[] = {
	{ UAPI_FS_IOC_GETFSUUID,
	  WRITES("fsuuid", STRUCT({ "len", U8 },
				  { "uuid", COUNTED_CHARS(16, WEIR_TYPE_HEX), OUT, BY(0) })) },
	{ UAPI_FS_IOC_GETLBMD_CAP, WRITES("metadata", STRUCT({ "lbmd_flags", FLAGS(protection_abilities) },
		{ "lbmd_interval", U16 }, { "lbmd_size", U8 }, { "lbmd_opaque_size", U8 }, { "lbmd_opaque_offset", U8 },
		{ "lbmd_pi_size", U8 }, { "lbmd_pi_offset", U8 },
		{ "lbmd_guard_tag_type", ENUM_OF(protection_checksums, BYTES(1)) }, { "lbmd_app_tag_size", U8 },
		{ "lbmd_ref_tag_size", U8 }, { "lbmd_storage_tag_size", U8 })) },
	{ UAPI_FS_IOC_GETFSSYSFSPATH,
	  WRITES("sysfs_path", STRUCT({ "len", U8 }, { "name", CHARS(128) })) },
};
const struct weir_field weir_superblock_ioctls[] = REQUESTS(superblock);
/* clang-format on */
