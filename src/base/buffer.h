/*
 * A growing run of bytes, which also serves as an array of any type. All zeros is an empty buffer.
 * When memory runs out the append is dropped and `failed` stays set, so callers check once.
 */
#pragma once

#include <string.h>

#include "base/macros.h"

struct weir_buffer {
	char *data;
	size_t size;
	size_t capacity;
	bool failed;
};

#define WEIR_AUTO_BUFFER WEIR_CLEANUP(weir_buffer_release)
#define WEIR_BUFFER_ITEMS(buffer, type) ((type *)(void *)(buffer)->data)
#define WEIR_BUFFER_COUNT(buffer, type) ((buffer)->size / sizeof(type))
#define weir_for_each_item(type, item, buffer)                  \
	for (__typeof__(type) *(item) = (void *)(buffer)->data; \
	     (const char *)(item) - (buffer)->data < (ptrdiff_t)(buffer)->size; (item)++)

void weir_buffer_release(struct weir_buffer *buffer);
/* Releases and frees a buffer from malloc, such as a value in a map. It may be NULL. */
void weir_buffer_destroy(void *buffer);
bool weir_buffer_grow(struct weir_buffer *buffer, size_t room);
/* Leaves a NUL after the text, which `size` does not count. */
WEIR_PRINTF(2) void weir_buffer_printf(struct weir_buffer *buffer, const char *format, ...);
void weir_buffer_sort(struct weir_buffer *buffer, size_t item_size,
		      int (*compare)(const void *, const void *));
/* Takes out `size` bytes that lie in the buffer, and moves the rest up. */
void weir_buffer_remove(struct weir_buffer *buffer, const void *start, size_t size);
/* The item of an array at `index`. The array grows by zeros to reach it. NULL without memory. */
void *weir_buffer_item(struct weir_buffer *array, size_t index, size_t item_size);

/* Returns `room` writable bytes at the end, or NULL. The caller adds what it uses to `size`. */
static inline char *weir_buffer_reserve(struct weir_buffer *buffer, size_t room)
{
	if (__builtin_expect(buffer->capacity - buffer->size <= room, 0) &&
	    !weir_buffer_grow(buffer, room))
		return NULL;
	return buffer->data + buffer->size;
}

static inline void weir_buffer_append(struct weir_buffer *buffer, const void *bytes, size_t size)
{
	char *end = weir_buffer_reserve(buffer, size);

	if (end && size) {
		memcpy(end, bytes, size);
		buffer->size += size;
	}
}

static inline void weir_buffer_append_char(struct weir_buffer *buffer, char character)
{
	weir_buffer_append(buffer, &character, 1);
}

static inline void weir_buffer_append_text(struct weir_buffer *buffer, const char *text)
{
	weir_buffer_append(buffer, text, strlen(text));
}
