/* weir's own messages: on standard error, after "weir: ". */
#pragma once

#include "base/error.h"

WEIR_PRINTF(1) void say(const char *format, ...);
/* Prints and destroys the error, if there is one. Returns the exit status: 1, or 0 without one. */
int fail(struct weir_error *error);
/* Whether weir was called through a link of that name. Messages then start as strace's do. */
bool stands_in_for_strace(void);
/* As weir_error_in_strace(), with the line that points to the help. */
WEIR_PRINTF(2)
struct weir_error *misuse_in_strace(struct weir_error *error, const char *format, ...);
