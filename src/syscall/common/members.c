/* Small changes to how a type is shown, which several tables use. */
#include "syscall/common/printers.h"
#include "syscall/print/emit.h"

enum {
	LARGEST_XATTR = 65536
};

void weir_print_growing_struct(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value members = { .type = value->type->element, .out = value->out };

	members.size = weir_type_measure(members.type, decoder->abi);
	if (decoder->verbose && value->count >= value->type->count)
		members.bytes = weir_peek(decoder, value->number, members.size);
	if (!members.bytes) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_members(decoder, &members);
	weir_emit_unknown_tail(decoder, value->number, members.size, value->count);
	weir_emit_close(decoder);
}

/* A counted pointer to a struct whose missing bytes are zeros. With more, it ends in "...". */
void weir_print_extended_struct(struct weir_decoder *decoder, const struct weir_value *value)
{
	char bytes[WEIR_LARGEST_STRUCT];
	struct weir_value members = { .type = value->type->element,
				      .bytes = bytes,
				      .count = value->count,
				      .out = value->out };

	members.size = weir_type_size(members.type, decoder->abi);
	if (value->count < value->type->count ||
	    !weir_peek_extended(decoder, value->number, value->count, bytes, members.size)) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_members(decoder, &members);
	if (value->count > members.size && !value->out)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

/* A pointer to a struct that starts with its size. The type's count is that of its first version.
 */
void weir_print_self_sized_struct(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value members = { .type = value->type->element };
	size_t known = weir_type_size(members.type, decoder->abi);
	uint32_t size;

	if (!weir_peek_or_address(decoder, value->name, value->number, &size, sizeof(size)))
		return;
	members.size = WEIR_MIN(size, known);
	if (size >= value->type->count)
		members.bytes = weir_peek(decoder, value->number, members.size);
	weir_emit_open(decoder, value->name, &weir_group_struct);
	if (members.bytes) {
		weir_decode_members(decoder, &members);
		weir_emit_unknown_tail(decoder, value->number, known, size);
	} else {
		weir_emit_unsigned(decoder, "size", size);
		if (size >= value->type->count)
			weir_emit_unknown_tail(decoder, value->number, sizeof(size), size);
	}
	weir_emit_close(decoder);
}

static struct weir_value peek_members(struct weir_decoder *decoder,
				      const struct weir_value *pointer)
{
	struct weir_value members = { .type = pointer->type->element, .out = pointer->out };

	members.size = weir_type_size(members.type, decoder->abi);
	if (decoder->verbose)
		members.bytes = weir_peek(decoder, pointer->number, members.size);
	return members;
}

/* Leaves the struct open for the answer. */
void weir_print_question_members(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value members = peek_members(decoder, value);

	if (!members.bytes) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_members(decoder, &members);
}

void weir_print_answer_members(struct weir_decoder *decoder, const struct weir_value *value)
{
	decoder->before = true;
	bool is_open = peek_members(decoder, value).bytes;

	decoder->before = false;
	if (!is_open)
		return;
	struct weir_value members =
		decoder->failed ? (struct weir_value){ 0 } : peek_members(decoder, value);

	if (members.bytes)
		weir_decode_members(decoder, &members);
	weir_emit_close(decoder);
}

void weir_print_unless_failed(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (!decoder->failed)
		weir_decode_plain(decoder, value);
}

void weir_print_unless_all_zero(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_reader bytes = weir_value_reader(value);

	while (bytes.left) {
		if (weir_reader_uint(&bytes, 1)) {
			weir_decode_plain(decoder, value);
			return;
		}
	}
}

void weir_print_in_brackets(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_brackets);
	weir_decode_number(decoder, value->name, value->type->element, value->number);
	weir_emit_close(decoder);
}

void weir_print_xattr_value(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (value->count > LARGEST_XATTR)
		weir_emit_unread(decoder, value->name, value->number);
	else
		weir_decode_plain(decoder, value);
}

/* The kernel reads or writes at most `count` bytes of the string, so they need no NUL. */
void weir_print_bounded_string(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t limit = decoder->detail->string_limit;
	size_t length;
	const char *name = weir_peek_string(decoder, value->number,
					    WEIR_MIN(value->type->count, limit + 1), &length);

	if (name)
		weir_emit_string(decoder, value->name, name, WEIR_MIN(length, limit),
				 length > limit || length == value->type->count ? WEIR_STRING_CUT
										: 0);
	else
		weir_emit_unread(decoder, value->name, value->number);
}

void weir_print_counted_chars(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value shorter = *value;

	shorter.size = WEIR_MIN(value->size, value->count);
	weir_decode_plain(decoder, &shorter);
}

/* A pointer to a few elements, of which those are shown that can be read. */
void weir_print_as_array(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_type *elements = value->type->element;
	const struct weir_type array = { WEIR_KIND_ARRAY, WEIR_TYPE_WHOLE, .size = { 8, 4 },
					 .element = elements->element };

	weir_decode_counted(decoder, value->name, &array, value->number, elements->count);
}
