#include "output/json/value.h"

#include "base/utf8.h"

enum {
	LONGEST_ESCAPE = sizeof("\\u0000") - 1,
};

/* As weir_utf8_take, but a character that could be taken for a raw byte is not valid either. */
static size_t take_character(const uint8_t *bytes, size_t size, uint32_t *character)
{
	size_t length = weir_utf8_take(bytes, size, character);

	return *character >= WEIR_JSON_RAW_BYTE_BASE + 0x80 &&
			       *character <= WEIR_JSON_RAW_BYTE_BASE + 0xff
		       ? 0
		       : length;
}

static char *put_escape(char *next, uint32_t character)
{
	static const char letters[] = {
		['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r', ['"'] = '"', ['\\'] = '\\',
	};

	*next++ = '\\';
	if (character < sizeof(letters) && letters[character]) {
		*next++ = letters[character];
		return next;
	}
	*next++ = 'u';
	for (int shift = 12; shift >= 0; shift -= 4)
		*next++ = WEIR_HEX_DIGITS[character >> shift & 0xf];
	return next;
}

void weir_json_escape(struct weir_buffer *out, const void *bytes, size_t size)
{
	char *next = weir_buffer_reserve(out, size * LONGEST_ESCAPE);
	const uint8_t *input = bytes;

	if (!next)
		return;
	for (size_t i = 0, length; i < size; i += length) {
		uint32_t character = input[i];

		length = 1;
		if (character >= ' ' && character <= '~' && character != '"' && character != '\\') {
			*next++ = character;
			continue;
		}
		if (character >= 0x80)
			length = take_character(input + i, size - i, &character);
		if (!length) {
			length = 1;
			next = put_escape(next, WEIR_JSON_RAW_BYTE_BASE + input[i]);
		} else if (weir_utf8_is_control(character)) {
			next = put_escape(next, character);
		} else {
			next = mempcpy(next, input + i, length);
		}
	}
	out->size = next - out->data;
}

void weir_json_string(struct weir_buffer *out, const void *bytes, size_t size)
{
	weir_buffer_append_char(out, '"');
	weir_json_escape(out, bytes, size);
	weir_buffer_append_char(out, '"');
}

void weir_json_note_key(const struct weir_json_out *json, size_t start)
{
	const struct weir_buffer *out = json->out;
	bool has_comma = start < out->size && out->data[start] == ',';

	weir_json_index_start(json->index, start, start + has_comma + 1, out->size);
}

void weir_json_put_string(const struct weir_json_out *json, const void *bytes, size_t size)
{
	weir_buffer_append_char(json->out, '"');
	weir_json_put_escaped(json, bytes, size);
	weir_buffer_append_char(json->out, '"');
}

void weir_json_put_boolean(const struct weir_json_out *json, bool value)
{
	weir_put_short(json->out, value ? "true" : "false");
	if (weir_json_is_indexed(json))
		weir_json_index_set(json->index, WEIR_JSON_KIND_INTEGER, value);
}

void weir_json_put_address(const struct weir_json_out *json, uint64_t value)
{
	size_t start = json->out->size + 1;

	weir_put_short(json->out, value ? "\"" : "\"0x");
	weir_put_hex(json->out, value);
	weir_json_note_plain(json, start);
	weir_buffer_append_char(json->out, '"');
}

void weir_json_begin_line(const struct weir_json_out *json, const char *type)
{
	if (weir_json_is_indexed(json))
		weir_json_index_start(json->index, 0, 0, json->out->size);
	weir_json_put_bracket(json, '{');
	weir_json_key(json, "type");
	weir_json_put_word(json, type);
}
