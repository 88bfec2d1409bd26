/* The options that narrow a report. */
#pragma once

#include "cli/options.h"

/* Its target is a struct weir_selection. */
extern const struct option_group narrowing_options;
