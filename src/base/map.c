#include "base/map.h"

enum {
	FIRST_CAPACITY = 16
};

static size_t home_of(const struct weir_map *map, uint64_t key)
{
	const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);

	return (key * golden_ratio) >> (__builtin_clzll(map->capacity) + 1);
}

/* The key's slot, or the free one where it belongs. */
static struct weir_map_slot *find(const struct weir_map *map, uint64_t key)
{
	size_t index = home_of(map, key);

	while (map->slots[index].value && map->slots[index].key != key)
		index = (index + 1) & (map->capacity - 1);
	return &map->slots[index];
}

static bool grow(struct weir_map *map)
{
	struct weir_map larger = {
		.capacity = map->capacity ? map->capacity * 2 : FIRST_CAPACITY,
		.count = map->count,
	};

	larger.slots = calloc(larger.capacity, sizeof(*larger.slots));
	if (!larger.slots)
		return false;
	weir_map_for_each(slot, map)
		*find(&larger, slot->key) = *slot;
	free(map->slots);
	*map = larger;
	return true;
}

void weir_map_release(struct weir_map *map, void (*destroy)(void *value))
{
	if (destroy) {
		weir_map_for_each(slot, map)
			destroy(slot->value);
	}
	free(map->slots);
	*map = (struct weir_map){ 0 };
}

void *weir_map_get(const struct weir_map *map, uint64_t key)
{
	return map->count ? find(map, key)->value : NULL;
}

bool weir_map_put(struct weir_map *map, uint64_t key, void *value)
{
	if (map->count >= map->capacity / 2 && !grow(map))
		return false;
	struct weir_map_slot *slot = find(map, key);
	map->count += !slot->value;
	*slot = (struct weir_map_slot){ key, value };
	return true;
}

void *weir_map_obtain(struct weir_map *map, uint64_t key, size_t size)
{
	void *value = weir_map_get(map, key);

	if (value)
		return value;
	value = calloc(1, size);
	if (value && weir_map_put(map, key, value))
		return value;
	free(value);
	return NULL;
}

void *weir_map_remove(struct weir_map *map, uint64_t key)
{
	void *value = weir_map_get(map, key);

	if (!value)
		return NULL;
	/* Later entries of the same run move up, so that no search stops at the hole. */
	size_t mask = map->capacity - 1;
	size_t hole = find(map, key) - map->slots;
	for (size_t next = (hole + 1) & mask; map->slots[next].value; next = (next + 1) & mask) {
		if (((next - home_of(map, map->slots[next].key)) & mask) >=
		    ((next - hole) & mask)) {
			map->slots[hole] = map->slots[next];
			hole = next;
		}
	}
	map->slots[hole].value = NULL;
	map->count--;
	return value;
}

struct weir_map_slot *weir_map_next(const struct weir_map *map, struct weir_map_slot *previous)
{
	for (size_t index = previous ? previous - map->slots + 1 : 0; index < map->capacity;
	     index++) {
		if (map->slots[index].value)
			return &map->slots[index];
	}
	return NULL;
}
