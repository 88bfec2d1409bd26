/* Compiles the rows into the capture plans of one run. */
#pragma once

#include "syscall/detail.h"

/* `plans` must be zeroed. */
struct weir_error *weir_plans_compile(const struct weir_detail *detail, struct weir_plans *plans);
