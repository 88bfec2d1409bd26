/* What the names in a condition stand for: facts, registers, tracepoint fields and constants. */
#pragma once

#include "base/error.h"
#include "record/condition.h"
#include "symbol/module.h"
#include "symbol/signature.h"

struct tep_event;

/* The names that a condition on one event may use. */
struct weir_vocabulary {
	const char *event;	      /* for error messages */
	unsigned groups;	      /* enum weir_fact_group */
	unsigned value_size;	      /* of `value` and `old`; 0 means 8 */
	unsigned value_flags;	      /* enum weir_event_flags */
	struct tep_event *tracepoint; /* its fields hide other names; may be NULL */
	/* Gives a function's arguments their types and names; may be NULL. */
	const struct weir_signature *signature;
	struct weir_module *module; /* that has its debug information, or NULL */
	bool is_go;		    /* the function */
	unsigned text_size; /* what can be read of a string, if not all that fits the facts */
};

/* The groups that an event of this kind (enum weir_event_kind) has while it is being captured. */
unsigned weir_vocabulary_groups(unsigned kind);

struct weir_meaning {
	struct weir_instruction instruction; /* a CONSTANT or a LOAD */
	unsigned group;			     /* enum weir_fact_group, or 0 for a constant */
	unsigned text_size;		     /* for text, the most that it can hold; else 0 */
	unsigned element_count;		     /* for an array of numbers, which needs an index */
	bool is_argument;		     /* or the result, of a function */
	const struct weir_scalar *scalar;    /* its type, or NULL */
};

struct weir_error *weir_vocabulary_find(const struct weir_vocabulary *vocabulary, const char *name,
					struct weir_meaning *meaning);
/* The same, if `name` is an enumerator of `type`, which may be zeros. */
bool weir_vocabulary_find_enumerator(const struct weir_scalar *type, const char *name,
				     struct weir_meaning *meaning);
