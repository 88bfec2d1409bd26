/* Finds values in a line that weir's own JSON writer has made, without allocating. */
#pragma once

#include "base/macros.h"

/* Bytes that are not owned. As a value, an empty one is "not there". */
struct weir_slice {
	const char *start;
	size_t size;
};

/* `path` is keys and indexes, joined by dots. */
struct weir_slice weir_field_find(struct weir_slice value, const char *path);
/* Steps through a list, or an object's keys and values in turn. Start with all zeros. */
bool weir_field_next(struct weir_slice container, struct weir_slice *item);

/* Leaves *integer alone on failure. */
bool weir_field_to_integer(struct weir_slice value, int64_t *integer);
/* A string's original bytes, or another value's JSON. `bytes` may be NULL. Returns how many. */
size_t weir_field_to_bytes(struct weir_slice value, char *bytes);
bool weir_field_equals(struct weir_slice value, const char *text);
