/* An IFUNC is a resolver that returns the function which is to run, when the program starts. */
#pragma once

#include "symbol/code/code.h"

/* Appends, as uint64_t, the functions among which the resolver at `address` chooses. */
struct weir_error *weir_ifunc_find_variants(struct weir_code *code, uint64_t address,
					    struct weir_buffer *variants);
