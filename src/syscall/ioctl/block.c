/* ioctl on block devices. */
#include "syscall/ioctl/ioctl.h"
#include "syscall/ioctl/printers.h"

/* clang-format off */
#define RANGE READS("range", ELEMENTS(U64, 2))

static const struct weir_type partition_change = { MEMBERS(
	{ "op", ENUM(partition_operations) }, { "flags", INT }, { "datalen", INT },
	{ "data", POINTER(STRUCT({ "start", S64 }, { "length", S64 }, { "pno", INT },
				 { "devname", CHARS(64) }, { "volname", CHARS(64) })) }),
};

/* The kernel fills in the name, which lies first. */
static const struct weir_type trace_setup = { MEMBERS(
	{ "act_mask", U16, AT(32) }, { "buf_size", UINT }, { "buf_nr", UINT }, { "start_lba", U64 },
	{ "end_lba", U64 }, { "pid", PID },
	{ "name", TYPE(WEIR_KIND_CHARS, WEIR_TYPE_TERMINATED, .count = 32, PRINTER(weir_print_unless_failed)),
	  AT(0) }),
};

static const struct weir_case block[] = {
	EACH_ABI(BLKGETSIZE64, WRITES("value", U64)),
	{ UAPI_BLKSSZGET, WRITES("value", INT) },
	{ UAPI_BLKPBSZGET, WRITES("value", UINT) },
	{ UAPI_BLKGETSIZE, WRITES("value", ULONG) },
	EACH_ABI(BLKBSZGET, WRITES("value", INT)),
	EACH_ABI(BLKBSZSET, READS("value", INT)),
	{ UAPI_BLKIOMIN, WRITES("value", UINT) },
	{ UAPI_BLKIOOPT, WRITES("value", UINT) },
	{ UAPI_BLKALIGNOFF, WRITES("value", INT) },
	{ UAPI_BLKSECTGET, WRITES("value", U16) },
	{ UAPI_BLKROTATIONAL, WRITES("value", U16) },
	{ UAPI_BLKGETDISKSEQ, WRITES("value", U64) },
	{ UAPI_BLKGETZONESZ, WRITES("value", UINT) },
	{ UAPI_BLKGETNRZONES, WRITES("value", UINT) },
	{ UAPI_BLKROGET, WRITES("value", INT) },
	{ UAPI_BLKROSET, READS("value", INT) },
	{ UAPI_BLKRAGET, WRITES("value", LONG) },
	{ UAPI_BLKRASET, TAKES("value", ULONG) },
	{ UAPI_BLKFRAGET, WRITES("value", LONG) },
	{ UAPI_BLKFRASET, TAKES("value", ULONG) },

	{ UAPI_BLKDISCARD, RANGE },
	{ UAPI_BLKSECDISCARD, RANGE },
	{ UAPI_BLKZEROOUT, RANGE },
	{ UAPI_BLKDISCARDZEROES, WRITES("value", UINT) },
	{ UAPI_BLKFLSBUF },
	{ UAPI_BLKRRPART },
	{ UAPI_BLKPG, READS("blkpg", &partition_change) },

	EACH_ABI(BLKTRACESETUP,
		 FIELDS({ "trace_setup", POINTER(&trace_setup), OUT,
			  .flags = WEIR_FIELD_EVEN_FAILED })),
	{ UAPI_BLKTRACESTART },
	{ UAPI_BLKTRACESTOP },
	{ UAPI_BLKTRACETEARDOWN },
};
const struct weir_field weir_block_ioctls[] = REQUESTS(block);

#define IDENTITY(size) NUMBER(ADDRESS, WORD, .flags = WEIR_TYPE_COLLECT, .count = (size), \
	PRINTER(weir_print_drive_identity))
