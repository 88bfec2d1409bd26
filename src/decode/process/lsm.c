/* struct lsm_ctx: a security module's label for the thread. */
#include "decode/process/printers.h"
#include "syscall/process/generated/system.h"

enum {
	HEADER_SIZE = 32,
	LENGTH_OFFSET = 16,
	LABEL_LENGTH_OFFSET = 24,
};

/* Shows the context at the start of `bytes`, and returns the length that it claims. */
static uint64_t show_context(struct weir_decoder *decoder, const char *name,
			     struct weir_reader bytes)
{
	struct weir_value header = { .type = &weir_type_lsm_context,
				     .bytes = bytes.next,
				     .size = HEADER_SIZE };
	uint64_t length = weir_value_at(&header, LENGTH_OFFSET, sizeof(uint64_t));
	uint64_t label = weir_value_at(&header, LABEL_LENGTH_OFFSET, sizeof(uint64_t));
	size_t room = WEIR_MAX(WEIR_MIN(length, bytes.left), HEADER_SIZE) - HEADER_SIZE;
	size_t size = WEIR_MIN(label, room);
	size_t limit = decoder->detail->string_limit;

	weir_emit_open(decoder, name, &weir_group_struct);
	weir_decode_members(decoder, &header);
	if (size)
		weir_emit_string(decoder, "ctx", bytes.next + HEADER_SIZE, WEIR_MIN(size, limit),
				 WEIR_STRING_HEX | (size > limit ? WEIR_STRING_CUT : 0));
	weir_emit_close(decoder);
	return length;
}

/* At least one header's worth of memory; or else none, and the address has been shown. */
static struct weir_reader peek_contexts(struct weir_decoder *decoder, uint64_t address, size_t size)
{
	struct weir_reader bytes = { 0 };

	if (decoder->verbose && size >= HEADER_SIZE)
		bytes = weir_peek_some(decoder, address, size);
	if (bytes.left >= HEADER_SIZE)
		return bytes;
	weir_emit_unread(decoder, "ctx", address);
	return (struct weir_reader){ 0 };
}

void weir_print_lsm_context(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_reader bytes =
		peek_contexts(decoder, value->number, WEIR_MIN(value->count, WEIR_PAGE_SIZE));

	if (bytes.left)
		show_context(decoder, value->name, bytes);
}

static void show_contexts(struct weir_decoder *decoder, uint64_t address, uint32_t size)
{
	struct weir_reader bytes =
		peek_contexts(decoder, address, WEIR_MIN(size, WEIR_LARGEST_LSM_REPLY));

	if (!bytes.left)
		return;
	weir_emit_open(decoder, "ctx", &weir_group_array);
	for (size_t index = 0; bytes.left; index++) {
		if (bytes.left < HEADER_SIZE) {
			weir_emit_fault(decoder, address);
			break;
		}
		if (index >= weir_element_limit(decoder)) {
			weir_emit_mark(decoder, WEIR_MARK_MORE);
			break;
		}
		uint64_t length = show_context(decoder, NULL, bytes);

		if (length < HEADER_SIZE)
			break;
		weir_reader_take(&bytes, length);
		address += length;
	}
	weir_emit_close(decoder);
}

static bool show_wanted_module(struct weir_decoder *decoder)
{
	uint64_t id;

	if (!(decoder->args[3] & UAPI_LSM_FLAG_SINGLE) || !decoder->verbose ||
	    !weir_peek_before(decoder, decoder->args[1], &id, sizeof(id)))
		return false;
	if (!decoder->exit)
		weir_decode_bytes(decoder, "wanted", &weir_type_lsm_context, &id, sizeof(id));
	return true;
}

void weir_print_lsm_get_self_attr(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t before = 0, after = 0;

	weir_peek_before(decoder, decoder->args[2], &before, sizeof(before));
	if (!decoder->exit) {
		weir_emit_enum(decoder, "attr", &weir_lsm_attributes, (uint32_t)decoder->args[0]);
		if (show_wanted_module(decoder))
			weir_decode_continue(decoder);
		else
			weir_emit_pause(decoder);
		return;
	}
	if (show_wanted_module(decoder) && !decoder->emitter->structured)
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	if (!decoder->failed)
		weir_peek_into(decoder, decoder->args[2], &after, sizeof(after));
	show_contexts(decoder, decoder->args[1], WEIR_MIN(before, after));
	weir_decode_number(decoder, "size", &weir_type_length, decoder->args[2]);
	weir_emit_flags(decoder, "flags", &weir_lsm_flags, (uint32_t)decoder->args[3]);
}
