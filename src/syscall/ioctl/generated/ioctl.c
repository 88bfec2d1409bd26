/* Generated from ioctl.constants by scripts/generate_constants.py. */
#include "syscall/ioctl/generated/ioctl.h"

const struct weir_constants weir_terminal_input_flags = {
	WEIR_ENTRIES(8){
		{ 0x1, "IGNBRK" },
		{ 0x2, "BRKINT" },
		{ 0x4, "IGNPAR" },
		{ 0x8, "PARMRK" },
		{ 0x10, "INPCK" },
		{ 0x20, "ISTRIP" },
		{ 0x40, "INLCR" },
		{ 0x80, "IGNCR" },
		{ 0x100, "ICRNL" },
		{ 0x200, "IUCLC" },
		{ 0x400, "IXON" },
		{ 0x800, "IXANY" },
		{ 0x1000, "IXOFF" },
		{ 0x2000, "IMAXBEL" },
		{ 0x4000, "IUTF8" },
	},
	.count = 15,
};

const struct weir_constants weir_terminal_output_flags = {
	WEIR_ENTRIES(8){
		{ 0x1, "OPOST" },
		{ 0x2, "OLCUC" },
		{ 0x4, "ONLCR" },
		{ 0x8, "OCRNL" },
		{ 0x10, "ONOCR" },
		{ 0x20, "ONLRET" },
		{ 0x40, "OFILL" },
		{ 0x80, "OFDEL" },
	},
	.count = 8,
};

const struct weir_constants weir_terminal_control_flags = {
	WEIR_ENTRIES(8){
		{ 0x40, "CSTOPB" },
		{ 0x80, "CREAD" },
		{ 0x100, "PARENB" },
		{ 0x200, "PARODD" },
		{ 0x400, "HUPCL" },
		{ 0x800, "CLOCAL" },
		{ 0x40000000, "CMSPAR" },
		{ 0x80000000, "CRTSCTS" },
	},
	.count = 8,
};

const struct weir_constants weir_terminal_local_flags = {
	WEIR_ENTRIES(8){
		{ 0x1, "ISIG" },
		{ 0x2, "ICANON" },
		{ 0x4, "XCASE" },
		{ 0x8, "ECHO" },
		{ 0x10, "ECHOE" },
		{ 0x20, "ECHOK" },
		{ 0x40, "ECHONL" },
		{ 0x80, "NOFLSH" },
		{ 0x8000, "IEXTEN" },
		{ 0x200, "ECHOCTL" },
		{ 0x400, "ECHOPRT" },
		{ 0x800, "ECHOKE" },
		{ 0x1000, "FLUSHO" },
		{ 0x4000, "PENDIN" },
		{ 0x100, "TOSTOP" },
		{ 0x10000, "EXTPROC" },
	},
	.count = 16,
};

const struct weir_constants weir_newline_delays = {
	WEIR_ENTRIES(8){
		{ 0x0, "NL0" },
		{ 0x100, "NL1" },
	},
	.count = 2,
};

const struct weir_constants weir_return_delays = {
	WEIR_ENTRIES(8){
		{ 0x0, "CR0" },
		{ 0x200, "CR1" },
		{ 0x400, "CR2" },
		{ 0x600, "CR3" },
	},
	.count = 4,
};

const struct weir_constants weir_tab_delays = {
	WEIR_ENTRIES(8){
		{ 0x0, "TAB0" },
		{ 0x800, "TAB1" },
		{ 0x1000, "TAB2" },
		{ 0x1800, "XTABS" },
	},
	.count = 4,
};

const struct weir_constants weir_backspace_delays = {
	WEIR_ENTRIES(8){
		{ 0x0, "BS0" },
		{ 0x2000, "BS1" },
	},
	.count = 2,
};

const struct weir_constants weir_vertical_tab_delays = {
	WEIR_ENTRIES(8){
		{ 0x0, "VT0" },
		{ 0x4000, "VT1" },
	},
	.count = 2,
};

const struct weir_constants weir_form_feed_delays = {
	WEIR_ENTRIES(8){
		{ 0x0, "FF0" },
		{ 0x8000, "FF1" },
	},
	.count = 2,
};

const struct weir_constants weir_baud_rates = {
	WEIR_ENTRIES(16){
		{ 0x0, "B0" },
		{ 0x1, "B50" },
		{ 0x2, "B75" },
		{ 0x3, "B110" },
		{ 0x4, "B134" },
		{ 0x5, "B150" },
		{ 0x6, "B200" },
		{ 0x7, "B300" },
		{ 0x8, "B600" },
		{ 0x9, "B1200" },
		{ 0xa, "B1800" },
		{ 0xb, "B2400" },
		{ 0xc, "B4800" },
		{ 0xd, "B9600" },
		{ 0xe, "B19200" },
		{ 0xf, "B38400" },
		{ 0x1001, "B57600" },
		{ 0x1002, "B115200" },
		{ 0x1003, "B230400" },
		{ 0x1004, "B460800" },
		{ 0x1005, "B500000" },
		{ 0x1006, "B576000" },
		{ 0x1007, "B921600" },
		{ 0x1008, "B1000000" },
		{ 0x1009, "B1152000" },
		{ 0x100a, "B1500000" },
		{ 0x100b, "B2000000" },
		{ 0x100c, "B2500000" },
		{ 0x100d, "B3000000" },
		{ 0x100e, "B3500000" },
		{ 0x100f, "B4000000" },
		{ 0x1000, "BOTHER" },
	},
	.count = 32,
};

