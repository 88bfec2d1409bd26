/* Making a record in user space. The buffer holds one record at a time, and is reused. */
#pragma once

#include "base/buffer.h"
#include "record/piece.h"

/* The header of a record about the whole run that has no pieces. */
#define WEIR_RECORD_HEADER(record_type, structure, when)                                  \
	{                                                                                 \
		.size = sizeof(structure), .type = (record_type),                         \
		.body_words = sizeof(structure) / sizeof(__u64), .cpu = WEIR_CPU_UNKNOWN, \
		.time = (when)                                                            \
	}

/* Visits the records of a buffer that holds several, one after the other. */
#define weir_for_each_record(record, buffer)                                      \
	for (const struct weir_record *(record) = (const void *)(buffer)->data;   \
	     (const char *)(record) - (buffer)->data < (ptrdiff_t)(buffer)->size; \
	     (record) = (const void *)((const char *)(record) + (record)->size))

/* `body` is a record struct of `size` bytes. Its header's size and body_words are filled in. */
void weir_builder_start(struct weir_buffer *buffer, const struct weir_record *body, size_t size);
/* Starts from a whole record, pieces included. */
void weir_builder_copy(struct weir_buffer *buffer, const struct weir_record *record);
void weir_builder_add(struct weir_buffer *buffer, enum weir_piece_kind kind, uint64_t key,
		      const void *bytes, size_t size);
/* Adds a copy of a piece, with these flags in place of its own. */
void weir_builder_add_piece(struct weir_buffer *buffer, const struct weir_piece *piece,
			    uint16_t flags);
void weir_builder_add_text(struct weir_buffer *buffer, enum weir_text_key key, const char *text);
/* The record so far, valid until the buffer changes; NULL when memory has run out. */
struct weir_record *weir_builder_record(struct weir_buffer *buffer);
/* Makes a whole NOTICE, and returns it as weir_builder_record does. */
struct weir_record *weir_builder_notice(struct weir_buffer *buffer, uint64_t time,
					const char *message);
/* Appends a NOTICE to a buffer of several records. */
WEIR_PRINTF(3)
void weir_notice_append(struct weir_buffer *output, uint64_t time, const char *format, ...);
/* If the record names its thread, makes a NAME of that. Otherwise leaves the buffer, and is NULL.
 */
struct weir_record *weir_builder_name(struct weir_buffer *buffer, const struct weir_record *record);
