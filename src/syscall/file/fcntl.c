/* fcntl and flock. */
#include "syscall/file/generated/file.h"
#include "syscall/file/rows.h"

/* strace names these whatever -X says. */
static void print_status_flags_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	enum weir_constant_style style = decoder->emitter->style;

	decoder->emitter->style = WEIR_CONSTANTS_ABBREV;
	weir_emit_open(decoder, value->name, &weir_group_flags_note);
	weir_emit_flags(decoder, "flags", value->type->constants, value->number);
	weir_emit_close(decoder);
	decoder->emitter->style = style;
}

static void print_seals_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group note = { " (seals ", "", ")", WEIR_SHAPE_OBJECT };

	if (!value->number)
		return;
	weir_emit_open(decoder, value->name, &note);
	weir_emit_noted_flags(decoder, "seals", &weir_seals, value->number);
	weir_emit_close(decoder);
}

/* strace gives a sign only to all 64 bits. */
static void print_count(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_signed(decoder, value->name, (int64_t)value->number);
}

/* clang-format off */
#define COUNT NUMBER(UNSIGNED, WORD, PRINTER(print_count))
#define LOCK_MEMBERS(offset_type) \
	{ "l_type", ENUM_OF(lock_types, BYTES(2)) }, \
	{ "l_whence", ENUM_OF(seek_whences, BYTES(2)) }, \
	{ "l_start", offset_type }, { "l_len", offset_type }
#define SET_LOCK(offset_type) \
	FIELDS({ "lock", POINTER(STRUCT(LOCK_MEMBERS(offset_type), { NULL, PID })) })
#define GET_LOCK(offset_type) \
	FIELDS({ "lock", POINTER(STRUCT(LOCK_MEMBERS(offset_type), { "l_pid", PID })), OUT })
#define OWNER POINTER(TYPE(MEMBERS({ "type", ENUM(owner_types) }, \
	CHOICE(0, owners, .otherwise = FIELDS({ "pid", INT }))), BYTES(8)))
#define DELEGATION POINTER(STRUCT({ "d_flags", HEX32 }, \
	{ "d_type", ENUM_OF(lock_types, BYTES(2)) }, { "__pad", HEX16 }))
#define COMMAND { "cmd", ENUM_OF(fcntl_commands, BYTES(4), .flags = WEIR_TYPE_COMMAND) }
#define WRITE_HINT POINTER(ENUM_OF(write_hints, BYTES(8)))

static const struct weir_case owners[] = {
	{ UAPI_F_OWNER_TID, FIELDS({ "pid", PID }) },
	{ UAPI_F_OWNER_PID, FIELDS({ "pid", PID }) },
	{ UAPI_F_OWNER_PGRP, FIELDS({ "pid", GROUP_ID }) },
};

static const struct weir_case commands[] = {
	{ UAPI_F_GETFD, NULL, FLAGS(fd_flags) },
	{ UAPI_F_SETFD, FIELDS({ "flags", FLAGS(fd_flags) }) },
	{ UAPI_F_GETFL, NULL, FLAGS_OF(open_flags, BYTES(4), PRINTER(print_status_flags_note)) },
	{ UAPI_F_SETFL, FIELDS({ "flags", FLAGS(open_flags) }) },
	{ UAPI_F_SETLK, SET_LOCK(LONG) },
	{ UAPI_F_SETLKW, SET_LOCK(LONG) },
	{ UAPI_F_GETLK, GET_LOCK(LONG) },
	{ UAPI_F_DUPFD, FIELDS({ "lowest", COUNT }), FD },
	{ UAPI_F_DUPFD_CLOEXEC, FIELDS({ "lowest", COUNT }), FD },
	{ UAPI_F_DUPFD_QUERY, FIELDS({ "other", FD }) },
	{ UAPI_F_SET_RW_HINT, FIELDS({ "hint", WRITE_HINT }) },
	{ UAPI_F_GET_RW_HINT, FIELDS({ "hint", WRITE_HINT, OUT }) },
	{ UAPI_F_SET_FILE_RW_HINT, FIELDS({ "hint", WRITE_HINT }) },
	{ UAPI_F_GET_FILE_RW_HINT, FIELDS({ "hint", WRITE_HINT, OUT }) },
	{ UAPI_F_OFD_SETLK, SET_LOCK(S64) },
	{ UAPI_F_OFD_SETLKW, SET_LOCK(S64) },
	{ UAPI_F_OFD_GETLK, GET_LOCK(S64) },
	{ UAPI_F_SETOWN, FIELDS({ "pid", PID }) },
	{ UAPI_F_GETOWN, NULL, PID },
	{ UAPI_F_SETOWN_EX, FIELDS({ "owner", OWNER }) },
	{ UAPI_F_GETOWN_EX, FIELDS({ "owner", OWNER, OUT }) },
	{ UAPI_F_SETSIG, FIELDS({ "sig", SIGNAL }) },
	{ UAPI_F_GETSIG, NULL, SIGNAL },
	{ UAPI_F_SETLEASE, FIELDS({ "type", ENUM_OF(lock_types, WORD) }) },
	{ UAPI_F_GETLEASE, NULL, ENUM(lock_types) },
	{ UAPI_F_NOTIFY, FIELDS({ "events", FLAGS_OF(dnotify_flags, WORD) }) },
	{ UAPI_F_SETPIPE_SZ, FIELDS({ "size", COUNT }) },
	{ UAPI_F_GETPIPE_SZ },
	{ UAPI_F_ADD_SEALS, FIELDS({ "seals", FLAGS_OF(seals, WORD) }) },
	{ UAPI_F_GET_SEALS, NULL, FLAGS_OF(seals, WORD, PRINTER(print_seals_note)) },
	{ UAPI_F_SETDELEG, FIELDS({ "delegation", DELEGATION }) },
	{ UAPI_F_GETDELEG, FIELDS({ "delegation", DELEGATION, OUT }) },
};

static const struct weir_field any_command[] = {
	CHOICE(1, commands, .otherwise = FIELDS({ "arg", HEX_LONG })), { 0 },
};

static const struct weir_case large_file_commands[] = {
	{ UAPI_F_SETLK64, SET_LOCK(S64) },
	{ UAPI_F_SETLKW64, SET_LOCK(S64) },
	{ UAPI_F_GETLK64, GET_LOCK(S64) },
};

const struct weir_row weir_fcntl_rows[] = {
	{ SYS(fcntl), CLASS_DESC,
	  FIELDS({ "fd", FD }, COMMAND,
		 CHOICE(1, commands, .otherwise = FIELDS({ "arg", HEX_LONG }))) },
	{ SYS(fcntl64), CLASS_DESC,
	  FIELDS({ "fd", FD }, COMMAND,
		 CHOICE(1, large_file_commands, .otherwise = any_command)) },
	{ SYS(flock), CLASS_DESC, FIELDS({ "fd", FD }, { "operation", FLAGS(flock_operations) }) },
	{ 0 },
};
/* clang-format on */
