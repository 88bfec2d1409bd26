/* Reading UTF-8 that may be anything. */
#pragma once

#include "base/macros.h"

/* The length of the sequence that starts with a byte above 0x7f, or 0 if it is not valid. */
static inline size_t weir_utf8_take(const uint8_t *bytes, size_t size, uint32_t *character)
{
	static const uint32_t least[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
	const uint32_t last_character = 0x10ffff;
	size_t length = __builtin_clz(~((uint32_t)*bytes << 24));

	if (length < 2 || length >= WEIR_COUNT(least) || length > size)
		return 0;
	*character = *bytes & (0x7f >> length);
	for (size_t i = 1; i < length; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 0;
		*character = *character << 6 | (bytes[i] & 0x3f);
	}
	bool surrogate = *character >= 0xd800 && *character <= 0xdfff;
	return *character >= least[length] && *character <= last_character && !surrogate ? length
											 : 0;
}

/*
 * C1 controls act on a terminal, and some readers split lines at these and at U+2028 and U+2029.
 * The others, from U+202A on, change the direction of the rest of the line.
 */
static inline bool weir_utf8_is_control(uint32_t character)
{
	return character < 0xa0 || (character >= 0x2028 && character <= 0x202e) ||
	       (character >= 0x2066 && character <= 0x2069);
}
