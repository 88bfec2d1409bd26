/* The types of a function's arguments and result, as far as they are integers or pointers. */
#pragma once

#include "base/buffer.h"

enum weir_value_type {
	WEIR_VALUE_UNSIGNED,
	WEIR_VALUE_SIGNED,
	WEIR_VALUE_FLOAT,
	WEIR_VALUE_POINTER,
};

enum {
	WEIR_SIGNATURE_ARGUMENTS = 6,
	WEIR_SCALAR_NAME_SIZE = 128,
};

struct weir_scalar {
	enum weir_value_type type;
	uint8_t size;	    /* 0 where there is no such value, or its type is not known */
	const char *name;   /* of an argument, or NULL; the module owns it */
	const char *member; /* of the struct that is that argument, or NULL */
	bool is_lost;	    /* the compiler has optimized it away */
};

/* All zeros for a function without debug information. */
struct weir_signature {
	bool known;
	/* The arguments after `count` exist, but are not shown. */
	bool partial;
	uint8_t count;
	/* Floating-point arguments are left out. */
	struct weir_scalar arguments[WEIR_SIGNATURE_ARGUMENTS];
	struct weir_scalar result;
};

/* The text for the FORMAT piece of an EVENT record; see record/event.h. Nothing if not known. */
void weir_signature_append(const struct weir_signature *signature, struct weir_buffer *text);
/* As in "text_len" for a member. It is empty if there is no name. */
void weir_scalar_name(const struct weir_scalar *scalar, char name[WEIR_SCALAR_NAME_SIZE]);
/* Whether the values of a function with the signature `other` can be shown with that of `shown`. */
bool weir_signature_fits(const struct weir_signature *shown, const struct weir_signature *other);
