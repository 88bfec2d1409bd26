/*
 * The values of JSON lines, by key. The writer fills this as it writes them, so the library finds a
 * field, with its original bytes, without reading any JSON.
 */
#pragma once

#include "base/buffer.h"

enum weir_json_kind {
	WEIR_JSON_KIND_INTEGER, /* also false and true */
	WEIR_JSON_KIND_STRING,
	WEIR_JSON_KIND_LIST,
	WEIR_JSON_KIND_OBJECT,
};

/* Values are numbered in the order in which they start, so a container's follow it. */
struct weir_json_value {
	enum weir_json_kind kind;
	size_t parent; /* plus 1; 0 for a whole line */
	size_t next;   /* the first value that is not inside it */
	/* Offsets in the JSON. A key is in quotes and has a colon, so it ends 2 before `start`. */
	size_t key, start, end;
	size_t bytes, size; /* of a string, in the index's `bytes` */
	int64_t integer;
};

/* All zeros is empty. */
struct weir_json_index {
	struct weir_buffer values;
	struct weir_buffer bytes;
	size_t container; /* the innermost one that is open, plus 1 */
};

void weir_json_index_release(struct weir_json_index *index);

/* For output/json/value.h. Offsets are those that the JSON has reached. */
void weir_json_index_start(struct weir_json_index *index, size_t before_comma, size_t key,
			   size_t start);
void weir_json_index_set(struct weir_json_index *index, enum weir_json_kind kind, int64_t integer);
void weir_json_index_add_bytes(struct weir_json_index *index, const void *bytes, size_t size);
void weir_json_index_close(struct weir_json_index *index, size_t before_bracket);

static inline struct weir_json_value *weir_json_index_at(const struct weir_json_index *index,
							 size_t number)
{
	return &WEIR_BUFFER_ITEMS(&index->values, struct weir_json_value)[number];
}

/* The value inside `value` that `path` names, which is keys and indexes joined by dots; or NULL. */
const struct weir_json_value *weir_json_index_find(const struct weir_json_index *index,
						   const char *json,
						   const struct weir_json_value *value,
						   const char *path);
