/*
 * The bounds-checked reader for bytes from outside. A read past the end gives zeros or NULL and
 * sets `failed` for good, so a parser checks once, after a group of reads.
 */
#pragma once

#include <string.h>

#include "base/macros.h"

struct weir_reader {
	const uint8_t *next;
	size_t left;
	bool failed;
};

static inline struct weir_reader weir_reader_over(const void *bytes, size_t size)
{
	return (struct weir_reader){ bytes, size, false };
}

/* Steps over `size` bytes and returns their start, which need not be aligned. */
static inline const void *weir_reader_take(struct weir_reader *reader, size_t size)
{
	const uint8_t *start = reader->next;

	if (size > reader->left) {
		*reader = (struct weir_reader){ .failed = true };
		return NULL;
	}
	if (size)
		reader->next += size;
	reader->left -= size;
	return start;
}

static inline bool weir_reader_copy(struct weir_reader *reader, void *target, size_t size)
{
	const void *start = weir_reader_take(reader, size);

	if (start)
		memcpy(target, start, size);
	else
		memset(target, 0, size);
	return !reader->failed;
}

/* An unsigned little-endian integer of `size` bytes, at most 8. */
static inline uint64_t weir_reader_uint(struct weir_reader *reader, size_t size)
{
	uint64_t value = 0;

	weir_reader_copy(reader, &value, WEIR_MIN(size, sizeof(value)));
	return value;
}
