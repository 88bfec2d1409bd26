/* Tables of named constants. scripts/generate_constants.py makes them from *.constants files. */
#pragma once

#include "base/macros.h"

struct weir_constant {
	uint64_t value;
	const char *name;
};

struct weir_constants {
	const struct weir_constant *entries; /* flags are printed in this order */
	size_t count;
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

/* The first entry with this value, or NULL. */
const struct weir_constant *weir_constant_find(const struct weir_constants *table, uint64_t value);
const char *weir_constant_name(const struct weir_constants *table, uint64_t value);
/* The entry with this name, in either case, or NULL. */
const struct weir_constant *weir_constant_named(const struct weir_constants *table,
						const char *name);
/* Names the bits of `value`. Leaves the table's low part to the caller. */
void weir_flags_split(const struct weir_constants *table, uint64_t value,
		      struct weir_flag_names *flags);
