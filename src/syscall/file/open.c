/* Calls that make descriptors and close them. */
#include <linux/fcntl.h>

#include "syscall/file/rows.h"
#include "syscall/planner.h"

/* clang-format off */
#define MODE_IF_CREATING(flags_field) \
	{ "mode", MODE, IF_BITS(flags_field, O_CREAT | __O_TMPFILE) }
#define PIPE_ENDS { "pipefd", POINTER(ELEMENTS(FD, 2)), OUT }
#define RESOLVE { "resolve", FLAGS_OF(resolve_flags, BYTES(8)) }
#define WIDE_MODE NUMBER(OCTAL, BYTES(8))
#define HANDLE(printer) TYPE(WEIR_KIND_ADDRESS, WORD, PRINTER(printer), .plan = plan_handle)
/* clang-format on */

static void plan_handle(struct weir_planner *planner, const struct weir_plan_source *source)
{
	uint8_t size = weir_plan_load(planner, source->value, 0, sizeof(uint32_t));

	weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_EXTRACT, 0, size, size,
							.limit = UINT32_MAX,
							.skip = WEIR_HANDLE_HEADER_SIZE });
	weir_plan_copy(planner, &(struct weir_plan_source){ source->value, size, .counted = true },
		       1, WEIR_HANDLE_HEADER_SIZE + WEIR_LARGEST_HANDLE);
}

/* clang-format off */
static const struct weir_case not_creating[] = {
	{ 0, FIELDS({ "mode", WIDE_MODE, NONZERO }, RESOLVE) },
};

#define OPEN_HOW GROWING(24, { NULL, U64, AT(16) }, \
	{ "flags", FLAGS_OF(open_flags, BYTES(8)), AT(0) }, \
	CHOICE(1, not_creating, .mask = O_CREAT | __O_TMPFILE, \
	       .otherwise = FIELDS({ "mode", WIDE_MODE }, RESOLVE)))

const struct weir_row weir_open_rows[] = {
	{ SYS(open), CLASS_AT,
	  FIELDS({ "path", PATH }, { "flags", FLAGS(open_flags) }, MODE_IF_CREATING(1)), FD },
	{ SYS(openat), CLASS_AT,
	  FIELDS(PATH_AT, { "flags", FLAGS(open_flags) }, MODE_IF_CREATING(2)), FD },
	{ SYS(openat2), CLASS_AT,
	  FIELDS(PATH_AT, { "how", OPEN_HOW, IN, BY(3) }, { "size", ULONG }), FD },
	{ SYS(name_to_handle_at), CLASS_AT,
	  FIELDS(PATH_AT,
		 { "handle", HANDLE(file_handle), INOUT, .flags = WEIR_FIELD_EVEN_FAILED },
		 { "mount_id", POINTER(INT), OUT }, { "flags", FLAGS(handle_flags) }),
	  PRINTER(name_to_handle_at) },
	{ SYS(open_by_handle_at), CLASS_DESC,
	  FIELDS({ "mount_fd", FD }, { "handle", HANDLE(file_handle) },
		 { "flags", FLAGS(open_flags) }), FD },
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
