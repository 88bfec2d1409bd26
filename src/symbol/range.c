#include "symbol/range.h"

enum {
	/* Spans rarely nest, so the search for an outer one does not go far back. */
	LOOK_BACK = 8
};

int weir_range_compare(const void *left, const void *right)
{
	const struct weir_range *first = left, *second = right;

	return WEIR_COMPARE(first->start, second->start) ?: WEIR_COMPARE(second->size, first->size);
}

static struct weir_range *span_at(const struct weir_buffer *items, size_t item_size, size_t index)
{
	return (void *)(items->data + index * item_size);
}

void *weir_ranges_find(const struct weir_buffer *items, size_t item_size, uint64_t address)
{
	size_t rank = WEIR_COUNT_LEADING(index, items->size / item_size,
					 span_at(items, item_size, index)->start <= address);

	for (size_t back = 1; back <= rank && back <= LOOK_BACK; back++) {
		struct weir_range *range = span_at(items, item_size, rank - back);

		if (weir_range_covers(range, address))
			return range;
	}
	return NULL;
}