const struct weir_constants weir_character_sizes = {
	WEIR_ENTRIES(8){
		{ 0x0, "CS5" },
		{ 0x10, "CS6" },
		{ 0x20, "CS7" },
		{ 0x30, "CS8" },
	},
	.count = 4,
};

const struct weir_constants weir_control_characters = {
	WEIR_ENTRIES(16){
		{ 0x0, "VINTR" },
		{ 0x1, "VQUIT" },
		{ 0x2, "VERASE" },
		{ 0x3, "VKILL" },
		{ 0x4, "VEOF" },
		{ 0x5, "VTIME" },
		{ 0x6, "VMIN" },
		{ 0x7, "VSWTC" },
		{ 0x8, "VSTART" },
		{ 0x9, "VSTOP" },
		{ 0xa, "VSUSP" },
		{ 0xb, "VEOL" },
		{ 0xc, "VREPRINT" },
		{ 0xd, "VDISCARD" },
		{ 0xe, "VWERASE" },
		{ 0xf, "VLNEXT" },
		{ 0x10, "VEOL2" },
	},
	.count = 17,
	.decimal = true,
};

const struct weir_constants weir_line_disciplines = {
	WEIR_ENTRIES(16){
		{ 0x0, "N_TTY" },
		{ 0x1, "N_SLIP" },
		{ 0x2, "N_MOUSE" },
		{ 0x3, "N_PPP" },
		{ 0x4, "N_STRIP" },
		{ 0x5, "N_AX25" },
		{ 0x6, "N_X25" },
		{ 0x7, "N_6PACK" },
		{ 0x8, "N_MASC" },
		{ 0x9, "N_R3964" },
		{ 0xa, "N_PROFIBUS_FDL" },
		{ 0xb, "N_IRDA" },
		{ 0xc, "N_SMSBLOCK" },
		{ 0xd, "N_HDLC" },
		{ 0xe, "N_SYNC_PPP" },
		{ 0xf, "N_HCI" },
		{ 0x10, "N_GIGASET_M101" },
		{ 0x11, "N_SLCAN" },
		{ 0x12, "N_PPS" },
		{ 0x13, "N_V253" },
		{ 0x14, "N_CAIF" },
		{ 0x15, "N_GSM0710" },
		{ 0x16, "N_TI_WL" },
		{ 0x17, "N_TRACESINK" },
		{ 0x18, "N_TRACEROUTER" },
		{ 0x19, "N_NCI" },
		{ 0x1a, "N_SPEAKUP" },
		{ 0x1b, "N_NULL" },
		{ 0x1c, "N_MCTP" },
		{ 0x1d, "N_DEVELOPMENT" },
		{ 0x1e, "N_CAN327" },
	},
	.count = 31,
	.unknown = "N_???",
};

const struct weir_constants weir_flow_actions = {
	WEIR_ENTRIES(8){
		{ 0x0, "TCOOFF" },
		{ 0x1, "TCOON" },
		{ 0x2, "TCIOFF" },
		{ 0x3, "TCION" },
	},
	.count = 4,
	.unknown = "TC???",
};

const struct weir_constants weir_flush_queues = {
	WEIR_ENTRIES(16){
		{ 0x0, "TCIFLUSH" },
		{ 0x1, "TCOFLUSH" },
		{ 0x2, "TCIOFLUSH" },
	},
	.count = 3,
	.unknown = "TC???",
};

const struct weir_constants weir_modem_lines = {
	WEIR_ENTRIES(16){
		{ 0x1, "TIOCM_LE" },
		{ 0x2, "TIOCM_DTR" },
		{ 0x4, "TIOCM_RTS" },
		{ 0x8, "TIOCM_ST" },
		{ 0x10, "TIOCM_SR" },
		{ 0x20, "TIOCM_CTS" },
		{ 0x40, "TIOCM_CAR" },
		{ 0x80, "TIOCM_RNG" },
		{ 0x100, "TIOCM_DSR" },
		{ 0x2000, "TIOCM_OUT1" },
		{ 0x4000, "TIOCM_OUT2" },
		{ 0x8000, "TIOCM_LOOP" },
	},
	.count = 12,
	.unknown = "TIOCM_???",
};

const struct weir_constants weir_keyboard_types = {
	WEIR_ENTRIES(16){
		{ 0x1, "KB_84" },
		{ 0x2, "KB_101" },
		{ 0x3, "KB_OTHER" },
	},
	.count = 3,
	.unknown = "KB_???",
};

const struct weir_constants weir_console_modes = {
	WEIR_ENTRIES(16){
		{ 0x0, "KD_TEXT" },
		{ 0x1, "KD_GRAPHICS" },
		{ 0x2, "KD_TEXT0" },
		{ 0x3, "KD_TEXT1" },
	},
	.count = 4,
	.unknown = "KD_???",
};

const struct weir_constants weir_keyboard_modes = {
	WEIR_ENTRIES(16){
		{ 0x0, "K_RAW" },
		{ 0x1, "K_XLATE" },
		{ 0x2, "K_MEDIUMRAW" },
		{ 0x3, "K_UNICODE" },
		{ 0x4, "K_OFF" },
	},
	.count = 5,
	.unknown = "K_???",
	.decimal = true,
};

const struct weir_constants weir_meta_key_modes = {
	WEIR_ENTRIES(16){
		{ 0x3, "K_METABIT" },
		{ 0x4, "K_ESCPREFIX" },
	},
	.count = 2,
	.unknown = "K_???",
};

