#include "base/buffer.h"

#include <stdarg.h>

enum {
	FIRST_CAPACITY = 256
};

void weir_buffer_release(struct weir_buffer *buffer)
{
	free(buffer->data);
	*buffer = (struct weir_buffer){ 0 };
}

void weir_buffer_destroy(void *buffer)
{
	if (buffer)
		weir_buffer_release(buffer);
	free(buffer);
}

bool weir_buffer_grow(struct weir_buffer *buffer, size_t room)
{
	size_t capacity = WEIR_MAX(buffer->capacity, (size_t)FIRST_CAPACITY);
	char *data = NULL;

	if (room < SIZE_MAX / 4 - buffer->size) {
		while (capacity - buffer->size <= room)
			capacity *= 2;
		data = realloc(buffer->data, capacity);
	}
	if (!data) {
		buffer->failed = true;
		return false;
	}
	buffer->data = data;
	buffer->capacity = capacity;
	return true;
}

void weir_buffer_printf(struct weir_buffer *buffer, const char *format, ...)
{
	for (size_t room = 0; weir_buffer_reserve(buffer, room);) {
		size_t available = buffer->capacity - buffer->size;
		va_list values;

		va_start(values, format);
		int length = vsnprintf(buffer->data + buffer->size, available, format, values);
		va_end(values);
		if (length < 0) {
			buffer->failed = true;
			return;
		}
		if ((size_t)length < available) {
			buffer->size += length;
			return;
		}
		room = length;
	}
}

void weir_buffer_sort(struct weir_buffer *buffer, size_t item_size,
		      int (*compare)(const void *, const void *))
{
	if (buffer->size)
		qsort(buffer->data, buffer->size / item_size, item_size, compare);
}

void *weir_buffer_item(struct weir_buffer *array, size_t index, size_t item_size)
{
	size_t end = (index + 1) * item_size;

	if (end > array->size) {
		char *added = weir_buffer_reserve(array, end - array->size);

		if (!added)
			return NULL;
		memset(added, 0, end - array->size);
		array->size = end;
	}
	return array->data + index * item_size;
}

void weir_buffer_remove(struct weir_buffer *buffer, const void *start, size_t size)
{
	size_t offset = (const char *)start - buffer->data;

	buffer->size -= size;
	memmove(buffer->data + offset, buffer->data + offset + size, buffer->size - offset);
}
