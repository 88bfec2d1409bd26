/* Directories and links. */
#include <sys/stat.h>

#include "syscall/detail.h"
#include "syscall/file/generated/file.h"
#include "syscall/file/rows.h"
#include "syscall/plan/planner.h"

/* Both forms start with d_ino, d_off and d_reclen. The old one keeps d_type in its last byte. */
struct form {
	size_t word;
	bool type_first;
};

static size_t header_size(struct form form)
{
	return 2 * form.word + sizeof(uint16_t) + form.type_first;
}

/* Takes the next entry from `entries`. What it returns is empty at the end, or at a bad length. */
static struct weir_reader take_entry(struct weir_reader *entries, struct form form)
{
	struct weir_reader header = *entries;

	weir_reader_take(&header, 2 * form.word);
	size_t size = weir_reader_uint(&header, sizeof(uint16_t));

	if (size <= header_size(form) || size > entries->left)
		return (struct weir_reader){ 0 };
	return weir_reader_over(weir_reader_take(entries, size), size);
}

static void show_entry(struct weir_decoder *decoder, struct weir_reader entry, struct form form)
{
	weir_emit_open(decoder, NULL, &weir_group_struct);
	weir_emit_unsigned(decoder, "d_ino", weir_reader_uint(&entry, form.word));
	weir_emit_unsigned(decoder, "d_off", weir_reader_uint(&entry, form.word));
	weir_emit_unsigned(decoder, "d_reclen", weir_reader_uint(&entry, sizeof(uint16_t)));
	if (form.type_first)
		weir_emit_enum(decoder, "d_type", &weir_entry_types, weir_reader_uint(&entry, 1));
	size_t room = entry.left - (entry.left && !form.type_first);
	const char *name = weir_reader_take(&entry, room);

	weir_emit_string(decoder, "d_name", name, strnlen(name, room), 0);
	if (!form.type_first)
		weir_emit_enum(decoder, "d_type", &weir_entry_types, weir_reader_uint(&entry, 1));
	weir_emit_close(decoder);
}

static void show_entries(struct weir_decoder *decoder, const struct weir_value *value,
			 struct form form)
{
	const void *bytes =
		decoder->verbose ? weir_peek(decoder, value->number ?: !value->count, value->count)
				 : NULL;
	struct weir_reader entries = weir_reader_over(bytes, value->count);
	struct weir_reader entry;
	size_t count = 0;

	if (!bytes) {
		weir_emit_unread(decoder, value->name, value->number);
	} else if (decoder->abbreviated) {
		while (take_entry(&entries, form).left)
			count++;
		weir_emit_unread(decoder, value->name, value->number);
		weir_emit_comment(decoder, "%zu%s entries", count, entries.left ? "+" : "");
	} else {
		weir_emit_open(decoder, value->name, &weir_group_array);
		while ((entry = take_entry(&entries, form)).left)
			show_entry(decoder, entry, form);
		if (entries.left)
			weir_emit_mark(decoder, WEIR_MARK_MORE);
		weir_emit_close(decoder);
	}
}

static void print_dirents(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_entries(decoder, value, (struct form){ decoder->word, false });
}

static void print_dirents64(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_entries(decoder, value, (struct form){ sizeof(uint64_t), true });
}

/* What readdir writes. Its d_reclen is the length of the name. */
static void print_old_dirent(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t size = header_size((struct form){ decoder->word });
	struct weir_reader header = weir_peek_some(decoder, value->number,
						   decoder->result && decoder->verbose ? size : 0);

	if (header.left < size) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_unsigned(decoder, "d_ino", weir_take_ulong(decoder, &header));
	weir_emit_unsigned(decoder, "d_off", weir_take_ulong(decoder, &header));
	weir_emit_unsigned(decoder, "d_reclen", weir_reader_uint(&header, sizeof(uint16_t)));
	weir_decode_number(decoder, "d_name", &weir_type_path, value->number + size);
	weir_emit_close(decoder);
}

/* Only a faked getcwd returns 0. Its path is empty if there is a buffer at all. */
static void print_directory(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_if(decoder, value, value->count || weir_peek(decoder, value->number, 1));
}

static void plan_directory(struct weir_planner *planner, const struct weir_plan_source *source)
{
	size_t is_empty = weir_plan_if(planner, WEIR_PLAN_RESULT, UINT32_MAX, 0);

	weir_plan_copy(planner, &(struct weir_plan_source){ source->value }, 1, 1);
	weir_plan_end_if(planner, is_empty);
	weir_plan_copy(planner, source, 1, WEIR_PATH_LIMIT);
}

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
				      .count = WEIR_PATH_LIMIT - 1, PRINTER(print_directory), .plan = plan_directory), OUT, BY_RESULT },
		 { "size", ULONG }) },

	{ SYS(getdents), CLASS_DESC, GETDENTS(print_dirents) },
	{ SYS(getdents64), CLASS_DESC, GETDENTS(print_dirents64) },
	{ SYS(readdir), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "dirp", COLLECTED(print_old_dirent), OUT }, { NULL, UINT },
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
