/* A hash table from runs of bytes to values of one size. All zeros is an empty dictionary. */
#pragma once

#include "base/map.h"

struct weir_dictionary {
	struct weir_map map;
};

struct weir_dictionary_entry {
	const char *key; /* followed by a NUL */
	size_t key_size;
};

void weir_dictionary_release(struct weir_dictionary *dictionary);
/*
 * Returns the key's value: a struct of `size` bytes that starts with a weir_dictionary_entry, and
 * whose rest starts out as zeros. It stays in place until the release. NULL without memory.
 */
void *weir_dictionary_obtain(struct weir_dictionary *dictionary, const void *key, size_t key_size,
			     size_t size);
