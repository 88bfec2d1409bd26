/* Generated from system.constants by scripts/generate_constants.py. */
#include "syscall/process/generated/system.h"

const struct weir_constants weir_getrandom_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "GRND_NONBLOCK" },
		{ 0x2, "GRND_RANDOM" },
		{ 0x4, "GRND_INSECURE" },
	},
	.count = 3,
	.unknown = "GRND_???",
};

const struct weir_constants weir_syslog_actions = {
	WEIR_ENTRIES(32){
		{ 0x0, "SYSLOG_ACTION_CLOSE" },
		{ 0x1, "SYSLOG_ACTION_OPEN" },
		{ 0x2, "SYSLOG_ACTION_READ" },
		{ 0x3, "SYSLOG_ACTION_READ_ALL" },
		{ 0x4, "SYSLOG_ACTION_READ_CLEAR" },
		{ 0x5, "SYSLOG_ACTION_CLEAR" },
		{ 0x6, "SYSLOG_ACTION_CONSOLE_OFF" },
		{ 0x7, "SYSLOG_ACTION_CONSOLE_ON" },
		{ 0x8, "SYSLOG_ACTION_CONSOLE_LEVEL" },
		{ 0x9, "SYSLOG_ACTION_SIZE_UNREAD" },
		{ 0xa, "SYSLOG_ACTION_SIZE_BUFFER" },
	},
	.count = 11,
	.unknown = "SYSLOG_ACTION_???",
};

const struct weir_constants weir_log_levels = {
	WEIR_ENTRIES(24){
		{ 0x0, "LOGLEVEL_EMERG" },
		{ 0x1, "LOGLEVEL_ALERT" },
		{ 0x2, "LOGLEVEL_CRIT" },
		{ 0x3, "LOGLEVEL_ERR" },
		{ 0x4, "LOGLEVEL_WARNING" },
		{ 0x5, "LOGLEVEL_NOTICE" },
		{ 0x6, "LOGLEVEL_INFO" },
		{ 0x7, "LOGLEVEL_DEBUG" },
		{ 0x8, "LOGLEVEL_DEBUG+1" },
	},
	.count = 9,
	.unknown = "LOGLEVEL_???",
};

const struct weir_constants weir_reboot_first_magics = {
	WEIR_ENTRIES(24){
		{ 0xfee1dead, "LINUX_REBOOT_MAGIC1" },
	},
	.count = 1,
	.unknown = "LINUX_REBOOT_MAGIC_???",
};

const struct weir_constants weir_reboot_second_magics = {
	WEIR_ENTRIES(24){
		{ 0x5121996, "LINUX_REBOOT_MAGIC2A" },
		{ 0x16041998, "LINUX_REBOOT_MAGIC2B" },
		{ 0x20112000, "LINUX_REBOOT_MAGIC2C" },
		{ 0x28121969, "LINUX_REBOOT_MAGIC2" },
	},
	.count = 4,
	.unknown = "LINUX_REBOOT_MAGIC_???",
};

const struct weir_constants weir_reboot_commands = {
	WEIR_ENTRIES(32){
		{ 0x0, "LINUX_REBOOT_CMD_CAD_OFF" },
		{ 0x1234567, "LINUX_REBOOT_CMD_RESTART" },
		{ 0x4321fedc, "LINUX_REBOOT_CMD_POWER_OFF" },
		{ 0x45584543, "LINUX_REBOOT_CMD_KEXEC" },
		{ 0x89abcdef, "LINUX_REBOOT_CMD_CAD_ON" },
		{ 0xa1b2c3d4, "LINUX_REBOOT_CMD_RESTART2" },
		{ 0xcdef0123, "LINUX_REBOOT_CMD_HALT" },
		{ 0xd000fce2, "LINUX_REBOOT_CMD_SW_SUSPEND" },
	},
	.count = 8,
	.unknown = "LINUX_REBOOT_CMD_???",
};

const struct weir_constants weir_module_init_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "MODULE_INIT_IGNORE_MODVERSIONS" },
		{ 0x2, "MODULE_INIT_IGNORE_VERMAGIC" },
		{ 0x4, "MODULE_INIT_COMPRESSED_FILE" },
	},
	.count = 3,
	.unknown = "MODULE_INIT_???",
};

const struct weir_constants weir_module_delete_flags = {
	WEIR_ENTRIES(16){
		{ 0x800, "O_NONBLOCK" },
		{ 0x200, "O_TRUNC" },
	},
	.count = 2,
	.unknown = "O_???",
};

