/* Numbers as text, without printf: the writers spend much of their time here. */
#pragma once

#include "base/buffer.h"

enum {
	/* Room for any 64-bit number in any base from 8 up, with its sign or prefix. */
	WEIR_NUMBER_ROOM = 24
};

#define WEIR_HEX_DIGITS "0123456789abcdef"
#define WEIR_TEN_PAIRS(d) #d "0" #d "1" #d "2" #d "3" #d "4" #d "5" #d "6" #d "7" #d "8" #d "9"
/* clang-format off */
#define WEIR_DIGIT_PAIRS \
	(WEIR_TEN_PAIRS(0) WEIR_TEN_PAIRS(1) WEIR_TEN_PAIRS(2) WEIR_TEN_PAIRS(3) WEIR_TEN_PAIRS(4) \
	 WEIR_TEN_PAIRS(5) WEIR_TEN_PAIRS(6) WEIR_TEN_PAIRS(7) WEIR_TEN_PAIRS(8) WEIR_TEN_PAIRS(9))
/* clang-format on */

static inline int weir_decimal_width(uint64_t value)
{
	int width = 1;

	for (; value >= 10000; value /= 10000)
		width += 4;
	return width + (value >= 10) + (value >= 100) + (value >= 1000);
}

/* Exactly `width` digits, at most WEIR_NUMBER_ROOM. */
static inline void weir_put_digits(struct weir_buffer *out, uint64_t value, unsigned int base,
				   int width)
{
	char *start = weir_buffer_reserve(out, WEIR_NUMBER_ROOM);

	if (!start)
		return;
	out->size += width;
	/* Each division waits for the one before, so decimal digits are taken two at a time. */
	for (; base == 10 && width > 1; value /= 100) {
		width -= 2;
		memcpy(start + width, &WEIR_DIGIT_PAIRS[value % 100 * 2], 2);
	}
	for (; width > 0; value /= base)
		start[--width] = WEIR_HEX_DIGITS[value % base];
}

static inline void weir_put_decimal(struct weir_buffer *out, uint64_t value)
{
	weir_put_digits(out, value, 10, weir_decimal_width(value));
}

static inline __attribute__((always_inline)) void weir_put_unsigned(struct weir_buffer *out,
								    uint64_t value)
{
	if (value < 10)
		weir_buffer_append_char(out, '0' + value);
	else
		weir_put_decimal(out, value);
}

static inline void weir_put_signed(struct weir_buffer *out, int64_t value)
{
	if (value < 0)
		weir_buffer_append_char(out, '-');
	weir_put_unsigned(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

static inline int weir_bit_width(uint64_t value)
{
	return 64 - __builtin_clzll(value | 1);
}

/* Like %#x: 0 has no prefix. */
static inline void weir_put_hex(struct weir_buffer *out, uint64_t value)
{
	if (value)
		weir_buffer_append_text(out, "0x");
	weir_put_digits(out, value, 16, (weir_bit_width(value) + 3) / 4);
}

/* Like %#03o. */
static inline void weir_put_octal(struct weir_buffer *out, uint64_t value)
{
	weir_put_digits(out, value, 8, WEIR_MAX((weir_bit_width(value) + 2) / 3 + 1, 3));
}

static inline void weir_put_spaces(struct weir_buffer *out, int64_t count)
{
	char *start = count > 0 ? weir_buffer_reserve(out, count) : NULL;

	if (start) {
		memset(start, ' ', count);
		out->size += count;
	}
}

/* Right-aligned in `width` columns. */
static inline void weir_put_padded(struct weir_buffer *out, uint64_t value, int width)
{
	weir_put_spaces(out, width - weir_decimal_width(value));
	weir_put_unsigned(out, value);
}

/* For names and punctuation, which are too short for strlen and memcpy to pay. */
static inline void weir_put_short(struct weir_buffer *out, const char *text)
{
	char *data = out->data;
	size_t size = out->size;
	size_t capacity = out->capacity;

	for (char next; size + 1 < capacity && (next = *text); text++)
		data[size++] = next;
	out->size = size;
	if (size + 1 >= capacity)
		weir_buffer_append_text(out, text);
}
