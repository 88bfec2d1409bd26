/* The permissions, owners and times of files. */
#include "syscall/file/printers.h"
#include "syscall/file/rows.h"

/* The kernel refuses a size of more than a page before it reads anything. */
static void print_file_attr(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (value->count > WEIR_LARGEST_STRUCT)
		weir_emit_unread(decoder, value->name, value->number);
	else
		weir_print_growing_struct(decoder, value);
}

/* clang-format off */
#define ACCESS_MODE { "mode", FLAGS(access_modes) }
#define OWNERS(type) { "owner", type }, { "group", type }
#define SECONDS NUMBER(SIGNED, WORD, PRINTER(weir_print_seconds))
#define TIMES(x86_64, i386, printer) \
	{ "times", POINTER(ELEMENTS(OPAQUE(x86_64, i386, printer), 2)) }
#define FILE_ATTR(extents_name) POINTER(TYPE(MEMBERS( \
	{ "fa_xflags", FLAGS_OF(extended_file_flags, BYTES(8)) }, { "fa_extsize", UINT }, \
	{ extents_name, UINT }, { "fa_projid", HEX32 }, { "fa_cowextsize", UINT }), \
	BYTES(WEIR_LARGEST_STRUCT)), .count = 24, PRINTER(print_file_attr))

const struct weir_row weir_attribute_rows[] = {
	{ SYS(access), CLASS_FILE, FIELDS({ "path", PATH }, ACCESS_MODE) },
	{ SYS(faccessat), CLASS_AT, FIELDS(PATH_AT, ACCESS_MODE) },
	{ SYS(faccessat2), CLASS_AT,
	  FIELDS(PATH_AT, ACCESS_MODE, { "flags", FLAGS(access_flags) }) },

	{ SYS(umask), 0, FIELDS({ "mask", MODE }), MODE },
	{ SYS(chmod), CLASS_FILE, FIELDS({ "path", PATH }, { "mode", MODE }) },
	{ SYS(fchmod), CLASS_DESC, FIELDS({ "fd", FD }, { "mode", MODE }) },
	{ SYS(fchmodat), CLASS_AT, FIELDS(PATH_AT, { "mode", MODE }) },
	{ SYS(fchmodat2), CLASS_AT,
	  FIELDS(PATH_AT, { "mode", MODE }, { "flags", FLAGS(lookup_flags) }) },

	{ SYS(chown), CLASS_FILE, FIELDS({ "path", PATH }, OWNERS(UID16)), ONLY_I386 },
	{ SYS(lchown), CLASS_FILE, FIELDS({ "path", PATH }, OWNERS(UID16)), ONLY_I386 },
	{ SYS(fchown), CLASS_DESC, FIELDS({ "fd", FD }, OWNERS(UID16)), ONLY_I386 },
	{ SYS(chown), CLASS_FILE, FIELDS({ "path", PATH }, OWNERS(UID)) },
	{ SYS(lchown), CLASS_FILE, FIELDS({ "path", PATH }, OWNERS(UID)) },
	{ SYS(fchown), CLASS_DESC, FIELDS({ "fd", FD }, OWNERS(UID)) },
	{ SYS(chown32), CLASS_FILE, FIELDS({ "path", PATH }, OWNERS(UID)) },
	{ SYS(lchown32), CLASS_FILE, FIELDS({ "path", PATH }, OWNERS(UID)) },
	{ SYS(fchown32), CLASS_DESC, FIELDS({ "fd", FD }, OWNERS(UID)) },
	{ SYS(fchownat), CLASS_AT, FIELDS(PATH_AT, OWNERS(UID), { "flags", FLAGS(at_flags) }) },

	{ SYS(utime), CLASS_FILE,
	  FIELDS({ "path", PATH },
		 { "times", POINTER(STRUCT({ "actime", SECONDS }, { "modtime", SECONDS })) }) },
	{ SYS(utimes), CLASS_FILE, FIELDS({ "path", PATH }, TIMES(16, 8, weir_print_file_timeval)) },
	{ SYS(futimesat), CLASS_AT, FIELDS(PATH_AT, TIMES(16, 8, weir_print_file_timeval)) },
	{ SYS(utimensat), CLASS_AT,
	  FIELDS(PATH_AT, TIMES(16, 8, weir_print_file_timespec), { "flags", FLAGS(at_flags) }) },
	{ SYS(utimensat_time64), CLASS_AT,
	  FIELDS(PATH_AT, TIMES(16, 16, weir_print_file_timespec), { "flags", FLAGS(at_flags) }) },

	{ SYS(file_getattr), CLASS_AT,
	  FIELDS(PATH_AT, { "fattr", FILE_ATTR("fa_nextents"), OUT, BY(3) }, { "size", ULONG },
		 { "flags", FLAGS(lookup_flags) }) },
	{ SYS(file_setattr), CLASS_AT,
	  FIELDS(PATH_AT, { "fattr", FILE_ATTR(NULL), IN, BY(3) }, { "size", ULONG },
		 { "flags", FLAGS(lookup_flags) }) },
	{ 0 },
};
/* clang-format on */
