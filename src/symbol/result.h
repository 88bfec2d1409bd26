/* A compiler that knows all callers of a function leaves out a result that none of them uses. */
#pragma once

#include "symbol/code/code.h"

/* Whether the function at `entry` has callers in its unit, and none reads it. */
bool weir_result_is_unused(struct weir_code *code, uint64_t entry);
