#include "output/text/quote.h"

#include "base/put.h"
#include "base/utf8.h"

enum {
	LONGEST_ESCAPE = 4,
	DUMP_ROW = 16,
	DUMP_OFFSET_DIGITS = 5,
};

static const char letters[] = {
	['\t'] = 't', ['\n'] = 'n', ['\v'] = 'v', ['\f'] = 'f', ['\r'] = 'r',
};

static inline bool is_printable(uint8_t byte)
{
	return byte >= ' ' && byte <= '~';
}

static inline char letter_of(uint8_t byte)
{
	return byte < sizeof(letters) ? letters[byte] : 0;
}

static bool is_text(const uint8_t *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		if (!is_printable(bytes[i]) && !letter_of(bytes[i]))
			return false;
	}
	return true;
}

static inline char *put_hex_escape(char *next, uint8_t byte)
{
	*next++ = '\\';
	*next++ = 'x';
	*next++ = WEIR_HEX_DIGITS[byte >> 4];
	*next++ = WEIR_HEX_DIGITS[byte & 0xf];
	return next;
}

/* As few digits as will do: all three if an octal digit follows. */
static inline char *put_octal_escape(char *next, uint8_t byte, bool digit_follows)
{
	*next++ = '\\';
	if (digit_follows || byte >= 0100)
		*next++ = '0' + (byte >> 6);
	if (digit_follows || byte >= 010)
		*next++ = '0' + (byte >> 3 & 7);
	*next++ = '0' + (byte & 7);
	return next;
}

static inline __attribute__((always_inline)) void escape(struct weir_buffer *out,
							 const uint8_t *bytes, size_t size,
							 enum weir_escapes escapes, bool bracketed)
{
	char *next = weir_buffer_reserve(out, size * LONGEST_ESCAPE);
	bool all = escapes == WEIR_ESCAPES_ALL ||
		   (escapes == WEIR_ESCAPES_BINARY_STRINGS && !is_text(bytes, size));

	if (!next)
		return;
	for (size_t i = 0; i < size; i++) {
		uint8_t byte = bytes[i];

		if (!all && is_printable(byte) && !(bracketed && (byte == '<' || byte == '>'))) {
			if (byte == '"' || byte == '\\')
				*next++ = '\\';
			*next++ = byte;
		} else if (!all && letter_of(byte)) {
			*next++ = '\\';
			*next++ = letter_of(byte);
		} else if (escapes != WEIR_ESCAPES_OCTAL) {
			next = put_hex_escape(next, byte);
		} else {
			next = put_octal_escape(next, byte,
						i + 1 < size && (bytes[i + 1] & ~7) == '0');
		}
	}
	out->size = next - out->data;
}

void weir_text_escape(struct weir_buffer *out, const void *bytes, size_t size,
		      enum weir_escapes escapes)
{
	escape(out, bytes, size, escapes, false);
}

void weir_text_escape_bracketed(struct weir_buffer *out, const void *bytes, size_t size,
				enum weir_escapes escapes)
{
	escape(out, bytes, size, escapes, true);
}

void weir_text_put_name(struct weir_buffer *out, const char *name)
{
	weir_text_put_name_start(out, name, strlen(name));
}

void weir_text_put_name_start(struct weir_buffer *out, const char *name, size_t size)
{
	const uint8_t *bytes = (const uint8_t *)name;
	size_t done = 0;

	for (size_t at = 0; at < size;) {
		uint32_t character;
		size_t length =
			bytes[at] > '~' ? weir_utf8_take(bytes + at, size - at, &character) : 0;

		if (length && !weir_utf8_is_control(character)) {
			weir_text_escape(out, bytes + done, at - done, WEIR_ESCAPES_OCTAL);
			weir_buffer_append(out, bytes + at, length);
			done = at + length;
		}
		at += length ?: 1;
	}
	weir_text_escape(out, bytes + done, size - done, WEIR_ESCAPES_OCTAL);
}

static void dump_row(struct weir_buffer *out, const uint8_t *bytes, size_t size)
{
	for (size_t i = 0; i < DUMP_ROW; i++) {
		weir_put_spaces(out, i % (DUMP_ROW / 2) ? 1 : 2);
		if (i < size)
			weir_put_digits(out, bytes[i], 16, 2);
		else
			weir_put_spaces(out, 2);
	}
	weir_put_spaces(out, 2);
	for (size_t i = 0; i < size; i++)
		weir_buffer_append_char(out, is_printable(bytes[i]) ? bytes[i] : '.');
	weir_put_spaces(out, DUMP_ROW - size);
	weir_buffer_append_text(out, " |\n");
}

void weir_text_dump(struct weir_buffer *out, const void *bytes, size_t size)
{
	int digits = WEIR_MAX((weir_bit_width(size - 1) + 3) / 4, DUMP_OFFSET_DIGITS);

	for (size_t offset = 0; offset < size; offset += DUMP_ROW) {
		weir_buffer_append_text(out, " | ");
		weir_put_digits(out, offset, 16, digits);
		dump_row(out, (const uint8_t *)bytes + offset, WEIR_MIN(size - offset, DUMP_ROW));
	}
}
