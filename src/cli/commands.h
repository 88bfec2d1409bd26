/* The commands, one file each. */
#pragma once

#include "cli/options.h"

enum {
	/* The output has all that could be read, but a part of a recording could not. */
	EXIT_DAMAGED = 3
};

extern const struct command trace_command;
extern const struct command record_command;
extern const struct command report_command;
extern const struct command diff_command;
extern const struct command query_command;
extern const struct command top_command;
extern const struct command why_command;
extern const struct command watch_command;
extern const struct command stat_command;
extern const struct command list_command;
extern const struct command doctor_command;
