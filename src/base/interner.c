#include "base/interner.h"

struct entry {
	size_t size;
	uint64_t id;
	char key[];
};

enum {
	/* The entry, the allocator's header, its slots in the map, and its place in `by_id`. */
	ENTRY_OVERHEAD = 96
};

uint64_t weir_hash(const char *key, size_t size)
{
	const uint64_t multiplier = UINT64_C(0xff51afd7ed558ccd);
	uint64_t hash = size;

	for (size_t offset = 0; offset < size; offset += sizeof(hash)) {
		uint64_t word = 0;

		if (size - offset >= sizeof(word))
			memcpy(&word, key + offset, sizeof(word));
		else
			memcpy(&word, key + offset, size - offset);
		hash = (hash ^ word) * multiplier;
		hash ^= hash >> 32;
	}
	return hash;
}

void weir_interner_release(struct weir_interner *interner)
{
	/* In the order of allocation: in that of the map, each would miss the cache. */
	weir_for_each_item(struct entry *, entry, &interner->by_id)
		free(*entry);
	weir_map_release(&interner->by_hash, NULL);
	weir_buffer_release(&interner->by_id);
	*interner = (struct weir_interner){ 0 };
}

static uint32_t insert(struct weir_interner *interner, uint64_t hash, const void *key, size_t size)
{
	struct entry *entry = NULL;

	if (weir_buffer_reserve(&interner->by_id, sizeof(entry)))
		entry = weir_map_obtain(&interner->by_hash, hash, sizeof(*entry) + size + 1);
	if (!entry) {
		interner->failed = true;
		return 0;
	}
	*entry = (struct entry){ size, ++interner->count };
	if (size)
		memcpy(entry->key, key, size);
	weir_buffer_append(&interner->by_id, &entry, sizeof(entry));
	interner->footprint += size + ENTRY_OVERHEAD;
	interner->added = true;
	return entry->id;
}

/* A key whose hash is taken by another moves on to the next one, which is left in `hash`. */
static uint32_t look_up(const struct weir_interner *interner, const void *key, size_t size,
			uint64_t *hash)
{
	for (*hash = weir_hash(key, size);; ++*hash) {
		const struct entry *entry = weir_map_get(&interner->by_hash, *hash);

		if (!entry)
			return 0;
		if (entry->size == size && (!size || memcmp(entry->key, key, size) == 0))
			return entry->id;
	}
}

uint32_t weir_interner_find(const struct weir_interner *interner, const void *key, size_t size)
{
	uint64_t hash;

	return look_up(interner, key, size, &hash);
}

uint32_t weir_interner_add(struct weir_interner *interner, const void *key, size_t size)
{
	uint64_t hash;
	uint32_t id = look_up(interner, key, size, &hash);

	interner->added = false;
	return id ? id : insert(interner, hash, key, size);
}

const void *weir_interner_key(const struct weir_interner *interner, uint32_t id, size_t *size)
{
	const struct entry *entry =
		id && id <= interner->count
			? WEIR_BUFFER_ITEMS(&interner->by_id, struct entry *)[id - 1]
			: NULL;

	if (size)
		*size = entry ? entry->size : 0;
	return entry ? entry->key : "";
}
