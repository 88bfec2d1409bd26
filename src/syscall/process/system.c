/* The machine as a whole: its names, its log, its modules and its restart. */
#include "syscall/process/generated/system.h"

#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

/* clang-format off */
#define UTSNAME(size) { "sysname", CHARS(size) }, { "nodename", CHARS(size) }, \
	{ "release", CHARS(size), VERBOSE }, { "version", CHARS(size), VERBOSE }, \
	{ "machine", CHARS(size), VERBOSE }
#define HOST_NAME FIELDS({ "name", BUFFER_WITH(.count = 64, PRINTER(host_name)), IN, BY(1) }, \
	{ "size", UINT })
#define EXPLAINED(table) ENUM_OF(table, BYTES(4), PRINTER(decimal_with_name))
/* After E2BIG, this is the size that is needed. */
#define LSM_SIZE LENGTH, INOUT, .flags = WEIR_FIELD_EVEN_FAILED

const struct weir_type weir_type_lsm_context = {
	MEMBERS({ "id", ENUM_OF(lsm_context_ids, BYTES(8)) }, { "flags", HEX64 }, { "len", U64 },
		{ "ctx_len", U64 })
};

static const struct weir_type sysinfo = {
	MEMBERS({ "uptime", ULONG }, { "loads", ABRIDGED(ULONG, 3) }, { "totalram", ULONG },
		{ "freeram", ULONG }, { "sharedram", ULONG }, { "bufferram", ULONG },
		{ "totalswap", ULONG }, { "freeswap", ULONG }, { "procs", U16 }, { "totalhigh", ULONG },
		{ "freehigh", ULONG }, { "mem_unit", UINT })
};

static const struct weir_field syslog_reading[] = {
	{ "buf", BUFFER, OUT, BY_RESULT }, { "size", INT }, { 0 },
};

static const struct weir_case syslog_cases[] = {
	{ UAPI_SYSLOG_ACTION_READ, syslog_reading },
	{ UAPI_SYSLOG_ACTION_READ_ALL, syslog_reading },
	{ UAPI_SYSLOG_ACTION_READ_CLEAR, syslog_reading },
	{ UAPI_SYSLOG_ACTION_CONSOLE_LEVEL,
	  FIELDS({ "buf", ADDRESS }, { "level", EXPLAINED(log_levels) }) },
	{ UAPI_SYSLOG_ACTION_CLOSE }, { UAPI_SYSLOG_ACTION_OPEN }, { UAPI_SYSLOG_ACTION_CLEAR },
	{ UAPI_SYSLOG_ACTION_CONSOLE_OFF }, { UAPI_SYSLOG_ACTION_CONSOLE_ON },
	{ UAPI_SYSLOG_ACTION_SIZE_UNREAD }, { UAPI_SYSLOG_ACTION_SIZE_BUFFER },
};

static const struct weir_case reboot_cases[] = {
	{ UAPI_LINUX_REBOOT_CMD_RESTART2, FIELDS({ "arg", STRING }) },
};

static const struct weir_type kexec_segment = {
	MEMBERS({ "buf", ADDRESS }, { "bufsz", ULONG }, { "mem", ADDRESS }, { "memsz", ULONG })
};

const struct weir_row weir_system_rows[] = {
	{ SYS(uname), 0,
	  FIELDS({ "buf", POINTER(STRUCT(UTSNAME(65), { "domainname", CHARS(65), VERBOSE })), OUT }) },
	{ SYS(olduname), 0, FIELDS({ "buf", HEX_LONG }) },
	{ SYS(oldolduname), 0, FIELDS({ "buf", HEX_LONG }) },
	{ SYS(sethostname), 0, HOST_NAME },
	{ SYS(setdomainname), 0, HOST_NAME },
	{ SYS(sysinfo), 0, FIELDS({ "info", POINTER(&sysinfo), OUT }) },
	{ SYS(getrandom), 0,
	  FIELDS({ "buf", BUFFER_WITH(.flags = WEIR_TYPE_HEX), OUT, BY_RESULT }, { "size", ULONG },
		 { "flags", FLAGS(getrandom_flags) }) },
	{ SYS(syslog), 0,
	  FIELDS({ "type", EXPLAINED(syslog_actions) },
		 CHOICE(0, syslog_cases, .otherwise = FIELDS({ "buf", ADDRESS }, { "size", INT }))) },
	{ SYS(vhangup) },
	{ SYS(iopl), 0, FIELDS({ "level", INT }) },
	{ SYS(ioperm), 0, FIELDS({ "from", HEX_LONG }, { "num", HEX_LONG }, { "turn_on", INT }) },

	{ SYS(init_module), 0,
	  FIELDS({ "module_image", ADDRESS }, { "size", ULONG }, { "param_values", STRING }) },
	{ SYS(finit_module), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "param_values", STRING }, { "flags", FLAGS(module_init_flags) }) },
	{ SYS(delete_module), 0, FIELDS({ "name", STRING }, { "flags", FLAGS(module_delete_flags) }) },

	{ SYS(reboot), 0,
	  FIELDS({ "magic", ENUM(reboot_first_magics) }, { "magic2", ENUM(reboot_second_magics) },
		 { "op", ENUM(reboot_commands) }, CHOICE(2, reboot_cases)) },
	{ SYS(kexec_load), 0,
	  FIELDS({ "entry", ADDRESS }, { "nr_segments", ULONG },
		 { "segments", ARRAY(&kexec_segment, PRINTER(kexec_segments)), IN, BY(1) },
		 { "flags", NUMBER(HEX, WORD, PRINTER(kexec_flags)) }) },
	{ SYS(kexec_file_load), CLASS_DESC,
	  FIELDS({ "kernel_fd", FD }, { "initrd_fd", FD }, { "cmdline_len", ULONG },
		 { "cmdline", BUFFER, IN, BY(2) }, { "flags", FLAGS_OF(kexec_file_flags, WORD) }) },

	{ SYS(lsm_get_self_attr), 0,
	  FIELDS({ "attr", ENUM(lsm_attributes) },
		 { "ctx", BUFFER_WITH(.count = WEIR_LARGEST_LSM_REPLY), OUT, BY_LENGTH(2) },
		 { "size", LSM_SIZE }, { "flags", FLAGS(lsm_flags) },
		 { "ctx", POINTER(U64), AT(1), IF_BITS(3, UAPI_LSM_FLAG_SINGLE) }),
	  PRINTER(lsm_get_self_attr) },
	{ SYS(lsm_set_self_attr), 0,
	  FIELDS({ "attr", ENUM(lsm_attributes) },
		 { "ctx", BUFFER_WITH(.count = WEIR_PAGE_SIZE, PRINTER(lsm_context)), IN, BY(2) },
		 { "size", UINT }, { "flags", HEX32 }) },
	{ SYS(lsm_list_modules), 0,
	  FIELDS({ "ids", ARRAY(ENUM_OF(lsm_ids, BYTES(8))), OUT, BY_RESULT }, { "size", LSM_SIZE },
		 { "flags", HEX32 }) },
	{ 0 },
};
/* clang-format on */
