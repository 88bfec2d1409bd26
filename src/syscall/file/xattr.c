/* Extended attributes. */
#include "syscall/file/rows.h"

/* clang-format off */
#define BY_PATH { "path", PATH }
#define BY_FD { "fd", FD }
#define NAME { "name", STRING }
#define VALUE BUFFER_WITH(.flags = WEIR_TYPE_TRIMMED)
#define SET NAME, { "value", VALUE, IN, BY(3) }, { "size", ULONG }, { "flags", FLAGS(xattr_flags) }
#define GET NAME, { "value", VALUE, OUT, BY_RESULT_UP_TO(3) }, { "size", ULONG }
#define LIST(size_field) { "list", BUFFER, OUT, BY_RESULT_UP_TO(size_field) }, { "size", ULONG }

const struct weir_row weir_xattr_rows[] = {
	{ SYS(setxattr), CLASS_FILE, FIELDS(BY_PATH, SET) },
	{ SYS(lsetxattr), CLASS_FILE, FIELDS(BY_PATH, SET) },
	{ SYS(fsetxattr), CLASS_DESC, FIELDS(BY_FD, SET) },
	{ SYS(getxattr), CLASS_FILE, FIELDS(BY_PATH, GET) },
	{ SYS(lgetxattr), CLASS_FILE, FIELDS(BY_PATH, GET) },
	{ SYS(fgetxattr), CLASS_DESC, FIELDS(BY_FD, GET) },
	{ SYS(listxattr), CLASS_FILE, FIELDS(BY_PATH, LIST(2)) },
	{ SYS(llistxattr), CLASS_FILE, FIELDS(BY_PATH, LIST(2)) },
	{ SYS(flistxattr), CLASS_DESC, FIELDS(BY_FD, LIST(2)) },
	{ SYS(removexattr), CLASS_FILE, FIELDS(BY_PATH, NAME) },
	{ SYS(lremovexattr), CLASS_FILE, FIELDS(BY_PATH, NAME) },
	{ SYS(fremovexattr), CLASS_DESC, FIELDS(BY_FD, NAME) },
	{ 0 },
};
/* clang-format on */
