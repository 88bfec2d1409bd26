/* What the names in a condition stand for: facts, registers, tracepoint fields and constants. */
#pragma once

#include "event/condition_parser.h"

struct weir_meaning {
	struct weir_instruction instruction; /* a CONSTANT or a LOAD */
	unsigned group;			     /* enum weir_fact_group, or 0 for a constant */
	unsigned text_size;		     /* for text, the most that it can hold; else 0 */
	unsigned element_count;		     /* for an array of numbers, which needs an index */
};

struct weir_error *weir_vocabulary_find(const struct weir_vocabulary *vocabulary, const char *name,
					struct weir_meaning *meaning);
/* The number of a signal such as "TRAP", "SIGIO" or "10", or 0 if there is none. */
int weir_signal_by_name(const char *name);
