/* The named values of a hit: a tracepoint's fields, or a function's arguments. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "record/event.h"

enum weir_field_type {
	WEIR_FIELD_UNSIGNED,
	WEIR_FIELD_SIGNED,
	WEIR_FIELD_FLOAT,
	WEIR_FIELD_ADDRESS, /* also a register whose type is not known */
	WEIR_FIELD_TEXT,
};

enum weir_field_place {
	WEIR_FIELD_FIXED,
	WEIR_FIELD_DYNAMIC,  /* holds the offset and size of its data: __data_loc */
	WEIR_FIELD_RELATIVE, /* the same, counted from its own end: __rel_loc */
};

enum {
	WEIR_FIELD_NAME_SIZE = 64
};

struct weir_hit_field {
	char name[WEIR_FIELD_NAME_SIZE]; /* letters, digits and underscores only */
	enum weir_field_type type;
	enum weir_field_place place;
	uint32_t offset; /* in the FIELDS piece */
	uint32_t size;
	uint32_t element_size; /* from 1 to 8 */
	bool is_array;
	bool is_lost; /* an argument that the compiler has optimized away, which has no data */
};

/* What an event's hits hold. */
struct weir_hit_shape {
	struct weir_buffer fields;    /* struct weir_hit_field */
	struct weir_hit_field result; /* of a call, or the value of a watch; its size may be 0 */
	bool has_more_arguments;
};

struct weir_field_data {
	const char *bytes;
	size_t size;
};

/* `format` may be NULL, or hostile. One that cannot be understood gives no fields. */
void weir_hit_shape_read(struct weir_hit_shape *shape, const struct weir_event_info *info,
			 const char *format);

/* `bytes` is NULL if the hit lacks the field. A text ends before its NUL. */
struct weir_field_data weir_field_data_of(const struct weir_hit_field *field,
					  const struct weir_hit *hit);
/* The same by the field's name. A number that the hit lacks is 0. */
struct weir_field_data weir_hit_data(const struct weir_hit_shape *shape, const struct weir_hit *hit,
				     const char *name);
uint64_t weir_hit_number(const struct weir_hit_shape *shape, const struct weir_hit *hit,
			 const char *name);
bool weir_hit_text_is(const struct weir_hit_shape *shape, const struct weir_hit *hit,
		      const char *name, const char *text);
/* One element, extended to 64 bits by its sign. */
uint64_t weir_field_number(const struct weir_hit_field *field, const void *element);
/* Appends one element: "-4", "0x7ffc10", "0.25". */
void weir_field_put_number(struct weir_buffer *out, const struct weir_hit_field *field,
			   const void *element);