const struct weir_constants weir_kexec_arches = {
	WEIR_ENTRIES(24){
		{ 0x0, "KEXEC_ARCH_DEFAULT" },
		{ 0x30000, "KEXEC_ARCH_386" },
		{ 0x40000, "KEXEC_ARCH_68K" },
		{ 0x80000, "KEXEC_ARCH_MIPS" },
		{ 0xa0000, "KEXEC_ARCH_MIPS_LE" },
		{ 0xf0000, "KEXEC_ARCH_PARISC" },
		{ 0x140000, "KEXEC_ARCH_PPC" },
		{ 0x150000, "KEXEC_ARCH_PPC64" },
		{ 0x160000, "KEXEC_ARCH_S390" },
		{ 0x280000, "KEXEC_ARCH_ARM" },
		{ 0x2a0000, "KEXEC_ARCH_SH" },
		{ 0x320000, "KEXEC_ARCH_IA_64" },
		{ 0x3e0000, "KEXEC_ARCH_X86_64" },
		{ 0xb70000, "KEXEC_ARCH_AARCH64" },
		{ 0xf30000, "KEXEC_ARCH_RISCV" },
		{ 0x1020000, "KEXEC_ARCH_LOONGARCH" },
	},
	.count = 16,
	.unknown = "KEXEC_ARCH_???",
};

const struct weir_constants weir_kexec_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "KEXEC_ON_CRASH" },
		{ 0x2, "KEXEC_PRESERVE_CONTEXT" },
		{ 0x4, "KEXEC_UPDATE_ELFCOREHDR" },
		{ 0x8, "KEXEC_CRASH_HOTPLUG_SUPPORT" },
	},
	.count = 4,
	.unknown = "KEXEC_???",
};

const struct weir_constants weir_kexec_file_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "KEXEC_FILE_UNLOAD" },
		{ 0x2, "KEXEC_FILE_ON_CRASH" },
		{ 0x4, "KEXEC_FILE_NO_INITRAMFS" },
		{ 0x8, "KEXEC_FILE_DEBUG" },
		{ 0x10, "KEXEC_FILE_NO_CMA" },
		{ 0x20, "KEXEC_FILE_FORCE_DTB" },
	},
	.count = 6,
	.unknown = "KEXEC_FILE_???",
};

const struct weir_constants weir_lsm_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "LSM_ATTR_UNDEF" },
		{ 0x64, "LSM_ATTR_CURRENT" },
		{ 0x65, "LSM_ATTR_EXEC" },
		{ 0x66, "LSM_ATTR_FSCREATE" },
		{ 0x67, "LSM_ATTR_KEYCREATE" },
		{ 0x68, "LSM_ATTR_PREV" },
		{ 0x69, "LSM_ATTR_SOCKCREATE" },
	},
	.count = 7,
	.unknown = "LSM_ATTR_???",
};

const struct weir_constants weir_lsm_context_ids = {
	WEIR_ENTRIES(24){
		{ 0x0, "LSM_ID_UNDEF" },
		{ 0x64, "LSM_ID_CAPABILITY" },
		{ 0x65, "LSM_ID_SELINUX" },
		{ 0x66, "LSM_ID_SMACK" },
		{ 0x67, "LSM_ID_TOMOYO" },
		{ 0x68, "LSM_ID_APPARMOR" },
		{ 0x69, "LSM_ID_YAMA" },
		{ 0x6a, "LSM_ID_LOADPIN" },
		{ 0x6b, "LSM_ID_SAFESETID" },
		{ 0x6c, "LSM_ID_LOCKDOWN" },
		{ 0x6d, "LSM_ID_BPF" },
		{ 0x6e, "LSM_ID_LANDLOCK" },
		{ 0x6f, "LSM_ID_IMA" },
		{ 0x70, "LSM_ID_EVM" },
		{ 0x71, "LSM_ID_IPE" },
	},
	.count = 15,
};

const struct weir_constants weir_lsm_ids = {
	WEIR_ENTRIES(24){
		{ 0x0, "LSM_ID_UNDEF" },
		{ 0x64, "LSM_ID_CAPABILITY" },
		{ 0x65, "LSM_ID_SELINUX" },
		{ 0x66, "LSM_ID_SMACK" },
		{ 0x67, "LSM_ID_TOMOYO" },
		{ 0x68, "LSM_ID_APPARMOR" },
		{ 0x69, "LSM_ID_YAMA" },
		{ 0x6a, "LSM_ID_LOADPIN" },
		{ 0x6b, "LSM_ID_SAFESETID" },
		{ 0x6c, "LSM_ID_LOCKDOWN" },
		{ 0x6d, "LSM_ID_BPF" },
		{ 0x6e, "LSM_ID_LANDLOCK" },
		{ 0x6f, "LSM_ID_IMA" },
		{ 0x70, "LSM_ID_EVM" },
		{ 0x71, "LSM_ID_IPE" },
	},
	.count = 15,
	.unknown = "LSM_ID_???",
};

const struct weir_constants weir_lsm_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "LSM_FLAG_SINGLE" },
	},
	.count = 1,
	.unknown = "LSM_FLAG_???",
};
