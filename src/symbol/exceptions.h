/* Telling from a file whether its code has exceptions. */
#pragma once

#include "symbol/module.h"

/* Whether it throws or catches, as C++ and Rust do. A stripped static program does not tell. */
bool weir_module_uses_exceptions(struct weir_module *module);
