/* Opening, reading, writing and closing. */
#include <linux/fcntl.h>

#include "syscall/rows.h"

/* clang-format off */
const struct weir_row weir_io_rows[] = {
	{ SYS(read), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "buf", DATA, OUT, BY_RESULT }, { "count", ULONG }) },
	{ SYS(write), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "buf", DATA, IN, BY(2) }, { "count", ULONG }) },
	{ SYS(readv), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "iov", IOVECS, OUT, BY(2) }, { "iovcnt", ULONG }) },
	{ SYS(writev), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "iov", IOVECS, IN, BY(2) }, { "iovcnt", ULONG }) },
	{ SYS(openat), CLASS_DESC | CLASS_FILE,
	  FIELDS({ "dirfd", DIRFD }, { "path", PATH }, { "flags", FLAGS(open_flags) },
		 { "mode", MODE, IF_BITS(2, O_CREAT | __O_TMPFILE) }), FD },
	{ SYS(close), CLASS_DESC, FIELDS({ "fd", FD }) },
	{ 0 },
};
/* clang-format on */
