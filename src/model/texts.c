#include "model/texts.h"

#include <string.h>

void *weir_copy_with_texts(const void *object, size_t size, const struct weir_record *record,
			   const struct weir_text_member *members, size_t member_count)
{
	/* Each piece has a header, so the record's size also covers the NULs. */
	char *copy = calloc(1, size + record->size);

	if (!copy)
		return NULL;
	memcpy(copy, object, size);
	char *next = copy + size;
	for (size_t index = 0; index < member_count; index++) {
		const struct weir_piece *piece =
			weir_record_find(record, WEIR_PIECE_TEXT, members[index].key);
		const char *text = piece && piece->size ? next : NULL;

		memcpy(copy + members[index].offset, &text, sizeof(text));
		if (text) {
			memcpy(next, weir_piece_data(piece), piece->size);
			next += piece->size + 1;
		}
	}
	return copy;
}
