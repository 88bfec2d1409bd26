/* Finds the symbols that a name stands for, or says why it stands for none or for too many. */
#pragma once

#include "symbol/dwarf.h"
#include "symbol/names.h"
#include "symbol/program.h"
#include "symbol/symbols.h"

enum weir_sought {
	WEIR_SOUGHT_FUNCTION,
	WEIR_SOUGHT_VARIABLE,
};

struct weir_candidate {
	const struct weir_symbol *symbol;
	enum weir_name_variant variant;
	char *readable;
	/* From DWARF, or NULL or zeros. */
	const char *file;
	const char *function; /* that a static variable is in */
	Dwarf_Die die;
};

struct weir_candidates {
	struct weir_module *module;
	struct weir_buffer items; /* struct weir_candidate */
};

/*
 * `text` is NAME, LIBRARY:NAME or FILE.c:NAME. On success there is at least one candidate, each has
 * its own address, and all are the same thing in the source. The errno is ENOENT if there is none.
 */
struct weir_error *weir_lookup(struct weir_program *program, const char *text,
			       enum weir_sought sought, struct weir_candidates *candidates);
/* The one candidate that is this symbol. */
struct weir_error *weir_lookup_symbol(struct weir_module *module, const struct weir_symbol *symbol,
				      struct weir_candidates *candidates);
/* Where NAME starts in such a text. */
const char *weir_name_without_place(const char *text);
void weir_candidates_release(struct weir_candidates *candidates);
