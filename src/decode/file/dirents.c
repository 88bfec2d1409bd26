/* Directory entries: counted, or with -v listed. */
#include "decode/file/printers.h"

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
	size_t room = entry.left - !form.type_first;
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
		decoder->verbose ? weir_peek(decoder, value->number, value->count) : NULL;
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

void weir_print_dirents(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_entries(decoder, value, (struct form){ decoder->word, false });
}

void weir_print_dirents64(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_entries(decoder, value, (struct form){ sizeof(uint64_t), true });
}

/* What readdir writes. Its d_reclen is the length of the name. */
void weir_print_old_dirent(struct weir_decoder *decoder, const struct weir_value *value)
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
