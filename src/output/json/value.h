/* Writing JSON by hand. Keys are the caller's constants, and are not escaped. */
#pragma once

#include "base/put.h"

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

static inline void weir_json_key(struct weir_buffer *out, const char *key)
{
	weir_json_next(out);
	weir_buffer_append_char(out, '"');
	weir_buffer_append_text(out, key);
	weir_buffer_append_text(out, "\":");
}

static inline void weir_json_add_text(struct weir_buffer *out, const char *key, const char *text)
{
	weir_json_key(out, key);
	weir_json_string(out, text, strlen(text));
}

static inline void weir_json_add_integer(struct weir_buffer *out, const char *key, int64_t value)
{
	weir_json_key(out, key);
	weir_put_signed(out, value);
}

static inline void weir_json_add_boolean(struct weir_buffer *out, const char *key, bool value)
{
	weir_json_key(out, key);
	weir_put_short(out, value ? "true" : "false");
}

static inline void weir_json_add_address(struct weir_buffer *out, const char *key, uint64_t value)
{
	weir_json_key(out, key);
	weir_put_short(out, value ? "\"" : "\"0x");
	weir_put_hex(out, value);
	weir_buffer_append_char(out, '"');
}
