/* weir's own messages: on standard error, after "weir: ". */
#pragma once

#include "base/error.h"

WEIR_PRINTF(1) void say(const char *format, ...);
/* Prints and destroys the error, if there is one. Returns the exit status: 1, or 0 without one. */
int fail(struct weir_error *error);
/* Whether weir was called through a link of that name. Messages then start as strace's do. */
bool stands_in_for_strace(void);
