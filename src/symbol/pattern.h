/* The functions that a pattern such as "libsqlite3.so.0:sqlite3_*" stands for. */
#pragma once

#include "symbol/program.h"
#include "symbol/symbols.h"

struct weir_pattern_match {
	struct weir_module *module;
	const struct weir_symbol *symbol;
};

/* Whether it has a * or a ?, other than in a C++ or Go name's own punctuation. */
bool weir_name_is_pattern(const char *text);
/*
 * Appends a struct weir_pattern_match for each function, under one of its names. They are all those
 * of the executable and those that libraries export, or those of the one library that `text` names.
 */
struct weir_error *weir_pattern_find_functions(struct weir_program *program, const char *text,
					       struct weir_buffer *matches);
