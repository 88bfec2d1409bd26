/* Unsigned numbers in seven bits a byte, low bits first: LEB128, and protobuf's varint. */
#pragma once

#include "base/reader.h"

enum {
	WEIR_VARINT_SIZE = 10, /* at most */
	WEIR_VARINT_BITS = 7,
	WEIR_VARINT_MORE = 1 << WEIR_VARINT_BITS,
};

/* Returns the end of what it wrote. */
static inline uint8_t *weir_varint_put(uint8_t *next, uint64_t number)
{
	for (; number >= WEIR_VARINT_MORE; number >>= WEIR_VARINT_BITS)
		*next++ = number | WEIR_VARINT_MORE;
	*next++ = number;
	return next;
}

/* For one whose first byte is not its last. */
static inline uint64_t weir_reader_long_varint(struct weir_reader *reader)
{
	size_t most = WEIR_MIN(reader->left, (size_t)WEIR_VARINT_SIZE);
	uint64_t number = 0;

	/* Most of these are the times between records, which take two bytes. */
	if (most >= 2 && reader->next[1] < WEIR_VARINT_MORE) {
		number = (reader->next[0] & ~WEIR_VARINT_MORE) | reader->next[1]
									 << WEIR_VARINT_BITS;
		reader->next += 2;
		reader->left -= 2;
		return number;
	}
	for (size_t index = 0; index < most; index++) {
		uint64_t byte = reader->next[index];

		number |= (byte & ~WEIR_VARINT_MORE) << (index * WEIR_VARINT_BITS);
		if (byte < WEIR_VARINT_MORE) {
			reader->next += index + 1;
			reader->left -= index + 1;
			return number;
		}
	}
	*reader = (struct weir_reader){ .failed = true };
	return 0;
}

static inline uint64_t weir_reader_varint(struct weir_reader *reader)
{
	if (__builtin_expect(!reader->left || *reader->next >= WEIR_VARINT_MORE, 0))
		return weir_reader_long_varint(reader);
	reader->left--;
	return *reader->next++;
}
