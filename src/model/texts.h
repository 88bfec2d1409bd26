/* Keeping the TEXT pieces of a record as C strings, in one allocation with the struct they serve.
 */
#pragma once

#include "record/piece.h"

/* The `const char *` at `offset` in the struct gets the text of `key`, or NULL. */
struct weir_text_member {
	enum weir_text_key key;
	size_t offset;
};

/* Returns a copy of `object`, with the members set, to be passed to free; NULL without memory. */
void *weir_copy_with_texts(const void *object, size_t size, const struct weir_record *record,
			   const struct weir_text_member *members, size_t member_count);
