/* Which CPython a module is. */
#pragma once

#include "symbol/module.h"

/* What 3.13 and later say of themselves at the start of their runtime's state. */
struct weir_python_release {
	uint8_t minor; /* 0 for any other module */
	bool is_free_threaded;
};

/* Reads the file, and so comes before that is closed. */
void weir_module_read_python_release(struct weir_module *module);
struct weir_python_release weir_module_python_release(const struct weir_module *module);
/* Whether it is the function in which some release of CPython runs Python code. */
bool weir_python_is_evaluator(const char *function);
/* For a module with such a function: whether it is of a release whose frames weir can read. */
bool weir_module_python_is_known(struct weir_module *module);
