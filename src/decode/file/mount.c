/* The arguments of the mount calls that a table cannot describe. */
#include <limits.h>
#include <linux/mount.h>

#include "decode/file/printers.h"

enum {
	MOUNT_FLAGS_ARGUMENT = 3,
	STATMOUNT_BUFFER_ARGUMENT = 1,
	STATMOUNT_SIZE_ARGUMENT = 2,
	/* With one of these, mount ignores its type and its data. */
	CHANGES_A_TREE = MS_BIND | MS_MOVE | MS_SHARED | MS_PRIVATE | MS_SLAVE | MS_UNBINDABLE,
	SWAP_PRIORITY = 0x7fff,
};

/* Before Linux 2.4, the upper half had to be a magic number. */
static uint64_t without_magic(uint64_t flags)
{
	return (flags & MS_MGC_MSK) == MS_MGC_VAL ? flags & ~(uint64_t)MS_MGC_MSK : flags;
}

static void show_unless(struct weir_decoder *decoder, const struct weir_value *value,
			uint64_t ignoring_flags)
{
	if (without_magic(decoder->args[MOUNT_FLAGS_ARGUMENT]) & ignoring_flags)
		weir_emit_unread(decoder, value->name, value->number);
	else
		weir_decode_plain(decoder, value);
}

void weir_print_mount_type(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_unless(decoder, value, CHANGES_A_TREE | MS_REMOUNT);
}

void weir_print_mount_data(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_unless(decoder, value, CHANGES_A_TREE);
}

void weir_print_mount_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t flags = without_magic(value->number);
	bool magic = flags != value->number;

	weir_emit_open(decoder, value->name, &weir_group_or);
	if (magic)
		weir_emit_named(decoder, NULL, MS_MGC_VAL, WEIR_FORMAT_HEX, "MS_MGC_VAL");
	if (flags || !magic)
		weir_emit_flags(decoder, NULL, &weir_mount_flags, flags);
	weir_emit_close(decoder);
}

void weir_print_swap_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t flags = value->number & ~SWAP_PRIORITY;

	weir_emit_open(decoder, value->name, &weir_group_or);
	if (flags)
		weir_emit_flags(decoder, NULL, &weir_swap_flags, flags);
	weir_emit_unsigned(decoder, NULL, value->number & SWAP_PRIORITY);
	weir_emit_close(decoder);
}

void weir_print_userns_fd(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (value->number > INT_MAX)
		weir_emit_unsigned(decoder, value->name, value->number);
	else
		weir_emit_fd(decoder, value->name, value->number);
}

void weir_print_mount_request(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value members = { .type = value->type->element };
	size_t known = weir_type_size(members.type, decoder->abi);
	uint32_t size;

	if (!weir_peek_or_address(decoder, value->name, value->number, &size, sizeof(size)))
		return;
	members.size = WEIR_MIN(size, known);
	if (size >= WEIR_FIRST_MOUNT_REQUEST_SIZE)
		members.bytes = weir_peek(decoder, value->number, members.size);
	weir_emit_open(decoder, value->name, &weir_group_struct);
	if (members.bytes) {
		weir_decode_members(decoder, &members);
		weir_emit_unknown_tail(decoder, value->number, known, size);
	} else {
		weir_emit_unsigned(decoder, "size", size);
		if (size >= WEIR_FIRST_MOUNT_REQUEST_SIZE)
			weir_emit_unknown_tail(decoder, value->number, sizeof(size), size);
	}
	weir_emit_close(decoder);
}

/* The strings that follow struct statmount, from `offset` on. */
static struct weir_reader peek_strings(struct weir_decoder *decoder, uint64_t offset)
{
	uint64_t address = weir_type_narrow(&weir_type_address, decoder->abi,
					    decoder->args[STATMOUNT_BUFFER_ARGUMENT]);
	uint32_t size = 0;

	weir_peek_into(decoder, address, &size, sizeof(size));
	struct weir_reader strings = weir_peek_some(
		decoder, address, WEIR_MIN(size, decoder->args[STATMOUNT_SIZE_ARGUMENT]));

	if (!weir_reader_take(&strings, WEIR_STATMOUNT_SIZE + offset))
		return (struct weir_reader){ 0 };
	return strings;
}

static void show_next_string(struct weir_decoder *decoder, const char *name,
			     struct weir_reader *strings)
{
	size_t length = strnlen((const char *)strings->next, strings->left);
	bool ended = length < strings->left;

	weir_emit_string(decoder, name, weir_reader_take(strings, length + ended), length,
			 ended ? 0 : WEIR_STRING_CUT);
}

/* A member that is the offset of one string or, if it is counted, of several. */
void weir_print_statmount_strings(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_reader strings = peek_strings(decoder, value->number);
	uint64_t shown = 0;

	if (!strings.left) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	if (!value->counted) {
		show_next_string(decoder, value->name, &strings);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_array);
	for (; shown < WEIR_MIN(value->count, weir_element_limit(decoder)) && strings.left; shown++)
		show_next_string(decoder, NULL, &strings);
	if (shown < value->count && strings.left)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	else if (shown < value->count)
		weir_emit_word(decoder, NULL, "???");
	weir_emit_close(decoder);
}
