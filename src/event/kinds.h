/* The kinds of event. kinds.c has a row for each, which capture and all readers go by. */
#pragma once

#include "base/error.h"
#include "record/event.h"

struct weir_spec;
struct weir_tracefs;

/* What a hit of an event holds. */
enum weir_hit_content {
	WEIR_CONTENT_FIELDS,
	WEIR_CONTENT_PERIOD,
	WEIR_CONTENT_ARGUMENTS, /* of a function, or of a static probe */
	WEIR_CONTENT_CHANGE,	/* an old and a new value, and always a stack */
};

struct weir_event_traits {
	const char *name; /* the type of its JSON lines */
	enum weir_hit_content content;
	unsigned facts; /* enum weir_fact_group: what conditions can use, beside the thread's */

	/* Any of these may be NULL. The first checks the subject, without a target. */
	struct weir_error *(*parse)(struct weir_spec *spec);
	/* Finds the subject in spec->program. */
	struct weir_error *(*look_up)(struct weir_spec *spec);
	/* Fills in spec->tracepoint, the layout of its fields. */
	struct weir_error *(*describe)(struct weir_spec *spec, struct weir_tracefs *tracefs);

	bool can_wait;	    /* for room in the buffer, so it can be lossless */
	bool is_perf_event; /* that perf counts without the help of BPF */
	bool takes_debug_register;
	bool takes_pattern;
	bool is_call;	      /* it has a hit at its start, and one at its return */
	bool is_operation;    /* of io_uring: its one hit may have a result */
	bool is_static_probe; /* its symbol is no function */
};

/* A kind from a later version counts as a tracepoint. */
const struct weir_event_traits *weir_kind_traits(unsigned kind);

static inline bool weir_kind_has_arguments(unsigned kind)
{
	return weir_kind_traits(kind)->content == WEIR_CONTENT_ARGUMENTS;
}

/* For spec.c: sets the kind and the subject from the name, and parses the subject. */
struct weir_error *weir_kind_parse(struct weir_spec *spec);
/* Whether the text starts with the word of a kind that has no terms between slashes. */
bool weir_kind_is_named(const char *text);
