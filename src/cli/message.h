/* weir's own messages: on standard error, after "weir: ". */
#pragma once

#include "base/error.h"

WEIR_PRINTF(1) void say(const char *format, ...);
/* Prints and destroys the error, if there is one. Returns the exit status: 1, or 0 without one. */
int fail(struct weir_error *error);
/* The same, but if the reader has seen enough, as head has, dies quietly of SIGPIPE. */
int fail_after_output(struct weir_error *error);