const struct weir_constants weir_keyboard_lights = {
	WEIR_ENTRIES(8){
		{ 0x1, "LED_SCR" },
		{ 0x2, "LED_NUM" },
		{ 0x4, "LED_CAP" },
	},
	.count = 3,
	.unknown = "LED_???",
};

const struct weir_constants weir_keyboard_states = {
	WEIR_ENTRIES(16){
		{ 0x1, "LED_SCR" },
		{ 0x2, "LED_NUM" },
		{ 0x4, "LED_CAP" },
		{ 0x10, "LED_SCR<<4" },
		{ 0x20, "LED_NUM<<4" },
		{ 0x40, "LED_CAP<<4" },
	},
	.count = 6,
	.unknown = "LED_???",
};

const struct weir_constants weir_inode_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "FS_SECRM_FL" },
		{ 0x2, "FS_UNRM_FL" },
		{ 0x4, "FS_COMPR_FL" },
		{ 0x8, "FS_SYNC_FL" },
		{ 0x10, "FS_IMMUTABLE_FL" },
		{ 0x20, "FS_APPEND_FL" },
		{ 0x40, "FS_NODUMP_FL" },
		{ 0x80, "FS_NOATIME_FL" },
		{ 0x100, "FS_DIRTY_FL" },
		{ 0x200, "FS_COMPRBLK_FL" },
		{ 0x400, "FS_NOCOMP_FL" },
		{ 0x800, "FS_ENCRYPT_FL" },
		{ 0x1000, "FS_INDEX_FL" },
		{ 0x2000, "FS_IMAGIC_FL" },
		{ 0x4000, "FS_JOURNAL_DATA_FL" },
		{ 0x8000, "FS_NOTAIL_FL" },
		{ 0x10000, "FS_DIRSYNC_FL" },
		{ 0x20000, "FS_TOPDIR_FL" },
		{ 0x40000, "FS_HUGE_FILE_FL" },
		{ 0x80000, "FS_EXTENT_FL" },
		{ 0x100000, "FS_VERITY_FL" },
		{ 0x200000, "FS_EA_INODE_FL" },
		{ 0x400000, "FS_EOFBLOCKS_FL" },
		{ 0x800000, "FS_NOCOW_FL" },
		{ 0x2000000, "FS_DAX_FL" },
		{ 0x10000000, "FS_INLINE_DATA_FL" },
		{ 0x20000000, "FS_PROJINHERIT_FL" },
		{ 0x40000000, "FS_CASEFOLD_FL" },
		{ 0x80000000, "FS_RESERVED_FL" },
	},
	.count = 29,
	.unknown = "FS_???_FL",
};

const struct weir_constants weir_fs_shutdown_modes = {
	WEIR_ENTRIES(32){
		{ 0x0, "FS_SHUTDOWN_FLAGS_DEFAULT" },
		{ 0x1, "FS_SHUTDOWN_FLAGS_LOGFLUSH" },
		{ 0x2, "FS_SHUTDOWN_FLAGS_NOLOGFLUSH" },
	},
	.count = 3,
	.unknown = "FS_SHUTDOWN_FLAGS_???",
};

const struct weir_constants weir_protection_abilities = {
	WEIR_ENTRIES(24){
		{ 0x1, "LBMD_PI_CAP_INTEGRITY" },
		{ 0x2, "LBMD_PI_CAP_REFTAG" },
	},
	.count = 2,
	.unknown = "LBMD_PI_CAP_???",
};

const struct weir_constants weir_protection_checksums = {
	WEIR_ENTRIES(32){
		{ 0x0, "LBMD_PI_CSUM_NONE" },
		{ 0x1, "LBMD_PI_CSUM_IP" },
		{ 0x2, "LBMD_PI_CSUM_CRC16_T10DIF" },
		{ 0x4, "LBMD_PI_CSUM_CRC64_NVME" },
	},
	.count = 4,
	.unknown = "LBMD_PI_CSUM_???",
};

const struct weir_constants weir_fiemap_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "FIEMAP_FLAG_SYNC" },
		{ 0x2, "FIEMAP_FLAG_XATTR" },
		{ 0x4, "FIEMAP_FLAG_CACHE" },
	},
	.count = 3,
	.unknown = "FIEMAP_FLAG_???",
};

const struct weir_constants weir_extent_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "FIEMAP_EXTENT_LAST" },
		{ 0x2, "FIEMAP_EXTENT_UNKNOWN" },
		{ 0x4, "FIEMAP_EXTENT_DELALLOC" },
		{ 0x8, "FIEMAP_EXTENT_ENCODED" },
		{ 0x80, "FIEMAP_EXTENT_DATA_ENCRYPTED" },
		{ 0x100, "FIEMAP_EXTENT_NOT_ALIGNED" },
		{ 0x200, "FIEMAP_EXTENT_DATA_INLINE" },
		{ 0x400, "FIEMAP_EXTENT_DATA_TAIL" },
		{ 0x800, "FIEMAP_EXTENT_UNWRITTEN" },
		{ 0x1000, "FIEMAP_EXTENT_MERGED" },
		{ 0x2000, "FIEMAP_EXTENT_SHARED" },
	},
	.count = 11,
	.unknown = "FIEMAP_EXTENT_???",
};