#define DISK_SETTING(name) \
	{ UAPI_HDIO_GET_##name, WRITES("value", ULONG) }, { UAPI_HDIO_SET_##name, TAKES("value", ULONG) }

static const struct weir_case disk[] = {
	{ UAPI_HDIO_GETGEO,
	  WRITES("geometry", STRUCT({ "heads", U8 }, { "sectors", U8 }, { "cylinders", U16 },
				    { "start", ULONG })) },
	DISK_SETTING(UNMASKINTR), DISK_SETTING(MULTCOUNT), DISK_SETTING(KEEPSETTINGS),
	DISK_SETTING(32BIT), DISK_SETTING(NOWERR), DISK_SETTING(DMA), DISK_SETTING(WCACHE),
	DISK_SETTING(ACOUSTIC), DISK_SETTING(ADDRESS),
	{ UAPI_HDIO_SET_PIO_MODE, TAKES("value", ULONG) },
	{ UAPI_HDIO_DRIVE_CMD, FIELDS(
		{ "command", POINTER(STRUCT({ "command", ENUM_OF(ata_commands, BYTES(1)) }, { "sector_number", U8 },
					    { "feature", U8 }, { "sector_count", U8 }), .flags = WEIR_TYPE_COMMAND),
		  .flags = WEIR_FIELD_NOTED },
		{ "command", COLLECTED(weir_print_drive_answer), OUT, AT(2), .flags = WEIR_FIELD_EVEN_FAILED }) },
	{ UAPI_HDIO_GET_IDENTITY, FIELDS({ "identity", IDENTITY(512), OUT }) },
	{ UAPI_HDIO_OBSOLETE_IDENTITY, FIELDS({ "identity", IDENTITY(142), OUT }) },
	{ UAPI_HDIO_GET_NICE, WRITES("flags", FLAGS_OF(ide_niceness, WORD)) },
	{ UAPI_HDIO_SET_NICE, TAKES("flags", FLAGS_OF(ide_niceness, WORD)) },
	{ UAPI_HDIO_GET_BUSSTATE, WRITES("mode", ENUM_OF(ide_bus_states, WORD)) },
	{ UAPI_HDIO_SET_BUSSTATE, TAKES("mode", ENUM_OF(ide_bus_states, WORD)) },
	{ UAPI_HDIO_DRIVE_RESET, TAKES("values", POINTER(ELEMENTS(HEX32, 3), PRINTER(weir_print_as_array))) },
	{ UAPI_HDIO_SCAN_HWIF, TAKES("values", POINTER(ELEMENTS(HEX32, 3), PRINTER(weir_print_as_array))) },
	{ UAPI_HDIO_UNREGISTER_HWIF, TAKES("value", ULONG) },
};
const struct weir_field weir_disk_ioctls[] = REQUESTS(disk);

#define SCSI_SETTING(name) \
	{ UAPI_SG_GET_##name, WRITES("value", INT) }, { UAPI_SG_SET_##name, READS("value", INT) }

static const struct weir_case scsi[] = {
	{ UAPI_SG_IO, FIELDS(
		{ "header", TYPE(WEIR_KIND_ADDRESS, WORD, PRINTER(weir_print_scsi_question),
				 .flags = WEIR_TYPE_COLLECT | WEIR_TYPE_COMMAND) },
		{ "header", COLLECTED(weir_print_scsi_answer), OUT, AT(2), .flags = WEIR_FIELD_EVEN_FAILED }) },
	SCSI_SETTING(COMMAND_Q), SCSI_SETTING(RESERVED_SIZE), SCSI_SETTING(KEEP_ORPHAN),
	{ UAPI_SG_GET_TIMEOUT },
	{ UAPI_SG_SET_TIMEOUT, READS("value", INT) },
	{ UAPI_SG_SET_FORCE_LOW_DMA, READS("value", INT) },
	{ UAPI_SG_SET_FORCE_PACK_ID, READS("value", INT) },
	{ UAPI_SG_SET_DEBUG, READS("value", INT) },
	{ UAPI_SG_NEXT_CMD_LEN, READS("value", INT) },
	{ UAPI_SG_EMULATED_HOST, WRITES("value", INT) },
	{ UAPI_SG_SET_TRANSFORM, TAKES("arg", HEX32) },
	{ UAPI_SG_GET_TRANSFORM, WRITES("value", INT) },
	{ UAPI_SG_GET_LOW_DMA, WRITES("value", INT) },
	{ UAPI_SG_GET_PACK_ID, WRITES("value", INT) },
	{ UAPI_SG_GET_NUM_WAITING, WRITES("value", INT) },
	{ UAPI_SG_GET_SG_TABLESIZE, WRITES("value", INT) },
	{ UAPI_SG_GET_VERSION_NUM, WRITES("value", INT) },
	{ UAPI_SG_SCSI_RESET, READS("flags", ENUM_OF(scsi_resets, BYTES(4), PRINTER(weir_print_scsi_reset))) },
	{ UAPI_SG_GET_REQUEST_TABLE, WRITES("request_info", STRUCT({ "req_state", S8 }, { "orphan", S8 },
		{ "sg_io_owned", S8 }, { "problem", S8 }, { "pack_id", INT }, { "usr_ptr", ADDRESS },
		{ "duration", UINT }, PADDING(4))) },
	{ UAPI_SG_GET_SCSI_ID,
	  WRITES("scsi_id", PART(32, 32, { "host_no", INT }, { "channel", INT }, { "scsi_id", HEX32 },
				 { "lun", INT }, { "scsi_type", HEX32 }, { "h_cmd_per_lun", S16 },
				 { "d_queue_depth", S16 })) },
};
const struct weir_field weir_scsi_ioctls[] = REQUESTS(scsi);

/* Without a cipher, the members about it are for -v only. */
#define CIPHER(shown) \
	{ "lo_encrypt_type", ENUM(loop_ciphers), .flags = (shown) }, \
	{ "lo_encrypt_key_size", UINT, .flags = (shown) }, { "lo_flags", FLAGS(loop_flags) }
#define KEY(size_field, shown) \
	{ "lo_encrypt_key", COUNTED_CHARS(32, 0), IN, BY(size_field), .flags = (shown) }
#define LOOP_TAIL(shown) FIELDS(CIPHER(shown), { "lo_name", CHARS(64) }, KEY(7, shown), \
	{ "lo_init", ELEMENTS(HEX_LONG, 2), VERBOSE }, { "reserved", ELEMENTS(HEX8, 4), VERBOSE })
#define LOOP64_TAIL(shown) FIELDS(CIPHER(shown), { "lo_file_name", CHARS(64) }, \
	{ "lo_crypt_name", CHARS(64), .flags = (shown) }, KEY(8, shown), \
	{ "lo_init", ELEMENTS(HEX64, 2), VERBOSE })
