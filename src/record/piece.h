/*
 * Walking the pieces of a record. These trust the record's sizes, so one from outside is checked
 * where it comes in. What a piece holds is never trusted: check its size before reading a struct.
 */
#pragma once

#include "base/macros.h"
#include "record/file.h"
#include "record/ledger.h"
#include "record/record.h"

#define weir_for_each_piece(piece, record)                                                \
	for (const struct weir_piece *(piece) = weir_record_first_piece(record); (piece); \
	     (piece) = weir_record_next_piece(record, piece))

static inline const void *weir_piece_data(const struct weir_piece *piece)
{
	return piece + 1;
}

static inline const struct weir_piece *weir_record_piece_at(const struct weir_record *record,
							    size_t offset)
{
	return offset < record->size ? (const void *)((const char *)record + offset) : NULL;
}

static inline const struct weir_piece *weir_record_first_piece(const struct weir_record *record)
{
	return weir_record_piece_at(record, record->body_words * sizeof(__u64));
}

static inline const struct weir_piece *weir_record_next_piece(const struct weir_record *record,
							      const struct weir_piece *piece)
{
	size_t offset = (const char *)weir_piece_data(piece) - (const char *)record;

	return weir_record_piece_at(record, offset + WEIR_PADDED((size_t)piece->size));
}

/* The first piece of this kind and key, or NULL. Kinds without a key use 0. */
static inline const struct weir_piece *weir_record_find(const struct weir_record *record,
							enum weir_piece_kind kind, uint64_t key)
{
	weir_for_each_piece(piece, record) {
		if (piece->kind == kind && piece->key == key)
			return piece;
	}
	return NULL;
}

/* What the piece holds as a `type`. NULL if it is too small for that, or is NULL. */
#define WEIR_PIECE_AS(type, piece) ((const type *)weir_piece_holding(piece, sizeof(type)))

static inline const void *weir_piece_holding(const struct weir_piece *piece, size_t size)
{
	return piece && piece->size >= size ? weir_piece_data(piece) : NULL;
}

/* NULL for a piece of another kind. */
static inline const struct weir_ledger_row *weir_piece_row(const struct weir_piece *piece)
{
	return piece->kind == WEIR_PIECE_LEDGER_ROW ? WEIR_PIECE_AS(struct weir_ledger_row, piece)
						    : NULL;
}

/* No NUL need follow. The size is an int for the sake of "%.*s". */
struct weir_record_text {
	const char *bytes;
	int size;
};

/* Empty if the record has no such TEXT piece. */
static inline struct weir_record_text weir_record_text(const struct weir_record *record,
						       enum weir_text_key key)
{
	const struct weir_piece *piece = weir_record_find(record, WEIR_PIECE_TEXT, key);

	return (struct weir_record_text){ piece ? weir_piece_data(piece) : "",
					  piece ? piece->size : 0 };
}

/* An enum weir_park_reason, unless a later version has made the PARK. */
static inline uint64_t weir_park_reason_of(const struct weir_record *park)
{
	weir_for_each_piece(piece, park) {
		if (piece->kind == WEIR_PIECE_REASON)
			return piece->key;
	}
	return WEIR_PARK_FULL;
}

/* Whether it is the NOTICE that stands for the records of a damaged chunk. */
static inline bool weir_record_marks_gap(const struct weir_record *record)
{
	return record->type == WEIR_RECORD_NOTICE && weir_record_find(record, WEIR_PIECE_REASON, 0);
}

/* Who has sent the signal of a THREAD_END, or NULL. The name need not end with a NUL. */
static inline const struct weir_process *weir_killer_of(const struct weir_record *end)
{
	return WEIR_PIECE_AS(struct weir_process, weir_record_find(end, WEIR_PIECE_KILLER, 0));
}