const struct weir_constants weir_partition_operations = {
	WEIR_ENTRIES(24){
		{ 0x1, "BLKPG_ADD_PARTITION" },
		{ 0x2, "BLKPG_DEL_PARTITION" },
		{ 0x3, "BLKPG_RESIZE_PARTITION" },
	},
	.count = 3,
	.unknown = "BLKPG_???",
};

const struct weir_constants weir_loop_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "LO_FLAGS_READ_ONLY" },
		{ 0x2, "LO_FLAGS_USE_AOPS" },
		{ 0x4, "LO_FLAGS_AUTOCLEAR" },
		{ 0x8, "LO_FLAGS_PARTSCAN" },
		{ 0x10, "LO_FLAGS_DIRECT_IO" },
	},
	.count = 5,
	.unknown = "LO_FLAGS_???",
};

const struct weir_constants weir_loop_ciphers = {
	WEIR_ENTRIES(24){
		{ 0x0, "LO_CRYPT_NONE" },
		{ 0x1, "LO_CRYPT_XOR" },
		{ 0x2, "LO_CRYPT_DES" },
		{ 0x3, "LO_CRYPT_FISH2" },
		{ 0x4, "LO_CRYPT_BLOW" },
		{ 0x5, "LO_CRYPT_CAST128" },
		{ 0x6, "LO_CRYPT_IDEA" },
		{ 0x9, "LO_CRYPT_DUMMY" },
		{ 0xa, "LO_CRYPT_SKIPJACK" },
		{ 0x12, "LO_CRYPT_CRYPTOAPI" },
	},
	.count = 10,
	.unknown = "LO_CRYPT_???",
};

const struct weir_constants weir_nbd_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "NBD_FLAG_HAS_FLAGS" },
		{ 0x2, "NBD_FLAG_READ_ONLY" },
		{ 0x4, "NBD_FLAG_SEND_FLUSH" },
		{ 0x8, "NBD_FLAG_SEND_FUA" },
		{ 0x10, "NBD_FLAG_ROTATIONAL" },
		{ 0x20, "NBD_FLAG_SEND_TRIM" },
		{ 0x40, "NBD_FLAG_SEND_WRITE_ZEROES" },
		{ 0x80, "NBD_FLAG_SEND_DF" },
		{ 0x100, "NBD_FLAG_CAN_MULTI_CONN" },
		{ 0x200, "NBD_FLAG_SEND_RESIZE" },
		{ 0x400, "NBD_FLAG_SEND_CACHE" },
	},
	.count = 11,
	.unknown = "NBD_IOC_FLAG_???",
};

const struct weir_constants weir_perf_ioctl_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "PERF_IOC_FLAG_GROUP" },
	},
	.count = 1,
	.unknown = "PERF_IOC_FLAG_???",
};

const struct weir_constants weir_low_voltage_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "RTC_VL_DATA_INVALID" },
		{ 0x2, "RTC_VL_BACKUP_LOW" },
		{ 0x4, "RTC_VL_BACKUP_EMPTY" },
		{ 0x8, "RTC_VL_ACCURACY_LOW" },
		{ 0x10, "RTC_VL_BACKUP_SWITCH" },
	},
	.count = 5,
	.unknown = "RTC_VL_???",
};

const struct weir_constants weir_rtc_parameters = {
	WEIR_ENTRIES(32){
		{ 0x0, "RTC_PARAM_FEATURES" },
		{ 0x1, "RTC_PARAM_CORRECTION" },
		{ 0x2, "RTC_PARAM_BACKUP_SWITCH_MODE" },
	},
	.count = 3,
	.unknown = "RTC_PARAM_???",
};

const struct weir_constants weir_rtc_features = {
	WEIR_ENTRIES(40){
		{ 0x1, "1<<RTC_FEATURE_ALARM" },
		{ 0x2, "1<<RTC_FEATURE_ALARM_RES_MINUTE" },
		{ 0x4, "1<<RTC_FEATURE_NEED_WEEK_DAY" },
		{ 0x8, "1<<RTC_FEATURE_ALARM_RES_2S" },
		{ 0x10, "1<<RTC_FEATURE_UPDATE_INTERRUPT" },
		{ 0x20, "1<<RTC_FEATURE_CORRECTION" },
		{ 0x40, "1<<RTC_FEATURE_BACKUP_SWITCH_MODE" },
		{ 0x80, "1<<RTC_FEATURE_ALARM_WAKEUP_ONLY" },
	},
	.count = 8,
	.unknown = "1<<RTC_FEATURE_???",
};

const struct weir_constants weir_rtc_backup_modes = {
	WEIR_ENTRIES(24){
		{ 0x0, "RTC_BSM_DISABLED" },
		{ 0x1, "RTC_BSM_DIRECT" },
		{ 0x2, "RTC_BSM_LEVEL" },
		{ 0x3, "RTC_BSM_STANDBY" },
	},
	.count = 4,
	.unknown = "RTC_BSM_???",
};

const struct weir_constants weir_input_event_types = {
	WEIR_ENTRIES(16){
		{ 0x1, "EV_KEY" },
		{ 0x2, "EV_REL" },
		{ 0x3, "EV_ABS" },
		{ 0x4, "EV_MSC" },
		{ 0x5, "EV_SW" },
		{ 0x11, "EV_LED" },
		{ 0x12, "EV_SND" },
		{ 0x14, "EV_REP" },
		{ 0x15, "EV_FF" },
		{ 0x16, "EV_PWR" },
		{ 0x17, "EV_FF_STATUS" },
	},
	.count = 11,
	.unknown = "EV_???",
};

