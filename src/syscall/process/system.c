/* The machine as a whole: its names, its log, its modules and its restart. */
#include <linux/kexec.h>

#include "syscall/process/generated/system.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

enum {
	HEADER_SIZE = 32,
	LENGTH_OFFSET = 16,
	LABEL_LENGTH_OFFSET = 24,
};

/* Shows the context at the start of `bytes`, and returns the length that it claims. */
static uint64_t show_context(struct weir_decoder *decoder, const char *name,
			     struct weir_reader bytes, uint64_t address, size_t given)
{
	struct weir_value header = { .type = &weir_type_lsm_context,
				     .bytes = bytes.next,
				     .size = HEADER_SIZE };
	uint64_t length = weir_value_at(&header, LENGTH_OFFSET, sizeof(uint64_t));
	uint64_t label = weir_value_at(&header, LABEL_LENGTH_OFFSET, sizeof(uint64_t));
	size_t room = WEIR_MAX(WEIR_MIN(length, given), HEADER_SIZE) - HEADER_SIZE;
	size_t size = WEIR_MIN(label, room);
	size_t limit = decoder->detail->string_limit;

	weir_emit_open(decoder, name, &weir_group_struct);
	weir_decode_members(decoder, &header);
	if (HEADER_SIZE + WEIR_MIN(size, limit + 1) > bytes.left)
		weir_emit_unread(decoder, "ctx", address + HEADER_SIZE);
	else if (size)
		weir_emit_string(decoder, "ctx", bytes.next + HEADER_SIZE, WEIR_MIN(size, limit),
				 WEIR_STRING_HEX | (size > limit ? WEIR_STRING_CUT : 0));
	weir_emit_close(decoder);
	return length;
}

/* At least one header's worth of memory; or else none, and the address has been shown. */
static struct weir_reader peek_contexts(struct weir_decoder *decoder, uint64_t address, size_t size)
{
	struct weir_reader bytes = { 0 };

	if (decoder->verbose && size >= HEADER_SIZE)
		bytes = weir_peek_some(decoder, address, size);
	if (bytes.left >= HEADER_SIZE)
		return bytes;
	weir_emit_unread(decoder, "ctx", address);
	return (struct weir_reader){ 0 };
}

static void print_lsm_context(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_reader bytes =
		peek_contexts(decoder, value->number, WEIR_MIN(value->count, WEIR_PAGE_SIZE));

	if (bytes.left)
		show_context(decoder, value->name, bytes, value->number,
			     WEIR_MIN(value->count, WEIR_PAGE_SIZE));
}

static void show_contexts(struct weir_decoder *decoder, uint64_t address, uint32_t size)
{
	struct weir_reader bytes =
		peek_contexts(decoder, address, WEIR_MIN(size, WEIR_LARGEST_LSM_REPLY));

	if (!bytes.left)
		return;
	weir_emit_open(decoder, "ctx", &weir_group_array);
	for (size_t index = 0; bytes.left; index++) {
		if (bytes.left < HEADER_SIZE) {
			weir_emit_fault(decoder, address);
			break;
		}
		if (index >= weir_element_limit(decoder)) {
			weir_emit_mark(decoder, WEIR_MARK_MORE);
			break;
		}
		uint64_t length = show_context(decoder, NULL, bytes, address, bytes.left);

		if (length < HEADER_SIZE)
			break;
		weir_reader_take(&bytes, length);
		address += length;
	}
	weir_emit_close(decoder);
}

static bool show_wanted_module(struct weir_decoder *decoder)
{
	uint64_t header[HEADER_SIZE / sizeof(uint64_t)];
	uint32_t room;

	if (!(decoder->args[3] & UAPI_LSM_FLAG_SINGLE) || !decoder->verbose ||
	    !weir_peek_before(decoder, decoder->args[2], &room, sizeof(room)) ||
	    !weir_peek_before(decoder, decoder->args[1], header, sizeof(header)))
		return false;
	if (!decoder->exit)
		weir_decode_bytes(decoder, "wanted", &weir_type_lsm_context, header,
				  sizeof(*header));
	return true;
}

