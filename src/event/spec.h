/* One event as users spell it: "call:malloc if arg0 > 1M". docs/events.md has the grammar. */
#pragma once

#include <linux/perf_event.h>

#include "event/kinds.h"
#include "event/prototype.h"
#include "event/tracefs.h"
#include "event/value_tree.h"
#include "record/rule.h"
#include "symbol/variable.h"
#include "syscall/detail.h"

struct weir_spec {
	char *text;
	char *name;	   /* without the condition */
	const char *label; /* in the stream: `name`, or `text` where that tells two apart */
	const char *
		subject; /* the function, variable or syscalls, in `name` or `bare`; may be empty */
	const char *types;	/* in `name`: those that the user gives to a function, or NULL */
	char *bare;		/* the function without them */
	size_t condition_start; /* in `text`, or 0 */
	enum weir_event_kind kind;
	bool is_address;		   /* a mem: event, with no name to look up */
	struct perf_event_attr attributes; /* sample_period is 0 unless the user chose one */
	struct weir_call_set calls;

	/* Of one that stands in for a pattern. If it cannot be probed, `refusal` says why. */
	struct weir_pattern_match match;
	struct weir_error *refusal;
	const struct weir_spec *pattern;

	/* Set by weir_spec_resolve. */
	struct weir_program *program; /* that has the function or variable */
	struct weir_tracepoint tracepoint;
	struct weir_function function;
	struct weir_signature
		signature; /* the function's, with the types that are given or known */
	struct weir_prototype *prototype; /* those */
	struct weir_value_tree values;	  /* set by capture, which knows how much is wanted */
	struct weir_variable variable;	  /* for a mem: event too */
	struct weir_condition condition;
	struct weir_condition choice; /* of the calls whose results a watch is on */
	/* The same names in the next of several processes, with only `function` and `variable`. */
	struct weir_spec *twin;

	/* Set by the event set. */
	enum weir_role role;
	unsigned number;	/* in the stream and the ledger */
	unsigned gate;		/* the one that it moves, unless it is an output */
	unsigned guards;	/* a bit for each gate that must be open */
	unsigned chosen_guards; /* those of them that are selective */
	int signal;
	uint64_t limit;	   /* or 0 */
	bool starts_spent; /* with a limit: it has no hits until it is armed again */
};

static inline const struct weir_event_traits *weir_spec_traits(const struct weir_spec *spec)
{
	return weir_kind_traits(spec->kind);
}

static inline bool weir_spec_comes_from(const struct weir_spec *spec, enum weir_event_origin origin)
{
	return weir_spec_traits(spec)->origin == origin;
}

/* Where the condition starts in "EVENT if CONDITION", or 0. `name_length` may be NULL. */
size_t weir_spec_condition(const char *text, size_t *name_length);
/* The length of the first event of a list such as "cycles,cpu/a=1,b=2/,syscall:read,write". */
size_t weir_spec_list_item(const char *list, size_t length);

/* Checks all that can be checked without a target or privileges. */
struct weir_error *weir_spec_create(const char *text, struct weir_spec **spec);
void weir_spec_destroy(struct weir_spec *spec);
WEIR_DEFINE_CLEANUP(struct weir_spec, weir_spec_destroy)

/* Ends the subject at `types`, which lies in it. */
struct weir_error *weir_spec_take_types(struct weir_spec *spec, const char *types);

/* spec_lookup.c, for weir_spec_resolve: finds the function, static probe or variable. */
struct weir_error *weir_spec_look_up(struct weir_spec *spec, const struct weir_buffer *programs);
/* Takes over the twin, with those that it has. */
struct weir_error *weir_spec_add_twin(struct weir_spec *spec, struct weir_spec **twin);

bool weir_spec_needs_program(const struct weir_spec *spec);
/* Looks names up in the set's programs, of which one must have them, and compiles the condition. */
struct weir_error *weir_spec_resolve(struct weir_spec *spec, struct weir_event_set *set);

#define weir_for_each_twin(each, spec) \
	for (const struct weir_spec *(each) = (spec); (each); (each) = (each)->twin)

/* Releases what was looked up, also after a failure. */
void weir_spec_forget(struct weir_spec *spec);

/* Whether it can be decided only when the call returns. */
static inline bool weir_spec_waits_for_return(const struct weir_spec *spec)
{
	return spec->condition.uses & WEIR_FACTS_AT_RETURN;
}

static inline bool weir_spec_is_pattern(const struct weir_spec *spec)
{
	return weir_spec_traits(spec)->takes_pattern && weir_name_is_pattern(spec->subject);
}

/* Whether debug registers see its hits, and not probes. It is no use to ask a twin. */
static inline bool weir_spec_is_breakpoint(const struct weir_spec *spec)
{
	return weir_spec_traits(spec)->takes_debug_register || spec->function.needs_debug_register;
}

/* How many of a thread's debug registers it takes. A function's jumps to its start take one each.
 */
unsigned weir_spec_debug_registers(const struct weir_spec *spec);

/* `can_wait` is whether threads are held when the buffer is full. */
static inline enum weir_guarantee weir_spec_guarantee(const struct weir_spec *spec, bool can_wait)
{
	return can_wait && weir_spec_traits(spec)->can_wait ? WEIR_GUARANTEE_LOSSLESS
							    : WEIR_GUARANTEE_COUNTED;
}

/* Builds its EVENT record. */
void weir_spec_describe(const struct weir_spec *spec, bool can_wait, struct weir_buffer *record);
/*
 * Tries whether a counter can be counted. Where the kernel's share is out of bounds, leaves that
 * out and adds ":u" to the name, as perf does. The errno is ENOENT if the machine lacks it.
 */
struct weir_error *weir_spec_fit_counter(struct weir_spec *spec);

/* The enum weir_event_flags of a watched value. */
unsigned weir_spec_value_flags(const struct weir_spec *spec);
