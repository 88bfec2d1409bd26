/* inotify and fanotify. */
#include <linux/fanotify.h>

#include "syscall/file/generated/file.h"
#include "syscall/file/rows.h"

static void print_fanotify_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	const uint32_t classes = FAN_CLASS_CONTENT | FAN_CLASS_PRE_CONTENT;

	weir_emit_open(decoder, value->name, &weir_group_or);
	weir_emit_enum(decoder, NULL, &weir_fanotify_classes, value->number & classes);
	if (value->number & ~classes)
		weir_emit_flags(decoder, NULL, value->type->constants, value->number & ~classes);
	weir_emit_close(decoder);
}

static void print_fanotify_dirfd(struct weir_decoder *decoder, const struct weir_value *value)
{
	if ((int)value->number == FAN_NOFD && !decoder->emitter->structured)
		weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_SIGNED,
				"FAN_NOFD");
	else
		weir_decode_plain(decoder, value);
}

/* clang-format off */
const struct weir_row weir_notify_rows[] = {
	{ SYS(inotify_init), CLASS_DESC, NULL, FD },
	{ SYS(inotify_init1), CLASS_DESC, FIELDS({ "flags", FLAGS(inotify_init_flags) }), FD },
	{ SYS(inotify_add_watch), CLASS_AT,
	  FIELDS({ "fd", FD }, { "path", PATH }, { "mask", FLAGS(inotify_events) }) },
	{ SYS(inotify_rm_watch), CLASS_DESC, FIELDS({ "fd", FD }, { "wd", INT }) },
	{ SYS(fanotify_init), CLASS_DESC,
	  FIELDS({ "flags", FLAGS_OF(fanotify_init_flags, BYTES(4), PRINTER(print_fanotify_flags)) },
		 { "event_f_flags", FLAGS(open_flags) }), FD },
	{ SYS(fanotify_mark), CLASS_AT,
	  FIELDS({ "fd", FD }, { "flags", FLAGS(fanotify_mark_flags) },
		 { "mask", FLAGS_OF(fanotify_events, BYTES(8)) },
		 { "dirfd", NUMBER(DIRFD, BYTES(4), PRINTER(print_fanotify_dirfd)) }, { "path", PATH }) },
	{ 0 },
};
/* clang-format on */
