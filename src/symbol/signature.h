/* The types of a function's arguments and result, as far as they are integers or pointers. */
#pragma once

#include <elfutils/libdw.h>

#include "base/buffer.h"
#include "record/value.h"

enum weir_value_type {
	WEIR_VALUE_UNSIGNED,
	WEIR_VALUE_SIGNED,
	WEIR_VALUE_FLOAT,
	WEIR_VALUE_POINTER,
};

enum {
	WEIR_SIGNATURE_ARGUMENTS = WEIR_FUNCTION_ARGUMENTS,
	WEIR_SCALAR_NAME_SIZE = 128,
};

enum weir_value_form {
	WEIR_FORM_AS_DECLARED,
	WEIR_FORM_STRING,
	WEIR_FORM_BUFFER,
};

struct weir_scalar {
	enum weir_value_type type;
	uint8_t size;	    /* 0 where there is no such value, or its type is not known */
	const char *name;   /* of an argument, or NULL; the module owns it */
	const char *member; /* of the struct that is that argument, or NULL */
	bool is_lost;	    /* the compiler has optimized it away */
	Dwarf_Die die;	    /* its type, or zeros */

	/* What a pointer leads to. */
	enum weir_value_form form;
	bool is_output;		 /* it is read when the call ends */
	uint8_t length_argument; /* of a buffer; with WEIR_NO_ARGUMENT, it has `length` bytes */
	bool is_length_indirect;
	uint32_t length;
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

/* An argument, or WEIR_THE_RESULT. */
static inline struct weir_scalar *weir_signature_at(struct weir_signature *signature, size_t index)
{
	return index == WEIR_THE_RESULT ? &signature->result : &signature->arguments[index];
}

/* The text for the FORMAT piece of an EVENT record; see record/event.h. Nothing if not known. */
void weir_signature_append(const struct weir_signature *signature, struct weir_buffer *text);
/* As in "text_len" for a member. It is empty if there is no name. */
void weir_scalar_name(const struct weir_scalar *scalar, char name[WEIR_SCALAR_NAME_SIZE]);
/* Whether the values of a function with the signature `other` can be shown with that of `shown`. */
bool weir_signature_fits(const struct weir_signature *shown, const struct weir_signature *other);
