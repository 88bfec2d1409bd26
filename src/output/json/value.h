/* Writing JSON by hand. Keys are the caller's constants, and are not escaped. */
#pragma once

#include "base/put.h"
#include "output/json/index.h"

/* Larger integers do not survive a reader that keeps numbers as doubles. */
#define WEIR_JSON_LARGEST ((INT64_C(1) << 53) - 1)
#define WEIR_JSON_RAW_BYTE_BASE 0xef00

/* A byte that is not part of valid UTF-8 becomes the character U+EF00 + byte; see docs/json.md. */
void weir_json_escape(struct weir_buffer *out, const void *bytes, size_t size);
void weir_json_string(struct weir_buffer *out, const void *bytes, size_t size);

/* A comma, unless this is the first value of its object or array. */
static inline void weir_json_next(struct weir_buffer *out)
{
	char last = out->size ? out->data[out->size - 1] : '{';

	if (last != '{' && last != '[')
		weir_buffer_append_char(out, ',');
}

/* Where lines go. In the functions below, a `key` of NULL makes an element of a list. */
struct weir_json_out {
	struct weir_buffer *out;
	struct weir_json_index *index; /* or NULL */
};

#define WEIR_JSON_INLINE static inline __attribute__((always_inline))

WEIR_JSON_INLINE bool weir_json_is_indexed(const struct weir_json_out *json)
{
	return __builtin_expect(json->index != NULL, 0);
}

/* After a comma, a key or both have been written from `start` on. The value comes next. */
void weir_json_note_key(const struct weir_json_out *json, size_t start);

WEIR_JSON_INLINE void weir_json_key(const struct weir_json_out *json, const char *key)
{
	struct weir_buffer *out = json->out;
	size_t start = out->size, length = key ? strlen(key) : 0;
	char *next = weir_buffer_reserve(out, length + sizeof(",\"\":"));

	if (!next)
		return;
	if (start && next[-1] != '{' && next[-1] != '[')
		*next++ = ',';
	if (key) {
		*next++ = '"';
		next = mempcpy(mempcpy(next, key, length), "\":", 2);
	}
	out->size = next - out->data;
	if (weir_json_is_indexed(json))
		weir_json_note_key(json, start);
}

/* These write a value, or a part of one, after its key. */
WEIR_JSON_INLINE void weir_json_put_integer(const struct weir_json_out *json, int64_t value)
{
	weir_put_signed(json->out, value);
	if (weir_json_is_indexed(json))
		weir_json_index_set(json->index, WEIR_JSON_KIND_INTEGER, value);
}

WEIR_JSON_INLINE void weir_json_put_escaped(const struct weir_json_out *json, const void *bytes,
					    size_t size)
{
	weir_json_escape(json->out, bytes, size);
	if (weir_json_is_indexed(json))
		weir_json_index_add_bytes(json->index, bytes, size);
}

/* What has been written from `start` on is inside a string, and needed no escapes. */
WEIR_JSON_INLINE void weir_json_note_plain(const struct weir_json_out *json, size_t start)
{
	if (weir_json_is_indexed(json) && !json->out->failed)
		weir_json_index_add_bytes(json->index, json->out->data + start,
					  json->out->size - start);
}

WEIR_JSON_INLINE void weir_json_put_bracket(const struct weir_json_out *json, char bracket)
{
	weir_buffer_append_char(json->out, bracket);
	if (weir_json_is_indexed(json))
		weir_json_index_set(json->index,
				    bracket == '[' ? WEIR_JSON_KIND_LIST : WEIR_JSON_KIND_OBJECT,
				    0);
}

/* A string that needs no escapes. */
WEIR_JSON_INLINE void weir_json_put_word(const struct weir_json_out *json, const char *word)
{
	weir_buffer_append_char(json->out, '"');
	size_t start = json->out->size;

	weir_put_short(json->out, word);
	weir_json_note_plain(json, start);
	weir_buffer_append_char(json->out, '"');
}

void weir_json_put_string(const struct weir_json_out *json, const void *bytes, size_t size);
void weir_json_put_boolean(const struct weir_json_out *json, bool value);
void weir_json_put_address(const struct weir_json_out *json, uint64_t value);

WEIR_JSON_INLINE void weir_json_open(const struct weir_json_out *json, const char *key,
				     char bracket)
{
	weir_json_key(json, key);
	weir_json_put_bracket(json, bracket);
}

WEIR_JSON_INLINE void weir_json_close(const struct weir_json_out *json, char bracket)
{
	if (weir_json_is_indexed(json))
		weir_json_index_close(json->index, json->out->size);
	weir_buffer_append_char(json->out, bracket);
}

WEIR_JSON_INLINE void weir_json_add_bytes(const struct weir_json_out *json, const char *key,
					  const void *bytes, size_t size)
{
	weir_json_key(json, key);
	weir_json_put_string(json, bytes, size);
}

WEIR_JSON_INLINE void weir_json_add_text(const struct weir_json_out *json, const char *key,
					 const char *text)
{
	weir_json_add_bytes(json, key, text, strlen(text));
}

WEIR_JSON_INLINE void weir_json_add_integer(const struct weir_json_out *json, const char *key,
					    int64_t value)
{
	weir_json_key(json, key);
	weir_json_put_integer(json, value);
}

/* Stops at the largest integer that every reader can hold. */
WEIR_JSON_INLINE void weir_json_add_count(const struct weir_json_out *json, const char *key,
					  uint64_t value)
{
	weir_json_add_integer(json, key, WEIR_MIN(value, (uint64_t)WEIR_JSON_LARGEST));
}

WEIR_JSON_INLINE void weir_json_add_boolean(const struct weir_json_out *json, const char *key,
					    bool value)
{
	weir_json_key(json, key);
	weir_json_put_boolean(json, value);
}

WEIR_JSON_INLINE void weir_json_add_address(const struct weir_json_out *json, const char *key,
					    uint64_t value)
{
	weir_json_key(json, key);
	weir_json_put_address(json, value);
}

/* Opens the line's object, and writes its "type". */
void weir_json_begin_line(const struct weir_json_out *json, const char *type);

WEIR_JSON_INLINE void weir_json_end_line(const struct weir_json_out *json)
{
	weir_json_close(json, '}');
	weir_buffer_append_char(json->out, '\n');
}
