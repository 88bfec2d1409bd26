/* The types of a function's arguments and result, as far as they travel in integer registers. */
#pragma once

#include "base/buffer.h"

enum weir_value_type {
	WEIR_VALUE_UNSIGNED,
	WEIR_VALUE_SIGNED,
	WEIR_VALUE_FLOAT,
	WEIR_VALUE_POINTER,
};

enum {
	WEIR_SIGNATURE_ARGUMENTS = 6
};

struct weir_scalar {
	enum weir_value_type type;
	uint8_t size;	  /* 0 where there is no such value, or its type is not known */
	const char *name; /* of an argument, or NULL; the module owns it */
};

/* All zeros for a function without debug information. */
struct weir_signature {
	bool known;
	/* The arguments after `count` exist, but their registers or types are not known. */
	bool partial;
	uint8_t count;
	/* One for each register, so floating-point arguments are left out. */
	struct weir_scalar arguments[WEIR_SIGNATURE_ARGUMENTS];
	struct weir_scalar result;
};

/* The text for the FORMAT piece of an EVENT record; see record/event.h. Nothing if not known. */
void weir_signature_append(const struct weir_signature *signature, struct weir_buffer *text);