const struct weir_constants weir_input_axes = {
	WEIR_ENTRIES(24){
		{ 0x0, "ABS_X" },
		{ 0x1, "ABS_Y" },
		{ 0x2, "ABS_Z" },
		{ 0x3, "ABS_RX" },
		{ 0x4, "ABS_RY" },
		{ 0x5, "ABS_RZ" },
		{ 0x6, "ABS_THROTTLE" },
		{ 0x7, "ABS_RUDDER" },
		{ 0x8, "ABS_WHEEL" },
		{ 0x9, "ABS_GAS" },
		{ 0xa, "ABS_BRAKE" },
		{ 0x10, "ABS_HAT0X" },
		{ 0x11, "ABS_HAT0Y" },
		{ 0x12, "ABS_HAT1X" },
		{ 0x13, "ABS_HAT1Y" },
		{ 0x14, "ABS_HAT2X" },
		{ 0x15, "ABS_HAT2Y" },
		{ 0x16, "ABS_HAT3X" },
		{ 0x17, "ABS_HAT3Y" },
		{ 0x18, "ABS_PRESSURE" },
		{ 0x19, "ABS_DISTANCE" },
		{ 0x1a, "ABS_TILT_X" },
		{ 0x1b, "ABS_TILT_Y" },
		{ 0x1c, "ABS_TOOL_WIDTH" },
		{ 0x20, "ABS_VOLUME" },
		{ 0x21, "ABS_PROFILE" },
		{ 0x28, "ABS_MISC" },
		{ 0x2e, "ABS_RESERVED" },
		{ 0x2f, "ABS_MT_SLOT" },
		{ 0x30, "ABS_MT_TOUCH_MAJOR" },
		{ 0x31, "ABS_MT_TOUCH_MINOR" },
		{ 0x32, "ABS_MT_WIDTH_MAJOR" },
		{ 0x33, "ABS_MT_WIDTH_MINOR" },
		{ 0x34, "ABS_MT_ORIENTATION" },
		{ 0x35, "ABS_MT_POSITION_X" },
		{ 0x36, "ABS_MT_POSITION_Y" },
		{ 0x37, "ABS_MT_TOOL_TYPE" },
		{ 0x38, "ABS_MT_BLOB_ID" },
		{ 0x39, "ABS_MT_TRACKING_ID" },
		{ 0x3a, "ABS_MT_PRESSURE" },
		{ 0x3b, "ABS_MT_DISTANCE" },
		{ 0x3c, "ABS_MT_TOOL_X" },
		{ 0x3d, "ABS_MT_TOOL_Y" },
	},
	.count = 43,
	.unknown = "ABS_???",
};

const struct weir_constants weir_pidfd_info_masks = {
	WEIR_ENTRIES(32){
		{ 0x1, "PIDFD_INFO_PID" },
		{ 0x2, "PIDFD_INFO_CREDS" },
		{ 0x4, "PIDFD_INFO_CGROUPID" },
		{ 0x8, "PIDFD_INFO_EXIT" },
		{ 0x10, "PIDFD_INFO_COREDUMP" },
		{ 0x20, "PIDFD_INFO_SUPPORTED_MASK" },
		{ 0x40, "PIDFD_INFO_COREDUMP_SIGNAL" },
		{ 0x80, "PIDFD_INFO_COREDUMP_CODE" },
	},
	.count = 8,
	.unknown = "PIDFD_INFO_???",
};

const struct weir_constants weir_coredump_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "PIDFD_COREDUMPED" },
		{ 0x2, "PIDFD_COREDUMP_SKIP" },
		{ 0x4, "PIDFD_COREDUMP_USER" },
		{ 0x8, "PIDFD_COREDUMP_ROOT" },
	},
	.count = 4,
	.unknown = "PIDFD_COREDUMP_???",
};

const struct weir_constants weir_userfault_features = {
	WEIR_ENTRIES(32){
		{ 0x1, "UFFD_FEATURE_PAGEFAULT_FLAG_WP" },
		{ 0x2, "UFFD_FEATURE_EVENT_FORK" },
		{ 0x4, "UFFD_FEATURE_EVENT_REMAP" },
		{ 0x8, "UFFD_FEATURE_EVENT_REMOVE" },
		{ 0x10, "UFFD_FEATURE_MISSING_HUGETLBFS" },
		{ 0x20, "UFFD_FEATURE_MISSING_SHMEM" },
		{ 0x40, "UFFD_FEATURE_EVENT_UNMAP" },
		{ 0x80, "UFFD_FEATURE_SIGBUS" },
		{ 0x100, "UFFD_FEATURE_THREAD_ID" },
		{ 0x200, "UFFD_FEATURE_MINOR_HUGETLBFS" },
		{ 0x400, "UFFD_FEATURE_MINOR_SHMEM" },
		{ 0x800, "UFFD_FEATURE_EXACT_ADDRESS" },
		{ 0x1000, "UFFD_FEATURE_WP_HUGETLBFS_SHMEM" },
		{ 0x2000, "UFFD_FEATURE_WP_UNPOPULATED" },
		{ 0x4000, "UFFD_FEATURE_POISON" },
		{ 0x8000, "UFFD_FEATURE_WP_ASYNC" },
		{ 0x10000, "UFFD_FEATURE_MOVE" },
	},
	.count = 17,
	.unknown = "UFFD_FEATURE_???",
};

