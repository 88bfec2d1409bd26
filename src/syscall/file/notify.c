/* inotify and fanotify. */
#include "syscall/file/rows.h"

/* clang-format off */
const struct weir_row weir_notify_rows[] = {
	{ SYS(inotify_init), CLASS_DESC, NULL, FD },
	{ SYS(inotify_init1), CLASS_DESC, FIELDS({ "flags", FLAGS(inotify_init_flags) }), FD },
	{ SYS(inotify_add_watch), CLASS_AT,
	  FIELDS({ "fd", FD }, { "path", PATH }, { "mask", FLAGS(inotify_events) }) },
	{ SYS(inotify_rm_watch), CLASS_DESC, FIELDS({ "fd", FD }, { "wd", INT }) },
	{ SYS(fanotify_init), CLASS_DESC,
	  FIELDS({ "flags", FLAGS_OF(fanotify_init_flags, BYTES(4), PRINTER(fanotify_flags)) },
		 { "event_f_flags", FLAGS(open_flags) }), FD },
	{ SYS(fanotify_mark), CLASS_AT,
	  FIELDS({ "fd", FD }, { "flags", FLAGS(fanotify_mark_flags) },
		 { "mask", FLAGS_OF(fanotify_events, BYTES(8)) },
		 { "dirfd", NUMBER(DIRFD, BYTES(4), PRINTER(fanotify_dirfd)) }, { "path", PATH }) },
	{ 0 },
};
/* clang-format on */
