/* Extended attributes. */
#include "syscall/file/rows.h"

/* Given no room, the kernel writes nothing, and returns the room that it needs. */
static void print_xattr_answer(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->failed || value->count < (uint64_t)decoder->result)
		weir_emit_unread(decoder, value->name, value->number);
	else
		weir_decode_plain(decoder, value);
}

/* Its count is the room that the program gave. */
static void print_written(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value written = *value;

	written.count = WEIR_MIN(value->count, (uint64_t)decoder->result);
	weir_decode_if(decoder, &written, value->count && !decoder->failed);
}

/* clang-format off */
#define BY_PATH { "path", PATH }
#define BY_FD { "fd", FD }
#define BY_PATH_AT PATH_AT, { "at_flags", FLAGS(lookup_flags) }
#define NAME { "name", STRING }
#define SET_FLAGS { "flags", FLAGS(xattr_flags) }
#define VALUE BUFFER_WITH(.flags = WEIR_TYPE_TRIMMED, PRINTER(weir_print_xattr_value))
#define ANSWER BUFFER_WITH(.flags = WEIR_TYPE_TRIMMED, PRINTER(print_xattr_answer))
#define SET NAME, { "value", VALUE, IN, BY(3) }, { "size", ULONG }, SET_FLAGS
#define GET NAME, { "value", ANSWER, OUT, BY_RESULT_UP_TO(3) }, { "size", ULONG }
#define LIST(size_field) \
	{ "list", BUFFER_WITH(PRINTER(print_written)), OUT, BY(size_field) }, { "size", ULONG }
#define XATTR_ARGS(...) GROWING(16, { "value", __VA_ARGS__ }, { "size", UINT, AT(8) }, SET_FLAGS)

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

	{ SYS(setxattrat), CLASS_AT,
	  FIELDS(BY_PATH_AT, NAME, { "args", XATTR_ARGS(VALUE, IN, BY(1)), IN, BY(5) },
		 { "size", ULONG }) },
	{ SYS(getxattrat), CLASS_AT,
	  FIELDS(BY_PATH_AT, NAME,
		 { "args", XATTR_ARGS(BUFFER_WITH(.flags = WEIR_TYPE_TRIMMED, PRINTER(print_written)), OUT, BY(1)), OUT,
		   BY(5), .flags = WEIR_FIELD_EVEN_FAILED },
		 { "size", ULONG }) },
	{ SYS(listxattrat), CLASS_AT, FIELDS(BY_PATH_AT, LIST(4)) },
	{ SYS(removexattrat), CLASS_AT, FIELDS(BY_PATH_AT, NAME) },
	{ 0 },
};
/* clang-format on */
