/* Tables of named constants. scripts/generate_constants.py makes them from *.constants files. */
#pragma once

#include "base/macros.h"

/* The name lies in the entry. A pointer to it would have to be relocated at every start. */
struct weir_constant {
	uint64_t value;
	char name[];
};

/* A table's entries, of which each has `room` bytes for its name. Their list follows. */
#define WEIR_ENTRIES(room)                                                              \
	.entry_size = sizeof(struct weir_constant) + (room), .entries = (const struct { \
								     uint64_t value;    \
								     char name[room];   \
							     }[])

struct weir_constants {
	const void *entries; /* flags are printed in this order */
	uint32_t entry_size;
	uint32_t count;
	const char *unknown; /* the comment after a value that has no name, or NULL */
	/* Of a flag set: the bits of `low_mask` are one number, which is named first, from `low`.
	 */
	const struct weir_constants *low;
	uint64_t low_mask;
	bool sorted;
	bool decimal; /* how a value without a name is printed; otherwise in hex */
};

enum {
	WEIR_MAX_FLAGS = 64
};

struct weir_flag_names {
	const char *names[WEIR_MAX_FLAGS];
	size_t count;
	uint64_t rest; /* the bits that have no name */
};

static inline const struct weir_constant *weir_constant_at(const struct weir_constants *table,
							   size_t index)
{
	return (const void *)((const char *)table->entries + index * table->entry_size);
}

/* The first entry with this value, or NULL. */
const struct weir_constant *weir_constant_find(const struct weir_constants *table, uint64_t value);
const char *weir_constant_name(const struct weir_constants *table, uint64_t value);
/* The entry with this name, in either case, or NULL. */
const struct weir_constant *weir_constant_named(const struct weir_constants *table,
						const char *name);
/* Names the bits of `value`. Leaves the table's low part to the caller. */
void weir_flags_split(const struct weir_constants *table, uint64_t value,
		      struct weir_flag_names *flags);
