/* weir's own messages: on standard error, after "weir: ". */
#pragma once

#include "base/error.h"

WEIR_PRINTF(1) void say(const char *format, ...);
/* Prints and destroys the error, if there is one. Returns the exit status: 1, or 0 without one. */
int fail(struct weir_error *error);
