/* The printers behind the shorthands of driver.h. */
#include <ctype.h>

#include "syscall/ioctl/printers.h"

void weir_print_answer(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t size = weir_type_size(value->type->element, decoder->abi);

	if (decoder->failed || !decoder->verbose || !weir_peek(decoder, value->number, size))
		return;
	weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	weir_decode_plain(decoder, value);
}

void weir_print_new_value(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	weir_decode_plain(decoder, value);
}

void weir_emit_some(struct weir_decoder *decoder, const char *name, const struct weir_type *element,
		    const void *bytes, size_t count)
{
	size_t size = weir_type_size(element, decoder->abi);

	weir_emit_open(decoder, name, &weir_group_array);
	for (size_t i = 0; i < WEIR_MIN(count, weir_element_limit(decoder)); i++)
		weir_decode_bytes(decoder, NULL, element, (const char *)bytes + i * size, size);
	if (count > weir_element_limit(decoder))
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

void weir_print_some(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t count = value->type->count;

	if (value->counted)
		count = (int64_t)value->count < 0 ? 0 : WEIR_MIN(count, value->count);
	weir_emit_some(decoder, value->name, value->type->element, value->bytes, count);
}

void weir_print_uuid(struct weir_decoder *decoder, const struct weir_value *value)
{
	char text[40], *end = text;

	for (size_t i = 0; i < 16; i++)
		end += sprintf(end, "%s%02x", i == 4 || i == 6 || i == 8 || i == 10 ? "-" : "",
			       (uint8_t)weir_value_at(value, i, 1));
	weir_emit_word(decoder, value->name, text);
}

void weir_spell_character(uint8_t character, bool has_escapes, char text[WEIR_CHARACTER_SIZE])
{
	static const char controls[] = "\t\n\v\f\r", letters[] = "tnvfr";
	const char *control = has_escapes && character ? strchr(controls, character) : NULL;

	if (character == '\'' || character == '\\' || control)
		snprintf(text, WEIR_CHARACTER_SIZE, "'\\%c'",
			 control ? letters[control - controls] : character);
	else
		snprintf(text, WEIR_CHARACTER_SIZE,
			 isascii(character) && isprint(character) ? "'%c'" : "'\\x%02x'",
			 character);
}

/* A struct of seconds and nanoseconds. With a count, the date is there under -X raw too. */
void weir_print_dated(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_plain(decoder, value);
	if (decoder->emitter->style != WEIR_CONSTANTS_RAW || value->type->count)
		weir_emit_date(decoder, weir_value_at(value, 0, sizeof(int64_t)),
			       weir_value_at(value, sizeof(int64_t), sizeof(uint32_t)), 9);
}
