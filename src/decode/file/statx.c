/* statx: its flags, and its struct, whose mask says which members hold something. */
#include <linux/fcntl.h>

#include "decode/file/printers.h"
#include "syscall/rows.h"

enum {
	MASK_OFFSET = 0,
	ALWAYS = 0,
};

struct member {
	const char *name;
	const struct weir_type *type;
	uint8_t offset;
	uint32_t mask;
	bool brief; /* shown without -v */
};

/* clang-format off */
#define ATTRIBUTES FLAGS_OF(statx_attributes, BYTES(8))
#define TIMESTAMP OPAQUE(16, 16, statx_timestamp)

static const struct member members[] = {
	{ "stx_mask", FLAGS(statx_masks), MASK_OFFSET, ALWAYS, true },
	{ "stx_blksize", UINT, 4, ALWAYS },
	{ "stx_attributes", ATTRIBUTES, 8, ALWAYS, true },
	{ "stx_nlink", UINT, 16, UAPI_STATX_NLINK },
	{ "stx_uid", UID, 20, UAPI_STATX_UID },
	{ "stx_gid", UID, 24, UAPI_STATX_GID },
	{ "stx_mode", FILE_MODE, 28, UAPI_STATX_TYPE | UAPI_STATX_MODE, true },
	{ "stx_ino", U64, 32, UAPI_STATX_INO },
	{ "stx_size", U64, 40, UAPI_STATX_SIZE, true },
	{ "stx_blocks", U64, 48, UAPI_STATX_BLOCKS },
	{ "stx_attributes_mask", ATTRIBUTES, 56, ALWAYS },
	{ "stx_atime", TIMESTAMP, 64, UAPI_STATX_ATIME },
	{ "stx_btime", TIMESTAMP, 80, UAPI_STATX_BTIME },
	{ "stx_ctime", TIMESTAMP, 96, UAPI_STATX_CTIME },
	{ "stx_mtime", TIMESTAMP, 112, UAPI_STATX_MTIME },
	{ "stx_rdev_major", UINT, 128, ALWAYS },
	{ "stx_rdev_minor", UINT, 132, ALWAYS },
	{ "stx_dev_major", UINT, 136, ALWAYS },
	{ "stx_dev_minor", UINT, 140, ALWAYS },
	{ "stx_mnt_id", HEX64, 144, UAPI_STATX_MNT_ID | UAPI_STATX_MNT_ID_UNIQUE },
	{ "stx_dio_mem_align", UINT, 152, UAPI_STATX_DIOALIGN },
	{ "stx_dio_offset_align", UINT, 156, UAPI_STATX_DIOALIGN },
	{ "stx_subvol", HEX64, 160, UAPI_STATX_SUBVOL },
	{ "stx_atomic_write_unit_min", UINT, 168, UAPI_STATX_WRITE_ATOMIC },
	{ "stx_atomic_write_unit_max", UINT, 172, UAPI_STATX_WRITE_ATOMIC },
	{ "stx_atomic_write_segments_max", UINT, 176, UAPI_STATX_WRITE_ATOMIC },
	{ "stx_dio_read_offset_align", UINT, 180, UAPI_STATX_DIO_READ_ALIGN },
	{ "stx_atomic_write_unit_max_opt", UINT, 184, UAPI_STATX_WRITE_ATOMIC },
};
/* clang-format on */

void weir_print_statx(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t mask = weir_value_at(value, MASK_OFFSET, sizeof(mask));

	weir_emit_open(decoder, value->name, &weir_group_struct);
	for (const struct member *each = members; each < members + WEIR_COUNT(members); each++) {
		if ((each->brief || !decoder->abbreviated) && (!each->mask || (mask & each->mask)))
			weir_decode_bytes(decoder, each->name, each->type,
					  (const char *)value->bytes + each->offset,
					  value->size - each->offset);
	}
	if (decoder->abbreviated)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

void weir_print_statx_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t rest = value->number & ~AT_STATX_SYNC_TYPE;

	weir_emit_open(decoder, value->name, &weir_group_or);
	weir_emit_flags(decoder, NULL, &weir_statx_sync_types, value->number & AT_STATX_SYNC_TYPE);
	if (rest)
		weir_emit_flags(decoder, NULL, &weir_statx_flags, rest);
	weir_emit_close(decoder);
}
