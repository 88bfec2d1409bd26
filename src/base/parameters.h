/* Finds the list of parameter types in the readable name of a function of C++. */
#pragma once

#include <stddef.h>

/* The length of "cache::put" in "cache::put(int) const", or of a name that has no such list. */
size_t weir_name_before_parameters(const char *name);
