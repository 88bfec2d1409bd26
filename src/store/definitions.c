#include "store/definitions.h"

#include <string.h>

enum {
	REPEAT_FACTOR = 4
};

struct definition {
	uint64_t last_chunk;
	uint32_t chunk_count; /* of those that use it */
	uint32_t due_count;   /* at which it is written next */
	uint64_t record[];
};

bool weir_definitions_keep(struct weir_map *definitions, const struct weir_frame *frame)
{
	if (weir_map_get(definitions, frame->id))
		return true;
	struct definition *definition =
		weir_map_obtain(definitions, frame->id, sizeof(*definition) + frame->header.size);
	if (definition)
		memcpy(definition->record, frame, frame->header.size);
	return definition;
}

struct weir_record *weir_definitions_use(struct weir_map *definitions, uint32_t id, uint64_t chunk)
{
	struct definition *definition = weir_map_get(definitions, id);

	if (!definition || (definition->chunk_count && definition->last_chunk == chunk))
		return NULL;
	definition->last_chunk = chunk;
	if (++definition->chunk_count < definition->due_count)
		return NULL;
	if (definition->chunk_count > 1)
		definition->due_count = definition->chunk_count * REPEAT_FACTOR;
	return (struct weir_record *)definition->record;
}
