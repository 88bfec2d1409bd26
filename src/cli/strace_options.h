#pragma once

#include "cli/options.h"

/* -b, -D, -I and --seccomp-bpf. Its target is a struct capturing. */
extern const struct option_group strace_options;

struct capturing;

/* Refuses those that need a command if there is none. */
struct weir_error *strace_options_check(const struct capturing *capturing, char **command);
