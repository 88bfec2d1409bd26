/* From the names of symbols to those that programmers write. */
#pragma once

#include "base/macros.h"

/* What the compiler has made of a function or variable, going by the end of its symbol's name. */
enum weir_name_variant {
	WEIR_NAME_WHOLE,
	WEIR_NAME_CLONE, /* a copy for some callers, whose arguments may differ: "f.isra.0" */
	WEIR_NAME_PART,	 /* the body without its first tests: "f.part.0" */
	WEIR_NAME_COLD,	 /* the unlikely paths, which are jumped to: "f.cold" */
};

enum weir_name_variant weir_name_variant(const char *symbol);
/* Whether it starts as those of C++ and Rust do. */
bool weir_name_is_mangled(const char *symbol);
/* Demangled, and without a version or the compiler's suffixes. Free it. NULL without memory. */
char *weir_name_readable(const char *symbol);
/* The last identifier before any parameters: "put" in "cache::put(int)". Returns its length. */
size_t weir_name_core(const char *name, const char **start);
/* Passes over the result type with which the name of a template of C++ starts. */
const char *weir_name_after_result(const char *name);
/* Whether `typed` is the readable name, less any of its scopes, parameters and template arguments.
 */
bool weir_name_matches(const char *readable, const char *typed);
