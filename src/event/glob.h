/* Compiles globs into conditions. As in fnmatch(3) without flags, a star also matches a slash. */
#pragma once

#include <stdbool.h>

#include "record/condition.h"

/* Appends the instruction `match` and its pattern. Returns false if there is no room. */
bool weir_glob_emit(struct weir_condition *condition, struct weir_instruction match,
		    const char *pattern, bool is_literal);
bool weir_glob_has_wildcards(const char *pattern);
