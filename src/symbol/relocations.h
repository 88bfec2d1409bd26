/* What a module asks the dynamic linker to write into it. */
#pragma once

#include "symbol/module.h"

/* The number that its dynamic section has for this tag, or 0. */
uint64_t weir_module_dynamic_value(const struct weir_module *module, int64_t tag);
/* The address in the same module to which the pointer at `address` leads, once it is loaded. */
bool weir_module_pointer_at(const struct weir_module *module, uint64_t address, uint64_t *pointer);
/* Where a program keeps its copy of a library's variable, which the library then uses too. */
bool weir_module_find_copy(const struct weir_module *module, const char *name, uint64_t *address);
/* Whether it uses another module's symbol by one of these names, which end with NULL. */
bool weir_module_imports(const struct weir_module *module, const char *const *names);
