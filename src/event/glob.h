/*
 * Globs, for conditions and for -P. As in fnmatch(3) without flags, a star also matches a slash.
 * Text is UTF-8 whatever the locale. Brackets with anything but ASCII in them stand for themselves.
 */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"
#include "record/condition.h"

/* Appends the instruction `match` and its pattern. Returns false if there is no room. */
bool weir_glob_emit(struct weir_condition *condition, struct weir_instruction match,
		    const char *pattern, bool is_literal);
bool weir_glob_has_wildcards(const char *pattern);
/* Refuses such brackets. */
struct weir_error *weir_glob_check(const char *pattern);

void weir_glob_compile(struct weir_buffer *codes, const char *pattern, bool is_literal);
bool weir_glob_matches(const struct weir_buffer *codes, const uint8_t *text, size_t size);
