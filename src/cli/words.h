/* The values of options that are words from a list, alone or as one of strace's sets. */
#pragma once

#include "base/error.h"

/* Lists end with an empty entry. Entries with the value of the one before are other spellings. */
struct word {
	const char *name;
	unsigned int value;
};

/* `what` names the kind of value in the error, which lists the right ones. */
struct weir_error *word_parse(const struct word *words, const char *what, const char *text,
			      unsigned int *value);

typedef struct weir_error *word_visitor(void *context, const char *word);
/* Visits each word of a list with commas. */
struct weir_error *words_visit(const char *text, word_visitor *visit, void *context);
/*
 * The same for [!]{all|none|WORD,...}. *inverted says that the set is everything but the words
 * that were visited.
 */
struct weir_error *word_set_visit(const char *text, word_visitor *visit, void *context,
				  bool *inverted);
/* Such a set of words whose values are bits. */
struct weir_error *word_set_parse(const struct word *words, const char *what, const char *text,
				  unsigned int *bits);
