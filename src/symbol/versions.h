/* The versions of a library's symbols, as in getenv@GLIBC_2.2.5. */
#pragma once

#include "symbol/module.h"

/* Whether the module exports what is at `address` in that version. */
bool weir_module_has_version(const struct weir_module *module, uint64_t address,
			     const char *version);
