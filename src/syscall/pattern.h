/* Regular expressions over the names of calls. */
#pragma once

#include <regex.h>

#include "base/error.h"

/* Refuses one that would take the C library very long. On success, `pattern` needs regfree. */
struct weir_error *weir_pattern_compile(regex_t *pattern, const char *text);
