/* The events of this machine. */
#pragma once

#include "event/spec.h"

struct weir_catalog_entry {
	const char *name;  /* may have a placeholder, as in call:FUNCTION */
	const char *alias; /* or NULL */
	const char *what;
	enum weir_event_kind kind;
};

typedef void weir_catalog_visitor(void *context, const struct weir_catalog_entry *entry);

/* The static probes of a program and its libraries, each once. `what` names the file. */
struct weir_error *weir_catalog_visit_static(struct weir_program *program,
					     weir_catalog_visitor *visit, void *context);
/* Passes over counters that the machine lacks. Fails, after all the rest, without tracefs. */
struct weir_error *weir_catalog_visit(weir_catalog_visitor *visit, void *context);
