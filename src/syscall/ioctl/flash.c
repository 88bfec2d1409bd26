/* ioctl on flash memory: MTD devices, and UBI on top of them. */
#include "syscall/ioctl/generated/flash.h"
#include "syscall/ioctl/driver.h"

/* A name whose length is given, without its NUL. */
static void print_volume_name(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value name = *value;

	name.size = WEIR_MIN(WEIR_MAX((int64_t)value->count, 0) + 1, (int64_t)value->size);
	weir_decode_plain(decoder, &name);
}

/* clang-format off */
#define RANGE(type) READS("range", STRUCT({ "start", type }, { "length", type }))
#define OUT_OF_BAND READS("oob", STRUCT({ "start", HEX32 }, { "length", HEX32 }, { "ptr", ADDRESS }))
#define OUT_OF_BAND64 READS("oob", STRUCT({ "start", HEX64 }, { "length", HEX32, AT(12) }, { "usr_ptr", ADDRESS64 }))
#define OTP STRUCT({ "start", HEX32 }, { "length", HEX32 }, { "locked", UINT })

static const struct weir_case mtd[] = {
	{ UAPI_MEMERASE, RANGE(HEX32) }, { UAPI_MEMLOCK, RANGE(HEX32) }, { UAPI_MEMUNLOCK, RANGE(HEX32) },
	{ UAPI_MEMISLOCKED, RANGE(HEX32) }, { UAPI_MEMERASE64, RANGE(HEX64) },
	EACH_ABI(MEMREADOOB, OUT_OF_BAND), EACH_ABI(MEMWRITEOOB, OUT_OF_BAND),
	{ UAPI_MEMREADOOB64, OUT_OF_BAND64 }, { UAPI_MEMWRITEOOB64, OUT_OF_BAND64 },
	{ UAPI_MEMWRITE, READS("write", OF(48, { "start", HEX64 }, { "len", HEX64 }, { "ooblen", HEX64 },
		{ "usr_data", ADDRESS64 }, { "usr_oob", ADDRESS64 }, { "mode", ENUM8(mtd_modes) })) },
	{ UAPI_MEMGETBADBLOCK, READS("value", U64) }, { UAPI_MEMSETBADBLOCK, READS("value", U64) },
	{ UAPI_MEMGETINFO, WRITES("mtd_info", STRUCT({ "type", ENUM8(mtd_types) }, { "flags", FLAGS(mtd_flags) },
		{ "size", HEX32 }, { "erasesize", HEX32 }, { "writesize", HEX32 }, { "oobsize", HEX32 },
		{ "padding", HEX64 })) },
	{ UAPI_MEMGETREGIONCOUNT, WRITES("value", INT) },
	{ UAPI_MEMGETREGIONINFO, EXCHANGES("region", OF(16, { "regionindex", HEX32, AT(12) }),
		OF(16, { "offset", HEX32 }, { "erasesize", HEX32 }, { "numblocks", HEX32 })) },
	{ UAPI_MEMGETOOBSEL, WRITES("oob_info", STRUCT({ "useecc", ENUM(mtd_corrections) }, { "eccbytes", HEX32 },
		{ "oobfree", SOME(ELEMENTS(HEX32, 2), 8) }, { "eccpos", SOME(HEX32, 32) })) },
	{ UAPI_ECCGETLAYOUT, WRITES("layout", STRUCT({ "eccbytes", HEX32 }, { "eccpos", SOME(HEX32, 64) },
		{ "oobavail", HEX32 }, { "oobfree", SOME(STRUCT({ "offset", HEX32 }, { "length", HEX32 }), 8) })) },
	{ UAPI_ECCGETSTATS, WRITES("stats", STRUCT({ "corrected", HEX32 }, { "failed", HEX32 }, { "badblocks", HEX32 },
		{ "bbtblocks", HEX32 })) },
	{ UAPI_MTDFILEMODE, TAKES("mode", ENUM_OF(mtd_file_modes, WORD)) },
	{ UAPI_OTPSELECT, READS("mode", ENUM(mtd_otp_modes)) },
	{ UAPI_OTPGETREGIONCOUNT, WRITES("value", UINT) },
	{ UAPI_OTPGETREGIONINFO, WRITES("otp", OTP) },
	{ UAPI_OTPLOCK, READS("otp", OTP) },
};
const struct weir_field weir_mtd_ioctls[] = DRIVER(mtd);

#define PACKED(bytes, ...) TYPE(MEMBERS(__VA_ARGS__), BYTES(bytes), .flags = WEIR_TYPE_PACKED)
#define VOLUME_NAME TYPE(WEIR_KIND_CHARS, WEIR_TYPE_TERMINATED, .count = 128, PRINTER(print_volume_name))
#define NUMBERED(request) { UAPI_UBI_IOC##request, READS("value", INT) }

static const struct weir_case ubi[] = {
	{ UAPI_UBI_IOCMKVOL, ANSWERS("volume", PACKED(152, { "vol_id", INT }, { "alignment", INT }, { "bytes", S64 },
		{ "vol_type", ENUM8(ubi_volume_types) }, { "flags", FLAGS_OF(ubi_volume_flags, BYTES(1)) },
		{ "name_len", S16 }, { "name", VOLUME_NAME, BY(5), AT(24) }), ELEMENTS(INT, 1)) },
	{ UAPI_UBI_IOCRSVOL, READS("volume", PACKED(12, { "bytes", S64 }, { "vol_id", INT })) },
	{ UAPI_UBI_IOCRNVOL, READS("names", STRUCT({ "count", INT }, { "ents", SOME(STRUCT({ "vol_id", INT },
		{ "name_len", S16 }, { "name", VOLUME_NAME, BY(1), AT(8) }), 32), BY(0), AT(16) })) },
	{ UAPI_UBI_IOCATT, ANSWERS("attachment", OF(24, { "ubi_num", INT }, { "mtd_num", INT }, { "vid_hdr_offset", INT },
		{ "max_beb_per1024", S16 }), ELEMENTS(INT, 1)) },
	NUMBERED(RMVOL), NUMBERED(DET), NUMBERED(RPEB), NUMBERED(SPEB),
};
const struct weir_field weir_ubi_ioctls[] = DRIVER(ubi);

static const struct weir_case volume[] = {
	NUMBERED(EBER), NUMBERED(EBUNMAP), NUMBERED(EBISMAP),
	{ UAPI_UBI_IOCVOLUP, READS("value", S64) },
	{ UAPI_UBI_IOCEBCH, READS("block", OF(16, { "lnum", INT }, { "bytes", INT }, { "dtype", ENUM8(ubi_data_types) })) },
	{ UAPI_UBI_IOCEBMAP, READS("block", OF(8, { "lnum", INT }, { "dtype", ENUM8(ubi_data_types) })) },
	{ UAPI_UBI_IOCSETVOLPROP, READS("property", STRUCT({ "property", ENUM8(ubi_properties) }, { "value", HEX64, AT(8) })) },
	{ UAPI_UBI_IOCVOLCRBLK },
	{ UAPI_UBI_IOCVOLRMBLK },
};
const struct weir_field weir_ubi_volume_ioctls[] = DRIVER(volume);
/* clang-format on */
