/* Gives each distinct run of bytes a small id, counting up from 1. All zeros is an empty table. */
#pragma once

#include "base/buffer.h"
#include "base/map.h"

struct weir_interner {
	struct weir_map by_hash;
	struct weir_buffer by_id;
	size_t footprint; /* roughly how many bytes it takes */
	uint32_t count;
	bool added;  /* the last key was new */
	bool failed; /* memory has run out; stays set, so callers check once */
};

uint64_t weir_hash(const char *key, size_t size);

/* Leaves the table empty, and ready for use. */
void weir_interner_release(struct weir_interner *interner);
/* Returns 0 when memory has run out. */
uint32_t weir_interner_add(struct weir_interner *interner, const void *key, size_t size);
/* Returns 0 for a key that has not been added. */
uint32_t weir_interner_find(const struct weir_interner *interner, const void *key, size_t size);
/* Aligned for any number, with a NUL after it, and valid until the release. `size` may be NULL. */
const void *weir_interner_key(const struct weir_interner *interner, uint32_t id, size_t *size);

static inline uint32_t weir_interner_add_text(struct weir_interner *interner, const char *text)
{
	return weir_interner_add(interner, text, strlen(text));
}

static inline const char *weir_interner_text(const struct weir_interner *interner, uint32_t id)
{
	return weir_interner_key(interner, id, NULL);
}
