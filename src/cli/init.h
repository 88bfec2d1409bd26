/* What weir owes a container whose first process it is. */
#pragma once

#include "base/error.h"

/*
 * As PID 1, forks, and returns in the child. The parent reaps orphans, passes signals on, and ends
 * as the child does. Call it before weir has any thread or child.
 */
struct weir_error *init_split_off(void);
