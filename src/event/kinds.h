/* The kinds of event. A file in kinds/ has the traits of each, which all other code goes by. */
#pragma once

#include "base/error.h"
#include "record/event.h"

/* In the order of `weir list`. */
#define WEIR_EVENT_KINDS(X) \
	X(counter) X(syscall) X(call) X(entry) X(break) X(usdt) X(watch) X(io_uring) X(tracepoint)

struct weir_event_set;
struct weir_program;
struct weir_spec;

/* What makes the kernel see an event. Capture has a way to attach to each. */
enum weir_event_origin {
	WEIR_ORIGIN_CODE,   /* an instruction of the program is reached */
	WEIR_ORIGIN_MEMORY, /* an address of the program is accessed */
	WEIR_ORIGIN_COUNTER,
	WEIR_ORIGIN_TRACEPOINT,
	WEIR_ORIGIN_SYSCALLS,
	WEIR_ORIGIN_IO_URING,
};

/* What a hit of an event holds. */
enum weir_hit_content {
	WEIR_CONTENT_FIELDS,
	WEIR_CONTENT_PERIOD,
	WEIR_CONTENT_ARGUMENTS, /* of a function, or of a static probe */
	WEIR_CONTENT_CHANGE,	/* an old and a new value, and always a stack */
};

/* A way to spell a kind. The word before the colon tells the kind. */
struct weir_event_form {
	const char *usage; /* such as call:FUNCTION */
	const char *what;
	const char *needs; /* for the error when nothing follows the word; NULL if that is fine */
};

/* A line of `weir list`. */
struct weir_catalog_entry {
	const char *name;  /* may be the usage of a form */
	const char *alias; /* or NULL */
	const char *what;
	const struct weir_event_traits *kind;
};

typedef void weir_catalog_visitor(void *context, const struct weir_catalog_entry *entry);

struct weir_event_traits {
	enum weir_event_kind number;
	const char *name; /* the type of its JSON lines */
	enum weir_event_origin origin;
	enum weir_hit_content content;
	unsigned facts; /* enum weir_fact_group: what conditions can use, beside the thread's */
	const struct weir_event_form *forms; /* up to an empty row; NULL for perf's events */

	/* Any of these may be NULL. The first checks the subject, without a target. */
	struct weir_error *(*parse)(struct weir_spec *spec);
	/* Finds the subject in spec->program. */
	struct weir_error *(*look_up)(struct weir_spec *spec);
	/* Does what is left to do for a run, before the condition is compiled. */
	struct weir_error *(*resolve)(struct weir_spec *spec, struct weir_event_set *set);
	/* Offers the events of this kind that the machine has. */
	struct weir_error *(*list)(weir_catalog_visitor *visit, void *context);

	bool can_wait;	    /* for room in the buffer, so it can be lossless */
	bool is_perf_event; /* that perf counts without the help of BPF */
	bool takes_debug_register;
	bool takes_pattern;
	bool is_call;	      /* it has a hit at its start, and one at its return */
	bool is_operation;    /* of io_uring: its one hit may have a result */
	bool is_static_probe; /* its symbol is no function */
};

#define WEIR_DECLARE_KIND(name) extern const struct weir_event_traits weir_##name##_kind;
WEIR_EVENT_KINDS(WEIR_DECLARE_KIND)

/* A kind from a later version counts as a tracepoint. */
const struct weir_event_traits *weir_kind_traits(unsigned number);

static inline bool weir_kind_has_arguments(unsigned kind)
{
	return weir_kind_traits(kind)->content == WEIR_CONTENT_ARGUMENTS;
}

/* For spec.c: sets the kind and the subject from the name, and parses the subject. */
struct weir_error *weir_kind_parse(struct weir_spec *spec);
/* The form whose word the text starts with, or NULL. */
const struct weir_event_form *weir_kind_form(const char *text);

/* Passes over counters that the machine lacks. Fails, after all the rest, without tracefs. */
struct weir_error *weir_catalog_visit(weir_catalog_visitor *visit, void *context);
/* The static probes of a program and its libraries, each once. `what` names the file. */
struct weir_error *weir_catalog_visit_static(struct weir_program *program,
					     weir_catalog_visitor *visit, void *context);
