/* Calls that make descriptors and close them. */
#include <linux/fcntl.h>

#include "syscall/file/rows.h"

/* clang-format off */
#define MODE_IF_CREATING(flags_field) \
	{ "mode", MODE, IF_BITS(flags_field, O_CREAT | __O_TMPFILE) }
#define PIPE_ENDS { "pipefd", POINTER(ELEMENTS(FD, 2)), OUT }

const struct weir_row weir_open_rows[] = {
	{ SYS(open), CLASS_FILE,
	  FIELDS({ "path", PATH }, { "flags", FLAGS(open_flags) }, MODE_IF_CREATING(1)), FD },
	{ SYS(openat), CLASS_AT,
	  FIELDS(PATH_AT, { "flags", FLAGS(open_flags) }, MODE_IF_CREATING(2)), FD },
	{ SYS(creat), CLASS_AT, FIELDS({ "path", PATH }, { "mode", MODE }), FD },
	{ SYS(close), CLASS_DESC, FIELDS({ "fd", FD }) },
	{ SYS(close_range), 0,
	  FIELDS({ "first", UINT }, { "last", UINT }, { "flags", FLAGS(close_range_flags) }) },

	{ SYS(dup), CLASS_DESC, FIELDS({ "oldfd", FD }), FD },
	{ SYS(dup2), CLASS_DESC, FIELDS({ "oldfd", FD }, { "newfd", FD }), FD },
	{ SYS(dup3), CLASS_DESC,
	  FIELDS({ "oldfd", FD }, { "newfd", FD }, { "flags", FLAGS(descriptor_flags) }), FD },
	{ SYS(pipe), CLASS_DESC, FIELDS(PIPE_ENDS) },
	{ SYS(pipe2), CLASS_DESC, FIELDS(PIPE_ENDS, { "flags", FLAGS(descriptor_flags) }) },
	{ SYS(eventfd), CLASS_DESC, FIELDS({ "initval", UINT }), FD },
	{ SYS(eventfd2), CLASS_DESC,
	  FIELDS({ "initval", UINT }, { "flags", FLAGS(eventfd_flags) }), FD },
	{ 0 },
};
/* clang-format on */
