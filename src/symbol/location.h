/* Reads the DWARF location of a parameter, for the moment at which its function is entered. */
#pragma once

#include "record/rule.h"
#include "symbol/code/code.h"
#include "symbol/dwarf.h"

enum weir_location_state {
	WEIR_LOCATION_NONE,    /* the compiler has optimized it away */
	WEIR_LOCATION_UNCLEAR, /* it exists, but where it is at the entry cannot be told */
	WEIR_LOCATION_FOUND,
};

struct weir_location_query {
	struct weir_code *code;
	Dwarf_Die *function;
	Dwarf_Die *parameter;
	uint64_t entry;
	/* The bytes of the parameter that are wanted. */
	uint64_t offset;
	uint8_t size;
};

enum weir_location_state weir_location_find(const struct weir_location_query *query,
					    struct weir_argument_source *source);
struct weir_argument_source weir_location_of_register(enum weir_x86_register name);
