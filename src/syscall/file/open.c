/* Calls that make descriptors and close them. */
#include <errno.h>

#include <linux/fcntl.h>

#include "syscall/file/generated/file.h"
#include "syscall/file/rows.h"
#include "syscall/file/types.h"
#include "syscall/plan/planner.h"

enum argument {
	DIRECTORY,
	NAME,
	HANDLE,
	MOUNT_ID,
	HANDLE_FLAGS,
};

struct header {
	uint32_t bytes;
	int32_t type;
};

static void show_contents(struct weir_decoder *decoder, uint64_t address, struct header header)
{
	size_t size = WEIR_MIN(header.bytes, WEIR_LARGEST_HANDLE);
	const void *bytes = weir_peek(decoder, address + sizeof(header), size);

	weir_emit_signed(decoder, "handle_type", header.type);
	if (bytes)
		weir_emit_string(decoder, "f_handle", bytes, size,
				 WEIR_STRING_HEX | (size < header.bytes ? WEIR_STRING_CUT : 0));
	else
		weir_emit_word(decoder, "f_handle", "???");
}

static void print_file_handle(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct header header;

	if (!weir_peek_or_address(decoder, value->name, value->number, &header, sizeof(header)))
		return;
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_unsigned(decoder, "handle_bytes", header.bytes);
	show_contents(decoder, value->number, header);
	weir_emit_close(decoder);
}

/* The program says how much room there is, and the kernel how much it used, or would need. */
static bool show_made_handle(struct weir_decoder *decoder, uint64_t address)
{
	struct header before, after;

	if (!decoder->verbose || !weir_peek_before(decoder, address, &before, sizeof(before))) {
		weir_emit_unread(decoder, "handle", address);
		return false;
	}
	weir_emit_open(decoder, "handle", &weir_group_struct);
	weir_emit_unsigned(decoder, "handle_bytes", before.bytes);
	if ((!decoder->failed || decoder->result == -EOVERFLOW) &&
	    weir_peek_into(decoder, address, &after, sizeof(after))) {
		if (after.bytes != before.bytes) {
			weir_emit_mark(decoder, WEIR_MARK_CHANGED);
			weir_emit_unsigned(decoder, "handle_bytes", after.bytes);
		}
		if (!decoder->failed)
			show_contents(decoder, address, after);
	}
	weir_emit_close(decoder);
	return !decoder->failed;
}

static void print_name_to_handle_at(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t handle = weir_type_narrow(ADDRESS, decoder->abi, decoder->args[HANDLE]);
	uint64_t mount_id = weir_type_narrow(ADDRESS, decoder->abi, decoder->args[MOUNT_ID]);

	if (!decoder->exit) {
		weir_decode_number(decoder, "dirfd", DIRFD, decoder->args[DIRECTORY]);
		weir_decode_number(decoder, "path", PATH, decoder->args[NAME]);
		weir_peek(decoder, handle, sizeof(struct header));
		weir_emit_pause(decoder);
		return;
	}
	if (show_made_handle(decoder, handle))
		weir_decode_number(decoder, "mount_id", POINTER(INT), mount_id);
	else
		weir_emit_unread(decoder, "mount_id", mount_id);
	weir_decode_number(decoder, "flags", FLAGS(handle_flags), decoder->args[HANDLE_FLAGS]);
}

/* clang-format off */
#define MODE_IF_CREATING(flags_field) \
	{ "mode", MODE, IF_BITS(flags_field, O_CREAT | __O_TMPFILE) }
#define PIPE_ENDS { "pipefd", &weir_type_fd_pair, OUT }
#define RESOLVE { "resolve", FLAGS_OF(resolve_flags, BYTES(8)) }
#define WIDE_MODE NUMBER(OCTAL, BYTES(8))
#define HANDLE(printer) TYPE(WEIR_KIND_ADDRESS, WORD, PRINTER(printer), .plan = plan_handle)
/* clang-format on */

static void plan_handle(struct weir_planner *planner, const struct weir_plan_source *source)
{
	uint8_t size = weir_plan_load(planner, source->value, 0, sizeof(uint32_t));

	weir_plan_copy_with_header(planner, &(struct weir_plan_source){ source->value, size },
				   WEIR_HANDLE_HEADER_SIZE, WEIR_LARGEST_HANDLE);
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
		 { "handle", HANDLE(print_file_handle), INOUT, .flags = WEIR_FIELD_EVEN_FAILED },
		 { "mount_id", POINTER(INT), OUT }, { "flags", FLAGS(handle_flags) }),
	  PRINTER(print_name_to_handle_at) },
	{ SYS(open_by_handle_at), CLASS_DESC,
	  FIELDS({ "mount_fd", FD }, { "handle", HANDLE(print_file_handle) },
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