static void print_lsm_get_self_attr(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t before = 0, after = 0;

	weir_peek_before(decoder, decoder->args[2], &before, sizeof(before));
	if (!decoder->exit) {
		weir_emit_enum(decoder, "attr", &weir_lsm_attributes, (uint32_t)decoder->args[0]);
		if (show_wanted_module(decoder))
			weir_decode_continue(decoder);
		else
			weir_emit_pause(decoder);
		return;
	}
	if (show_wanted_module(decoder) && !decoder->emitter->structured)
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	if (!decoder->failed)
		weir_peek_into(decoder, decoder->args[2], &after, sizeof(after));
	show_contexts(decoder, decoder->args[1], WEIR_MIN(before, after));
	weir_decode_number(decoder, "size", &weir_type_length, decoder->args[2]);
	weir_emit_flags(decoder, "flags", &weir_lsm_flags, (uint32_t)decoder->args[3]);
}

static void print_lsm_ids(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t room;

	weir_decode_if(decoder, value,
		       weir_peek_before(decoder, decoder->args[1], &room, sizeof(room)));
}

static void print_host_name(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (value->count > value->type->count)
		weir_emit_unread(decoder, value->name, value->number);
	else
		weir_decode_counted(decoder, value->name, &weir_type_buffer, value->number,
				    value->count);
}

static void print_kexec_segments(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_if(decoder, value, value->count <= KEXEC_SEGMENT_MAX);
}

static void print_kexec_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t flags = value->number & ~(uint64_t)KEXEC_ARCH_MASK;

	weir_emit_open(decoder, value->name, &weir_group_or);
	weir_emit_enum(decoder, NULL, &weir_kexec_arches, value->number & KEXEC_ARCH_MASK);
	if (flags)
		weir_emit_flags(decoder, NULL, &weir_kexec_flags, flags);
	weir_emit_close(decoder);
}

/* clang-format off */
#define UTSNAME(size) { "sysname", CHARS(size) }, { "nodename", CHARS(size) }, \
	{ "release", CHARS(size), VERBOSE }, { "version", CHARS(size), VERBOSE }, \
	{ "machine", CHARS(size), VERBOSE }
#define HOST_NAME FIELDS({ "name", BUFFER_WITH(.count = 64, PRINTER(print_host_name)), IN, BY(1) }, \
	{ "size", UINT })
#define EXPLAINED(table) ENUM_OF(table, BYTES(4), PRINTER(weir_print_decimal_with_name))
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
		{ "freehigh", ULONG }, { "mem_unit", UINT }),
	.size = { 112, 64 }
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
		 { "segments", ARRAY(&kexec_segment, PRINTER(print_kexec_segments)), IN, BY(1) },
		 { "flags", NUMBER(HEX, WORD, PRINTER(print_kexec_flags)) }) },
	{ SYS(kexec_file_load), CLASS_DESC,
	  FIELDS({ "kernel_fd", FD }, { "initrd_fd", FD }, { "cmdline_len", ULONG },
		 { "cmdline", BUFFER, IN, BY(2) }, { "flags", FLAGS_OF(kexec_file_flags, WORD) }) },

	{ SYS(lsm_get_self_attr), 0,
	  FIELDS({ "attr", ENUM(lsm_attributes) },
		 { "ctx", BUFFER_WITH(.count = WEIR_LARGEST_LSM_REPLY), OUT, BY_LENGTH(2) },
		 { "size", LSM_SIZE }, { "flags", FLAGS(lsm_flags) },
		 { "ctx", POINTER(&weir_type_lsm_context), AT(1), IF_BITS(3, UAPI_LSM_FLAG_SINGLE) }),
	  PRINTER(print_lsm_get_self_attr) },
	{ SYS(lsm_set_self_attr), 0,
	  FIELDS({ "attr", ENUM(lsm_attributes) },
		 { "ctx", BUFFER_WITH(.count = WEIR_PAGE_SIZE, PRINTER(print_lsm_context)), IN, BY(2) },
		 { "size", UINT }, { "flags", HEX32 }) },
	{ SYS(lsm_list_modules), 0,
	  FIELDS({ "ids", ARRAY(ENUM_OF(lsm_ids, BYTES(8)), PRINTER(print_lsm_ids)), OUT, BY_RESULT }, { "size", LSM_SIZE },
		 { "flags", HEX32 }) },
	{ 0 },
};
/* clang-format on */
