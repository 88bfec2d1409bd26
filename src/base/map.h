/* A hash table from 64-bit keys to pointers that are not NULL. All zeros is an empty map. */
#pragma once

#include "base/macros.h"

struct weir_map_slot {
	uint64_t key;
	void *value;
};

struct weir_map {
	struct weir_map_slot *slots;
	size_t capacity;
	size_t count;
};

/* Visits each used slot. The body must not add or remove entries. */
#define weir_map_for_each(slot, map)                                           \
	for (struct weir_map_slot * (slot) = weir_map_next(map, NULL); (slot); \
	     (slot) = weir_map_next(map, slot))

/* Passes each value to `destroy`, which may be NULL, and leaves the map empty. */
void weir_map_release(struct weir_map *map, void (*destroy)(void *value));
void *weir_map_get(const struct weir_map *map, uint64_t key);
/* Adds or replaces. Returns false when memory has run out. */
bool weir_map_put(struct weir_map *map, uint64_t key, void *value);
/* Returns the key's value, first adding `size` zeroed bytes from calloc if it has none. */
void *weir_map_obtain(struct weir_map *map, uint64_t key, size_t size);
/* Returns the value that was removed, or NULL. */
void *weir_map_remove(struct weir_map *map, uint64_t key);
struct weir_map_slot *weir_map_next(const struct weir_map *map, struct weir_map_slot *previous);
