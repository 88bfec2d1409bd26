/* Compiles the way from an argument through its pointers, as in "req->peer.name", for a condition.
 */
#pragma once

#include "event/lexer.h"
#include "event/vocabulary.h"

struct weir_access {
	/* They turn the argument, in slot 0, into the value. They use slot 1 too. */
	struct weir_instruction instructions[WEIR_CONDITION_SLOTS];
	size_t count;
	struct weir_scalar value; /* for an array of characters, its address as a buffer */
	/* For a string of Go or Rust, this gives the length if it replaces the last instruction. */
	struct weir_instruction length;
};

/* Where struct weir_facts has one word of a struct that is returned in registers. */
size_t weir_access_result_offset(bool is_go, size_t word);

/*
 * `token` follows the argument's name, and is left after the last selector. With `is_indirect`, a
 * star came before the name.
 */
struct weir_error *weir_access_parse(const struct weir_vocabulary *vocabulary,
				     const struct weir_scalar *argument, bool is_indirect,
				     struct weir_token *token, struct weir_access *access);
