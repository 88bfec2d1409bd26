/* The commands, one file each. */
#pragma once

#include "cli/options.h"

extern const struct command trace_command;
extern const struct command record_command;
extern const struct command report_command;
extern const struct command watch_command;
extern const struct command stat_command;
extern const struct command list_command;
extern const struct command doctor_command;
