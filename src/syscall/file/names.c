/* Directories and links. */
#include <sys/stat.h>

#include "syscall/detail.h"
#include "syscall/file/rows.h"

/* clang-format off */
#define TWO_PATHS { "oldpath", PATH }, { "newpath", PATH }
#define TWO_PATHS_AT \
	{ "olddirfd", DIRFD }, { "oldpath", PATH }, { "newdirfd", DIRFD }, { "newpath", PATH }
#define LINK_TEXT \
	{ "buf", BUFFER_WITH(.flags = WEIR_TYPE_PATH), OUT, BY_RESULT }, { "bufsiz", ULONG }
/* The entries are counted even where they are not shown, so all of them are captured. */
#define GETDENTS(printer) FIELDS({ "fd", FD }, \
	{ "dirp", BUFFER_WITH(.flags = WEIR_TYPE_WHOLE, PRINTER(printer)), OUT, BY_RESULT }, \
	{ "count", UINT })
#define NODE(mode_field) { "mode", FILE_MODE }, CHOICE(mode_field, device_types, .mask = S_IFMT)

static const struct weir_case device_types[] = {
	{ S_IFCHR, FIELDS({ "dev", DEVICE }) },
	{ S_IFBLK, FIELDS({ "dev", DEVICE }) },
};

/* readdir ignores its count, and every caller passes 1. */
static const struct weir_case usual_count[] = { { 1 } };

const struct weir_row weir_name_rows[] = {
	{ SYS(chdir), CLASS_FILE, FIELDS({ "path", PATH }) },
	{ SYS(fchdir), CLASS_DESC, FIELDS({ "fd", FD }) },
	{ SYS(chroot), CLASS_FILE, FIELDS({ "path", PATH }) },
	{ SYS(getcwd), CLASS_FILE,
	  FIELDS({ "buf", BUFFER_WITH(.flags = WEIR_TYPE_PATH | WEIR_TYPE_TERMINATED,
				      .count = WEIR_PATH_LIMIT - 1), OUT, BY_RESULT },
		 { "size", ULONG }) },

	{ SYS(getdents), CLASS_DESC, GETDENTS(dirents) },
	{ SYS(getdents64), CLASS_DESC, GETDENTS(dirents64) },
	{ SYS(readdir), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "dirp", COLLECTED(old_dirent), OUT }, { NULL, UINT },
		 CHOICE(2, usual_count, .otherwise = FIELDS({ "count", UINT, AT(2) }))) },

	{ SYS(mkdir), CLASS_FILE, FIELDS({ "path", PATH }, { "mode", MODE }) },
	{ SYS(mkdirat), CLASS_AT, FIELDS(PATH_AT, { "mode", MODE }) },
	{ SYS(mknod), CLASS_FILE, FIELDS({ "path", PATH }, NODE(1)) },
	{ SYS(mknodat), CLASS_AT, FIELDS(PATH_AT, NODE(2)) },
	{ SYS(rmdir), CLASS_FILE, FIELDS({ "path", PATH }) },
	{ SYS(unlink), CLASS_FILE, FIELDS({ "path", PATH }) },
	{ SYS(unlinkat), CLASS_AT, FIELDS(PATH_AT, { "flags", FLAGS(at_flags) }) },
	{ SYS(rename), CLASS_FILE, FIELDS(TWO_PATHS) },
	{ SYS(renameat), CLASS_AT, FIELDS(TWO_PATHS_AT) },
	{ SYS(renameat2), CLASS_AT, FIELDS(TWO_PATHS_AT, { "flags", FLAGS(rename_flags) }) },

	{ SYS(link), CLASS_FILE, FIELDS(TWO_PATHS) },
	{ SYS(linkat), CLASS_AT, FIELDS(TWO_PATHS_AT, { "flags", FLAGS(at_flags) }) },
	{ SYS(symlink), CLASS_FILE, FIELDS({ "target", PATH }, { "path", PATH }) },
	{ SYS(symlinkat), CLASS_AT, FIELDS({ "target", PATH }, PATH_AT) },
	{ SYS(readlink), CLASS_FILE, FIELDS({ "path", PATH }, LINK_TEXT) },
	{ SYS(readlinkat), CLASS_AT, FIELDS(PATH_AT, LINK_TEXT) },
	{ 0 },
};
/* clang-format on */
