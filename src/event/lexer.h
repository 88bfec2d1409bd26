/* Splits a condition into tokens. */
#pragma once

#include "base/error.h"

enum weir_token_kind {
	WEIR_TOKEN_END,
	WEIR_TOKEN_INTEGER,
	WEIR_TOKEN_FRACTION,
	WEIR_TOKEN_NAME,
	WEIR_TOKEN_STRING,
	WEIR_TOKEN_PUNCTUATION,
};

enum {
	WEIR_TOKEN_SIZE = 512
};

struct weir_token {
	enum weir_token_kind kind;
	const char *start;
	const char *end;
	char text[WEIR_TOKEN_SIZE]; /* as written; of a string, its content */
	uint64_t integer;
	double fraction;
};

/* Reads the first token of `text`. After an error, token->start is where it lies. */
struct weir_error *weir_token_read(const char *text, struct weir_token *token);
