#include "output/json/value.h"

enum {
	LONGEST_ESCAPE = sizeof("\\u0000") - 1,
	RAW_BYTE_BASE = 0xef00,
	LAST_CHARACTER = 0x10ffff,
};

static bool stands_for_itself(uint32_t character)
{
	bool surrogate = character >= 0xd800 && character <= 0xdfff;
	bool raw_byte = character >= RAW_BYTE_BASE + 0x80 && character <= RAW_BYTE_BASE + 0xff;

	return character <= LAST_CHARACTER && !surrogate && !raw_byte;
}

/* The length of the UTF-8 sequence that starts with a byte above 0x7f, or 0 if it is none. */
static size_t take_character(const uint8_t *bytes, size_t size, uint32_t *character)
{
	static const uint32_t least[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
	size_t length = __builtin_clz(~((uint32_t)*bytes << 24));

	if (length < 2 || length >= WEIR_COUNT(least) || length > size)
		return 0;
	*character = *bytes & (0x7f >> length);
	for (size_t i = 1; i < length; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 0;
		*character = *character << 6 | (bytes[i] & 0x3f);
	}
	return *character >= least[length] && stands_for_itself(*character) ? length : 0;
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

/* C1 controls act on a terminal, and some readers split lines at these and at U+2028. */
static bool is_control(uint32_t character)
{
	return character < 0xa0 || character == 0x2028 || character == 0x2029;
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
			next = put_escape(next, RAW_BYTE_BASE + input[i]);
		} else if (is_control(character)) {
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
