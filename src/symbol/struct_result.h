/* Where a function returns a struct, by the System V ABI or by Go's. */
#pragma once

#include "symbol/signature.h"

enum {
	/* The System V ABI returns a larger struct through a hidden first argument. */
	WEIR_LARGEST_RESULT_IN_REGISTERS = 16
};

/* Gives WEIR_STRUCT_NONE if a part of it is in a vector register, or if there is any doubt. */
enum weir_struct_place weir_struct_result_place(Dwarf_Die *function, Dwarf_Die *type, size_t word);
