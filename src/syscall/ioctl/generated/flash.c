/* Generated from flash.constants by scripts/generate_constants.py. */
#include "syscall/ioctl/generated/flash.h"

const struct weir_constants weir_mtd_types = {
	WEIR_ENTRIES(24){
		{ 0x0, "MTD_ABSENT" },
		{ 0x1, "MTD_RAM" },
		{ 0x2, "MTD_ROM" },
		{ 0x3, "MTD_NORFLASH" },
		{ 0x4, "MTD_NANDFLASH" },
		{ 0x6, "MTD_DATAFLASH" },
		{ 0x7, "MTD_UBIVOLUME" },
		{ 0x8, "MTD_MLCNANDFLASH" },
	},
	.count = 8,
	.unknown = "MTD_???",
};

const struct weir_constants weir_mtd_flags = {
	WEIR_ENTRIES(32){
		{ 0x400, "MTD_WRITEABLE" },
		{ 0x800, "MTD_BIT_WRITEABLE" },
		{ 0x1000, "MTD_NO_ERASE" },
		{ 0x2000, "MTD_POWERUP_LOCK" },
		{ 0x4000, "MTD_SLC_ON_MLC_EMULATION" },
	},
	.count = 5,
	.unknown = "MTD_???",
};

const struct weir_constants weir_mtd_modes = {
	WEIR_ENTRIES(24){
		{ 0x0, "MTD_OPS_PLACE_OOB" },
		{ 0x1, "MTD_OPS_AUTO_OOB" },
		{ 0x2, "MTD_OPS_RAW" },
	},
	.count = 3,
	.unknown = "MTD_OPS_???",
};

const struct weir_constants weir_mtd_corrections = {
	WEIR_ENTRIES(24){
		{ 0x0, "MTD_NANDECC_OFF" },
		{ 0x1, "MTD_NANDECC_PLACE" },
		{ 0x2, "MTD_NANDECC_AUTOPLACE" },
		{ 0x3, "MTD_NANDECC_PLACEONLY" },
		{ 0x4, "MTD_NANDECC_AUTOPL_USR" },
	},
	.count = 5,
	.unknown = "MTD_NANDECC_???",
};

const struct weir_constants weir_mtd_file_modes = {
	WEIR_ENTRIES(32){
		{ 0x0, "MTD_FILE_MODE_NORMAL" },
		{ 0x1, "MTD_FILE_MODE_OTP_FACTORY" },
		{ 0x2, "MTD_FILE_MODE_OTP_USER" },
		{ 0x3, "MTD_FILE_MODE_RAW" },
	},
	.count = 4,
	.unknown = "MTD_FILE_MODE_???",
};

const struct weir_constants weir_mtd_otp_modes = {
	WEIR_ENTRIES(16){
		{ 0x0, "MTD_OTP_OFF" },
		{ 0x1, "MTD_OTP_FACTORY" },
		{ 0x2, "MTD_OTP_USER" },
	},
	.count = 3,
	.unknown = "MTD_OTP_???",
};

const struct weir_constants weir_ubi_volume_types = {
	WEIR_ENTRIES(24){
		{ 0x3, "UBI_DYNAMIC_VOLUME" },
		{ 0x4, "UBI_STATIC_VOLUME" },
	},
	.count = 2,
	.unknown = "UBI_???_VOLUME",
};

const struct weir_constants weir_ubi_volume_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "UBI_VOL_SKIP_CRC_CHECK_FLG" },
	},
	.count = 1,
	.unknown = "UBI_VOL_???",
};

const struct weir_constants weir_ubi_data_types = {
	WEIR_ENTRIES(16){
		{ 0x1, "UBI_LONGTERM" },
		{ 0x2, "UBI_SHORTTERM" },
		{ 0x3, "UBI_UNKNOWN" },
	},
	.count = 3,
	.unknown = "UBI_???",
};

const struct weir_constants weir_ubi_properties = {
	WEIR_ENTRIES(32){
		{ 0x1, "UBI_VOL_PROP_DIRECT_WRITE" },
	},
	.count = 1,
	.unknown = "UBI_VOL_PROP_???",
};
