/* The types of a function's arguments and result. */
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

enum weir_struct_place {
	WEIR_STRUCT_NONE,
	WEIR_STRUCT_IN_REGISTERS,
	WEIR_STRUCT_IN_MEMORY, /* whose address is returned */
};

struct weir_scalar {
	enum weir_value_type type;
	uint8_t size;	    /* 0 where there is no such value, or its type is not known */
	const char *name;   /* of an argument, or NULL; the module owns it */
	const char *member; /* of the struct that is that argument, or NULL */
	bool is_length;	    /* of that member, which is a text */
	bool is_lost;	    /* the compiler has optimized it away */
	Dwarf_Die die;	    /* its type, or zeros */
	bool is_unreadable; /* it is in a vector register, or in a place that is not known */
	uint8_t position; /* of a floating-point argument: how many of the others come before it */
	enum weir_struct_place place; /* of a result that is a struct, whose size is 0 */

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
	bool has_more_results; /* in Go */
	uint8_t count;
	/* Floating-point arguments follow those `count`, so that arg1 is the second register. */
	uint8_t float_count;
	struct weir_scalar arguments[WEIR_SIGNATURE_ARGUMENTS];
	struct weir_scalar result;
};

static inline size_t weir_signature_length(const struct weir_signature *signature)
{
	return signature->count + signature->float_count;
}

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
