/* x86's segment descriptors, and the execution domain. */
#include <linux/personality.h>

#include "decode/call.h"
#include "decode/process/printers.h"
#include "syscall/process/generated/lifecycle.h"

static void show_entry_number(struct weir_decoder *decoder, uint32_t number)
{
	/* -1 asks the kernel to choose. */
	weir_emit_signed(decoder, "entry_number", number == UINT32_MAX ? -1 : (int64_t)number);
}

static void show_segment(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct {
		const char *name;
		uint8_t width;
	} bit_fields[] = {
		{ "seg_32bit", 1 },
		{ "contents", 2 },
		{ "read_exec_only", 1 },
		{ "limit_in_pages", 1 },
		{ "seg_not_present", 1 },
		{ "useable", 1 },
		{ "lm", 1 },
	};
	struct weir_reader reader = weir_value_reader(value);

	weir_reader_take(&reader, sizeof(uint32_t));
	weir_emit_wordf(decoder, "base_addr", "%#08x", (uint32_t)weir_reader_uint(&reader, 4));
	weir_emit_wordf(decoder, "limit", "%#08x", (uint32_t)weir_reader_uint(&reader, 4));
	uint32_t bits = weir_reader_uint(&reader, sizeof(bits));

	/* i386 has no long mode. */
	for (size_t i = 0; i < WEIR_COUNT(bit_fields) - (decoder->abi == WEIR_ABI_I386); i++) {
		weir_emit_unsigned(decoder, bit_fields[i].name,
				   bits & ((1U << bit_fields[i].width) - 1));
		bits >>= bit_fields[i].width;
	}
}

void weir_print_user_desc(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_struct);
	show_entry_number(decoder, weir_value_at(value, 0, sizeof(uint32_t)));
	show_segment(decoder, value);
	weir_emit_close(decoder);
}

void weir_print_chosen_entry(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t number;

	if (!decoder->verbose ||
	    !weir_peek_into(decoder, decoder->args[0], &number, sizeof(number)))
		return;
	weir_emit_open(decoder, value->name, &weir_group_note);
	weir_emit_mark(decoder, WEIR_MARK_LABEL);
	show_entry_number(decoder, number);
	weir_emit_close(decoder);
}

/* The program writes the first member, and the kernel the others. */
void weir_print_get_thread_area(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t address = decoder->args[0];
	struct weir_value segment = { .size = weir_type_user_desc_pointer.element->size[0] };
	uint32_t number;

	if (!decoder->exit) {
		if (!weir_peek_or_address(decoder, "u_info", address, &number, sizeof(number)))
			return;
		weir_emit_open(decoder, "u_info", &weir_group_struct);
		show_entry_number(decoder, number);
		weir_decode_continue(decoder);
		return;
	}
	segment.bytes = decoder->failed ? NULL : weir_peek(decoder, address, segment.size);
	if (segment.bytes)
		show_segment(decoder, &segment);
	else
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

void weir_print_persona(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t flags = value->number & ~PER_MASK;

	weir_emit_open(decoder, value->name, &weir_group_or);
	/* All ones only asks for the current one. */
	if (value->number == UINT32_MAX) {
		weir_emit_hex(decoder, NULL, value->number);
	} else {
		weir_emit_enum(decoder, NULL, &weir_personality_types, value->number & PER_MASK);
		if (flags)
			weir_emit_flags(decoder, NULL, &weir_personality_flags, flags);
	}
	weir_emit_close(decoder);
}

void weir_print_persona_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_note);
	weir_print_persona(decoder, &(struct weir_value){ "persona", .number = value->number });
	weir_emit_close(decoder);
}

/* The kernel reads or writes at most `count` bytes of a thread's name, so they need no NUL. */
void weir_print_thread_name(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t limit = decoder->detail->string_limit;
	size_t length;
	const char *name = weir_peek_string(decoder, value->number, value->type->count, &length);

	if (name)
		weir_emit_string(decoder, value->name, name, WEIR_MIN(length, limit),
				 length > limit || length == value->type->count ? WEIR_STRING_CUT
										: 0);
	else
		weir_emit_unread(decoder, value->name, value->number);
}

void weir_print_ptracer(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_SIGNED,
			(int)value->number == -1 ? "PR_SET_PTRACER_ANY" : NULL);
}

/* On x86-64, modify_ldt returns an int that is not sign-extended, so errors look like results. */
void weir_print_int_error_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group after = { " ", "", "", WEIR_SHAPE_OBJECT };
	int error = weir_result_errno((int)value->number);
	const char *name = weir_constant_name(&weir_errnos, error);

	if (!name)
		return;
	weir_emit_open(decoder, value->name, &after);
	weir_emit_word(decoder, "errno", name);
	weir_emit_decoration(decoder, " (");
	weir_emit_decoration(decoder, strerrordesc_np(error) ?: name);
	weir_emit_decoration(decoder, ")");
	weir_emit_close(decoder);
}