#define OLD_DEVICE NUMBER(HEX, .size = { 8, 2 }, PRINTER(weir_print_device))
#define WIDE_DEVICE NUMBER(HEX, BYTES(8), PRINTER(weir_print_device))

static const struct weir_case no_cipher[] = { { 0, LOOP_TAIL(WEIR_FIELD_VERBOSE) } };
static const struct weir_case no_cipher64[] = { { 0, LOOP64_TAIL(WEIR_FIELD_VERBOSE) } };

static const struct weir_type loop_info = { MEMBERS(
	{ NULL, UINT, AT_EACH(36, 20) }, { "lo_number", INT, AT(0) },
	{ "lo_device", OLD_DEVICE, VERBOSE }, { "lo_inode", ULONG, VERBOSE },
	{ "lo_rdevice", OLD_DEVICE, VERBOSE }, { "lo_offset", HEX32 },
	CHOICE(0, no_cipher, .otherwise = LOOP_TAIL(0))),
	.size = { 168, 140 },
};
static const struct weir_type loop_info64 = { MEMBERS(
	{ NULL, UINT, AT(44) }, { "lo_device", WIDE_DEVICE, AT(0), VERBOSE },
	{ "lo_inode", U64, VERBOSE }, { "lo_rdevice", WIDE_DEVICE, VERBOSE }, { "lo_offset", HEX64 },
	{ "lo_sizelimit", U64, VERBOSE }, { "lo_number", UINT },
	CHOICE(0, no_cipher64, .otherwise = LOOP64_TAIL(0))),
	BYTES(232),
};
static const struct weir_type loop_config = { MEMBERS(
	{ "fd", FD }, { "block_size", UINT }, { "info", &loop_info64 },
	{ "__reserved", TYPE(WEIR_KIND_ELEMENTS, .element = HEX64, .count = 8,
			     PRINTER(weir_print_unless_all_zero)) }),
};

static const struct weir_case loop[] = {
	{ UAPI_LOOP_CONFIGURE, READS("loop_config", &loop_config) },
	{ UAPI_LOOP_GET_STATUS64, WRITES("loop_info", &loop_info64) },
	{ UAPI_LOOP_SET_STATUS64, READS("loop_info", &loop_info64) },
	{ UAPI_LOOP_GET_STATUS, WRITES("loop_info", &loop_info) },
	{ UAPI_LOOP_SET_STATUS, READS("loop_info", &loop_info) },
	{ UAPI_LOOP_SET_FD, TAKES("other_fd", FD) },
	{ UAPI_LOOP_CHANGE_FD, TAKES("other_fd", FD) },
	{ UAPI_LOOP_CLR_FD },
	{ UAPI_LOOP_SET_CAPACITY },
	{ UAPI_LOOP_SET_DIRECT_IO, TAKES("value", ULONG) },
	{ UAPI_LOOP_SET_BLOCK_SIZE, TAKES("value", ULONG) },
	{ UAPI_LOOP_CTL_ADD, TAKES("value", INT) },
	{ UAPI_LOOP_CTL_REMOVE, TAKES("value", INT) },
	{ UAPI_LOOP_CTL_GET_FREE },
};
const struct weir_field weir_loop_ioctls[] = REQUESTS(loop);

static const struct weir_case nbd[] = {
	{ UAPI_NBD_SET_SOCK, TAKES("other_fd", FD) },
	{ UAPI_NBD_SET_BLKSIZE, TAKES("value", ULONG) },
	{ UAPI_NBD_SET_SIZE, TAKES("value", ULONG) },
	{ UAPI_NBD_SET_SIZE_BLOCKS, TAKES("value", ULONG) },
	{ UAPI_NBD_SET_TIMEOUT, TAKES("value", ULONG) },
	{ UAPI_NBD_SET_FLAGS, TAKES("flags", FLAGS(nbd_flags)) },
	{ UAPI_NBD_DO_IT },
	{ UAPI_NBD_CLEAR_SOCK },
	{ UAPI_NBD_CLEAR_QUE },
	{ UAPI_NBD_PRINT_DEBUG },
	{ UAPI_NBD_DISCONNECT },
};
const struct weir_field weir_nbd_ioctls[] = REQUESTS(nbd);
/* clang-format on */
