/* The arguments and the result of a call, with what they point to. record/value.h has their types.
 */
#pragma once

#include "model/fields.h"
#include "record/value.h"

/* All zeros for an event that has none, or whose types are damaged. */
struct weir_value_types {
	struct weir_buffer nodes; /* struct weir_value_node */
	struct weir_buffer names; /* letters, digits, underscores and NULs only */
	size_t argument_count;
	size_t roots[WEIR_THE_RESULT + 1]; /* in `nodes`, by argument and then the result */
};

/* Returns false for want of memory. */
bool weir_value_types_read(struct weir_value_types *types, const struct weir_record *event);
void weir_value_types_release(struct weir_value_types *types);

static inline const struct weir_value_node *weir_value_root(const struct weir_value_types *types,
							    size_t argument)
{
	return &WEIR_BUFFER_ITEMS(&types->nodes, struct weir_value_node)[types->roots[argument]];
}

static inline const char *weir_value_name(const struct weir_value_types *types,
					  const struct weir_value_node *node)
{
	return types->names.data + node->name;
}

/* One hit. For the end of a call, `start` is the hit of its start, or NULL. */
struct weir_values {
	const struct weir_value_types *types;
	const struct weir_hit *hit;
	const struct weir_hit *start;
};

enum weir_part_kind {
	WEIR_PART_NUMBER,
	WEIR_PART_UNREAD, /* a pointer whose memory is not there; it has a number too */
	WEIR_PART_WORD,	  /* the name of an enumerator */
	WEIR_PART_TEXT,
	WEIR_PART_OPEN_STRUCT,
	WEIR_PART_OPEN_ARRAY,
	WEIR_PART_CLOSE_STRUCT,
	WEIR_PART_CLOSE_ARRAY,
};

struct weir_value_part {
	enum weir_part_kind kind;
	const char *name;
	bool is_element; /* of an array, so it has no name */
	unsigned depth;	 /* 0 for the argument itself */
	bool is_cut;	 /* of a text, or at a close */
	uint64_t number;
	enum weir_field_type type; /* this and `size` are those of the number */
	const char *bytes;
	size_t size;
};

typedef void weir_value_visitor(const struct weir_value_part *part, void *context);

/* Visits the parts of an argument or of WEIR_THE_RESULT, in order. One that is lost has none. */
void weir_values_walk(const struct weir_values *values, size_t argument, weir_value_visitor *visit,
		      void *context);
/* The field with which a part's number can be printed. */
struct weir_hit_field weir_value_part_field(const struct weir_value_part *part);
