/* Compiles a condition, which is a C expression, for the evaluator in record/condition.h. */
#pragma once

#include "base/error.h"
#include "record/condition.h"

struct tep_event;
struct weir_signature;

/* The names that a condition on one event may use. */
struct weir_vocabulary {
	const char *event;	      /* for error messages */
	unsigned groups;	      /* enum weir_fact_group */
	unsigned value_size;	      /* of `value` and `old`; 0 means 8 */
	unsigned value_flags;	      /* enum weir_event_flags */
	struct tep_event *tracepoint; /* its fields hide other names; may be NULL */
	/* Gives a function's arguments their types and names; may be NULL. */
	const struct weir_signature *signature;
};

/* The groups that an event of this kind (enum weir_event_kind) has while it is being captured. */
unsigned weir_vocabulary_groups(unsigned kind);

/* The condition starts at text[start]. An error quotes `text` and gives a column in it. */
struct weir_error *weir_condition_parse(const char *text, size_t start,
					const struct weir_vocabulary *vocabulary,
					struct weir_condition *condition);
