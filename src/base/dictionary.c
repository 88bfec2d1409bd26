#include "base/dictionary.h"

#include <string.h>

void weir_dictionary_release(struct weir_dictionary *dictionary)
{
	weir_map_release(&dictionary->map, free);
}

/* FNV-1a. */
static uint64_t hash_of(const uint8_t *bytes, size_t size)
{
	const uint64_t prime = UINT64_C(0x100000001b3);
	uint64_t hash = UINT64_C(0xcbf29ce484222325);

	for (size_t index = 0; index < size; index++)
		hash = (hash ^ bytes[index]) * prime;
	return hash;
}

void *weir_dictionary_obtain(struct weir_dictionary *dictionary, const void *key, size_t key_size,
			     size_t size)
{
	uint64_t hash = hash_of(key, key_size);
	struct weir_dictionary_entry *entry;

	for (; (entry = weir_map_get(&dictionary->map, hash)); hash++) {
		if (entry->key_size == key_size &&
		    (!key_size || !memcmp(entry->key, key, key_size)))
			return entry;
	}
	entry = weir_map_obtain(&dictionary->map, hash, size + key_size + 1);
	if (!entry)
		return NULL;
	char *copy = (char *)entry + size;
	if (key_size)
		memcpy(copy, key, key_size);
	*entry = (struct weir_dictionary_entry){ copy, key_size };
	return entry;
}
