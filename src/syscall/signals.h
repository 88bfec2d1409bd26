/* Signals as users name them. */
#pragma once

#include "base/error.h"

/* "SIGINT", "int", or a number from 0 to 64. */
struct weir_error *weir_signal_parse(const char *text, int *signal);