const struct weir_constants weir_userfault_requests = {
	WEIR_ENTRIES(24){
		{ 0x1, "1<<_UFFDIO_REGISTER" },
		{ 0x2, "1<<_UFFDIO_UNREGISTER" },
		{ 0x4, "1<<_UFFDIO_WAKE" },
		{ 0x8, "1<<_UFFDIO_COPY" },
		{ 0x10, "1<<_UFFDIO_ZEROPAGE" },
		{ 0x20, "1<<_UFFDIO_MOVE" },
		{ 0x40, "1<<_UFFDIO_WRITEPROTECT" },
		{ 0x80, "1<<_UFFDIO_CONTINUE" },
		{ 0x100, "1<<_UFFDIO_POISON" },
		{ 0x8000000000000000, "1<<_UFFDIO_API" },
	},
	.count = 10,
	.unknown = "_UFFDIO_???",
};

const struct weir_constants weir_userfault_register_modes = {
	WEIR_ENTRIES(32){
		{ 0x1, "UFFDIO_REGISTER_MODE_MISSING" },
		{ 0x2, "UFFDIO_REGISTER_MODE_WP" },
		{ 0x4, "UFFDIO_REGISTER_MODE_MINOR" },
	},
	.count = 3,
	.unknown = "UFFDIO_REGISTER_MODE_???",
};

const struct weir_constants weir_userfault_copy_modes = {
	WEIR_ENTRIES(32){
		{ 0x1, "UFFDIO_COPY_MODE_DONTWAKE" },
		{ 0x2, "UFFDIO_COPY_MODE_WP" },
	},
	.count = 2,
	.unknown = "UFFDIO_COPY_???",
};

const struct weir_constants weir_userfault_zero_modes = {
	WEIR_ENTRIES(32){
		{ 0x1, "UFFDIO_ZEROPAGE_MODE_DONTWAKE" },
	},
	.count = 1,
	.unknown = "UFFDIO_ZEROPAGE_???",
};

const struct weir_constants weir_userfault_continue_modes = {
	WEIR_ENTRIES(32){
		{ 0x1, "UFFDIO_CONTINUE_MODE_DONTWAKE" },
	},
	.count = 1,
	.unknown = "UFFDIO_CONTINUE_MODE_???",
};

const struct weir_constants weir_userfault_poison_modes = {
	WEIR_ENTRIES(32){
		{ 0x1, "UFFDIO_POISON_MODE_DONTWAKE" },
	},
	.count = 1,
	.unknown = "UFFDIO_POISON_MODE_???",
};

const struct weir_constants weir_userfault_protect_modes = {
	WEIR_ENTRIES(40){
		{ 0x1, "UFFDIO_WRITEPROTECT_MODE_WP" },
		{ 0x2, "UFFDIO_WRITEPROTECT_MODE_DONTWAKE" },
	},
	.count = 2,
	.unknown = "UFFDIO_WRITEPROTECT_MODE_???",
};

const struct weir_constants weir_seccomp_response_flags = {
	WEIR_ENTRIES(40){
		{ 0x1, "SECCOMP_USER_NOTIF_FLAG_CONTINUE" },
	},
	.count = 1,
	.unknown = "SECCOMP_USER_NOTIF_FLAG_???",
};

const struct weir_constants weir_seccomp_addfd_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "SECCOMP_ADDFD_FLAG_SETFD" },
		{ 0x2, "SECCOMP_ADDFD_FLAG_SEND" },
	},
	.count = 2,
	.unknown = "SECCOMP_ADDFD_FLAG_???",
};

const struct weir_constants weir_seccomp_listener_flags = {
	WEIR_ENTRIES(40){
		{ 0x1, "SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP" },
	},
	.count = 1,
	.unknown = "SECCOMP_USER_NOTIF_???",
};

const struct weir_constants weir_mapper_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "DM_READONLY_FLAG" },
		{ 0x2, "DM_SUSPEND_FLAG" },
		{ 0x4, "DM_EXISTS_FLAG" },
		{ 0x8, "DM_PERSISTENT_DEV_FLAG" },
		{ 0x10, "DM_STATUS_TABLE_FLAG" },
		{ 0x20, "DM_ACTIVE_PRESENT_FLAG" },
		{ 0x40, "DM_INACTIVE_PRESENT_FLAG" },
		{ 0x100, "DM_BUFFER_FULL_FLAG" },
		{ 0x200, "DM_SKIP_BDGET_FLAG" },
		{ 0x400, "DM_SKIP_LOCKFS_FLAG" },
		{ 0x800, "DM_NOFLUSH_FLAG" },
		{ 0x1000, "DM_QUERY_INACTIVE_TABLE_FLAG" },
		{ 0x2000, "DM_UEVENT_GENERATED_FLAG" },
		{ 0x4000, "DM_UUID_FLAG" },
		{ 0x8000, "DM_SECURE_DATA_FLAG" },
		{ 0x10000, "DM_DATA_OUT_FLAG" },
		{ 0x20000, "DM_DEFERRED_REMOVE" },
		{ 0x40000, "DM_INTERNAL_SUSPEND_FLAG" },
		{ 0x80000, "DM_IMA_MEASUREMENT_FLAG" },
	},
	.count = 19,
	.unknown = "DM_???",
};

