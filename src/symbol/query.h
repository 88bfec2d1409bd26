/* A name that is being looked up: what lookup.c shares with the explanations of its failures. */
#pragma once

#include "symbol/lookup.h"

struct weir_query {
	struct weir_program *program;
	enum weir_sought sought;
	struct weir_module *library; /* the only module to search, or NULL */
	const char *file;	     /* or NULL */
	const char *name;
	const char *version; /* what followed an @, or NULL */
	const char *core;    /* in `name`; see weir_name_core */
	size_t core_length;
};

/* The modules to search, in turn; NULL after the last. */
static inline struct weir_module *weir_query_module(const struct weir_query *query, size_t index)
{
	if (query->library)
		return index ? NULL : query->library;
	return weir_program_module(query->program, index);
}

static inline bool weir_query_wants(const struct weir_query *query,
				    const struct weir_symbol *symbol)
{
	return weir_symbol_is_code(symbol) == (query->sought == WEIR_SOUGHT_FUNCTION);
}

struct weir_error *weir_explain_missing(const struct weir_query *query);
struct weir_error *weir_explain_ambiguous(const struct weir_query *query,
					  const struct weir_candidates *candidates);
