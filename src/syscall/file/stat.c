/* The status of files. */
#include "syscall/file/printers.h"
#include "syscall/rows.h"

/* clang-format off */
/* On i386, this is struct stat64. */
#define STAT POINTER(OPAQUE(144, 96, stat))

static const struct weir_field fstatat_arguments[] = {
	{ "dirfd", DIRFD }, { "path", PATH }, { "statbuf", STAT, OUT }, { "flags", FLAGS(at_flags) },
	{ 0 },
};

const struct weir_row weir_stat_rows[] = {
	{ SYS(newfstatat), CLASS_DESC | CLASS_FILE | CLASS_FSTAT, fstatat_arguments },
	{ SYS(fstatat64), CLASS_DESC | CLASS_FILE | CLASS_FSTAT, fstatat_arguments },
	{ 0 },
};
/* clang-format on */