const struct weir_constants weir_ata_commands = {
	WEIR_ENTRIES(32){
		{ 0x0, "ATA_CMD_NOP" },
		{ 0x3, "ATA_CMD_CFA_REQ_EXT_ERR" },
		{ 0x6, "ATA_CMD_DSM" },
		{ 0x8, "ATA_CMD_DEV_RESET" },
		{ 0xb, "ATA_CMD_REQ_SENSE_DATA" },
		{ 0x10, "ATA_CMD_RESTORE" },
		{ 0x20, "ATA_CMD_PIO_READ" },
		{ 0x22, "ATA_CMD_READ_LONG" },
		{ 0x23, "ATA_CMD_READ_LONG_ONCE" },
		{ 0x24, "ATA_CMD_PIO_READ_EXT" },
		{ 0x25, "ATA_CMD_READ_EXT" },
		{ 0x26, "ATA_CMD_READ_QUEUED" },
		{ 0x27, "ATA_CMD_READ_NATIVE_MAX_EXT" },
		{ 0x29, "ATA_CMD_READ_MULTI_EXT" },
		{ 0x2a, "ATA_CMD_READ_STREAM_DMA_EXT" },
		{ 0x2b, "ATA_CMD_READ_STREAM_EXT" },
		{ 0x2f, "ATA_CMD_READ_LOG_EXT" },
		{ 0x30, "ATA_CMD_PIO_WRITE" },
		{ 0x32, "ATA_CMD_WRITE_LONG" },
		{ 0x33, "ATA_CMD_WRITE_LONG_ONCE" },
		{ 0x34, "ATA_CMD_PIO_WRITE_EXT" },
		{ 0x35, "ATA_CMD_WRITE_EXT" },
		{ 0x36, "ATA_CMD_WRITE_QUEUED" },
		{ 0x37, "ATA_CMD_SET_MAX_EXT" },
		{ 0x38, "ATA_CMD_CFA_WRITE_NE" },
		{ 0x39, "ATA_CMD_WRITE_MULTI_EXT" },
		{ 0x3a, "ATA_CMD_WRITE_STREAM_DMA_EXT" },
		{ 0x3b, "ATA_CMD_WRITE_STREAM_EXT" },
		{ 0x3d, "ATA_CMD_WRITE_FUA_EXT" },
		{ 0x3e, "ATA_CMD_WRITE_QUEUED_FUA_EXT" },
		{ 0x3f, "ATA_CMD_WRITE_LOG_EXT" },
		{ 0x40, "ATA_CMD_VERIFY" },
		{ 0x42, "ATA_CMD_VERIFY_EXT" },
		{ 0x45, "ATA_CMD_WRITE_UNCORR_EXT" },
		{ 0x47, "ATA_CMD_READ_LOG_DMA_EXT" },
		{ 0x4a, "ATA_CMD_ZAC_MGMT_IN" },
		{ 0x51, "ATA_CMD_CONFIG_STREAM" },
		{ 0x57, "ATA_CMD_WRITE_LOG_DMA_EXT" },
		{ 0x5b, "ATA_CMD_TRUSTED_NONDATA" },
		{ 0x5c, "ATA_CMD_TRUSTED_RCV" },
		{ 0x5d, "ATA_CMD_TRUSTED_RCV_DMA" },
		{ 0x5e, "ATA_CMD_TRUSTED_SND" },
		{ 0x5f, "ATA_CMD_TRUSTED_SND_DMA" },
		{ 0x60, "ATA_CMD_FPDMA_READ" },
		{ 0x61, "ATA_CMD_FPDMA_WRITE" },
		{ 0x63, "ATA_CMD_NCQ_NON_DATA" },
		{ 0x64, "ATA_CMD_FPDMA_SEND" },
		{ 0x65, "ATA_CMD_FPDMA_RECV" },
		{ 0x87, "ATA_CMD_CFA_TRANS_SECT" },
		{ 0x90, "ATA_CMD_EDD" },
		{ 0x91, "ATA_CMD_INIT_DEV_PARAMS" },
		{ 0x92, "ATA_CMD_DOWNLOAD_MICRO" },
		{ 0x93, "ATA_CMD_DOWNLOAD_MICRO_DMA" },
		{ 0x9f, "ATA_CMD_ZAC_MGMT_OUT" },
		{ 0xa0, "ATA_CMD_PACKET" },
		{ 0xa1, "ATA_CMD_ID_ATAPI" },
		{ 0xa2, "ATA_CMD_SERVICE" },
		{ 0xb0, "ATA_CMD_SMART" },
		{ 0xb1, "ATA_CMD_CONF_OVERLAY" },
		{ 0xb4, "ATA_CMD_SANITIZE_DEVICE" },
		{ 0xc0, "ATA_CMD_CFA_ERASE" },
		{ 0xc4, "ATA_CMD_READ_MULTI" },
		{ 0xc5, "ATA_CMD_WRITE_MULTI" },
		{ 0xc6, "ATA_CMD_SET_MULTI" },
		{ 0xc8, "ATA_CMD_READ" },
		{ 0xca, "ATA_CMD_WRITE" },
		{ 0xcd, "ATA_CMD_CFA_WRITE_MULT_NE" },
		{ 0xce, "ATA_CMD_WRITE_MULTI_FUA_EXT" },
		{ 0xd1, "ATA_CMD_CHK_MED_CRD_TYP" },
		{ 0xde, "ATA_CMD_MEDIA_LOCK" },
		{ 0xdf, "ATA_CMD_MEDIA_UNLOCK" },
		{ 0xe0, "ATA_CMD_STANDBYNOW1" },
		{ 0xe1, "ATA_CMD_IDLEIMMEDIATE" },
		{ 0xe2, "ATA_CMD_STANDBY" },
		{ 0xe3, "ATA_CMD_IDLE" },
		{ 0xe4, "ATA_CMD_PMP_READ" },
		{ 0xe5, "ATA_CMD_CHK_POWER" },
		{ 0xe6, "ATA_CMD_SLEEP" },
		{ 0xe7, "ATA_CMD_FLUSH" },
		{ 0xe8, "ATA_CMD_PMP_WRITE" },
		{ 0xe9, "ATA_CMD_PMP_READ_DMA" },
		{ 0xea, "ATA_CMD_FLUSH_EXT" },
		{ 0xeb, "ATA_CMD_PMP_WRITE_DMA" },
		{ 0xec, "ATA_CMD_ID_ATA" },
		{ 0xef, "ATA_CMD_SET_FEATURES" },
		{ 0xf1, "ATA_CMD_SEC_SET_PASS" },
		{ 0xf2, "ATA_CMD_SEC_UNLOCK" },
		{ 0xf3, "ATA_CMD_SEC_ERASE_PREP" },
		{ 0xf4, "ATA_CMD_SEC_ERASE_UNIT" },
		{ 0xf5, "ATA_CMD_SEC_FREEZE_LOCK" },
		{ 0xf6, "ATA_CMD_SEC_DISABLE_PASS" },
		{ 0xf8, "ATA_CMD_READ_NATIVE_MAX" },
		{ 0xf9, "ATA_CMD_SET_MAX" },
	},
	.count = 93,
	.unknown = "ATA_CMD_???",
};

