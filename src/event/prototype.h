/*
 * The types that a user gives to a function's arguments, as in "(ptr, out buf[ret], int) -> int",
 * and those that weir knows by itself. docs/values.md has the grammar.
 */
#pragma once

#include "base/error.h"
#include "symbol/signature.h"

enum {
	WEIR_PROTOTYPE_NAME_SIZE = 32
};

/* The names in its signature point into it, so it cannot be copied. */
struct weir_prototype {
	struct weir_signature signature;
	bool has_arguments; /* or else only a result */
	bool has_result;
	char names[WEIR_SIGNATURE_ARGUMENTS][WEIR_PROTOTYPE_NAME_SIZE];
};

/* Where the types would start in "FUNCTION(TYPES) -> TYPE", or NULL. C++ overloads look alike. */
const char *weir_prototype_start(const char *subject);
/* Parses from `start` to the end of `text`. Errors name a column of `text`. */
struct weir_error *weir_prototype_parse(const char *text, const char *start, size_t word,
					struct weir_prototype *prototype);
/* The types in known_functions.txt, or NULL. `owner` is a library's file name, or a provider. */
const char *weir_prototype_known(const char *owner, const char *function);

/* Puts the prototype's types over a signature. With `keeps_types`, debug information comes first.
 */
void weir_prototype_apply(const struct weir_prototype *prototype, bool keeps_types,
			  struct weir_signature *signature);
/* For a function of 64-bit code, whose floating-point arguments are in vector registers. */
void weir_prototype_move_floats(struct weir_prototype *prototype);
