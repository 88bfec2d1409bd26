/*
 * Turns the content of one chunk back into records. This is where hostile bytes are checked: each
 * record has sound sizes, a body at least as large as its type's struct, and no private piece or
 * flag. Its values may still be anything.
 */
#pragma once

#include "base/buffer.h"
#include "base/reader.h"
#include "record/classify.h"
#include "store/format.h"
#include "store/history.h"

/* All zeros is a decoder with nothing to read. */
struct weir_chunk_decoder {
	struct weir_reader sections[WEIR_SECTION_COUNT];
	struct weir_buffer record;
	uint64_t count; /* of this chunk's records so far */
	bool failed;	/* the rest of the content makes no sense */
	struct weir_history history;
};

/* The content must stay in place while it is read. */
void weir_chunk_decoder_start(struct weir_chunk_decoder *decoder, const void *content, size_t size);
/* The next record, valid until the next call, or NULL. */
const struct weir_record *weir_chunk_decoder_next(struct weir_chunk_decoder *decoder);

static inline bool weir_record_is_known_call(const struct weir_record *record)
{
	return weir_record_is_call(record) &&
	       ((const struct weir_call_id *)(record + 1))->abi < WEIR_ABI_COUNT;
}

/* False for a type or an ABI from a later version of weir. */
bool weir_record_is_known(const struct weir_record *record);