const struct weir_constants weir_ide_bus_states = {
	WEIR_ENTRIES(24){
		{ 0x0, "BUSSTATE_OFF" },
		{ 0x1, "BUSSTATE_ON" },
		{ 0x2, "BUSSTATE_TRISTATE" },
	},
	.count = 3,
	.unknown = "BUSSTATE_???",
};

const struct weir_constants weir_ide_niceness = {
	WEIR_ENTRIES(32){
		{ 0x1, "1 << IDE_NICE_DSC_OVERLAP" },
		{ 0x2, "1 << IDE_NICE_ATAPI_OVERLAP" },
		{ 0x8, "1 << IDE_NICE_1" },
		{ 0x4, "1 << IDE_NICE_0" },
		{ 0x10, "1 << IDE_NICE_2" },
	},
	.count = 5,
	.unknown = "IDE_NICE_???",
};

const struct weir_constants weir_bsg_protocols = {
	WEIR_ENTRIES(24){
		{ 0x0, "BSG_PROTOCOL_SCSI" },
	},
	.count = 1,
	.unknown = "BSG_PROTOCOL_???",
};

const struct weir_constants weir_bsg_subprotocols = {
	WEIR_ENTRIES(32){
		{ 0x0, "BSG_SUB_PROTOCOL_SCSI_CMD" },
		{ 0x1, "BSG_SUB_PROTOCOL_SCSI_TMF" },
		{ 0x2, "BSG_SUB_PROTOCOL_SCSI_TRANSPORT" },
	},
	.count = 3,
	.unknown = "BSG_SUB_PROTOCOL_???",
};

const struct weir_constants weir_bsg_flags = {
	WEIR_ENTRIES(24){
		{ 0x10, "BSG_FLAG_Q_AT_TAIL" },
		{ 0x20, "BSG_FLAG_Q_AT_HEAD" },
	},
	.count = 2,
	.unknown = "BSG_FLAG_???",
};

const struct weir_constants weir_scsi_directions = {
	WEIR_ENTRIES(24){
		{ 0xffffffff, "SG_DXFER_NONE" },
		{ 0xfffffffe, "SG_DXFER_TO_DEV" },
		{ 0xfffffffd, "SG_DXFER_FROM_DEV" },
		{ 0xfffffffc, "SG_DXFER_TO_FROM_DEV" },
		{ 0xfffffffb, "SG_DXFER_UNKNOWN" },
	},
	.count = 5,
	.unknown = "SG_DXFER_???",
};

const struct weir_constants weir_scsi_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "SG_FLAG_DIRECT_IO" },
		{ 0x2, "SG_FLAG_UNUSED_LUN_INHIBIT" },
		{ 0x4, "SG_FLAG_MMAP_IO" },
		{ 0x10000, "SG_FLAG_NO_DXFER" },
		{ 0x10, "SG_FLAG_Q_AT_TAIL" },
		{ 0x20, "SG_FLAG_Q_AT_HEAD" },
	},
	.count = 6,
	.unknown = "SG_FLAG_???",
};

const struct weir_constants weir_scsi_outcomes = {
	WEIR_ENTRIES(24){
		{ 0x1, "SG_INFO_CHECK" },
		{ 0x2, "SG_INFO_DIRECT_IO" },
		{ 0x4, "SG_INFO_MIXED_IO" },
	},
	.count = 3,
	.unknown = "SG_INFO_???",
};

const struct weir_constants weir_scsi_resets = {
	WEIR_ENTRIES(24){
		{ 0x0, "SG_SCSI_RESET_NOTHING" },
		{ 0x1, "SG_SCSI_RESET_DEVICE" },
		{ 0x2, "SG_SCSI_RESET_BUS" },
		{ 0x3, "SG_SCSI_RESET_HOST" },
		{ 0x4, "SG_SCSI_RESET_TARGET" },
	},
	.count = 5,
	.unknown = "SG_SCSI_RESET_???",
};
