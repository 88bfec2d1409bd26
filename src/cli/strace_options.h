#pragma once

#include "cli/options.h"

/* -b, -D, -I and --seccomp-bpf. Its target is a struct capturing. */
extern const struct option_group strace_options;
