/* What a function's debug information says of its arguments, and where they are at its entry. */
#pragma once

#include "symbol/code/code.h"
#include "symbol/dwarf.h"
#include "symbol/signature.h"
#include "symbol/site.h"

/* The places that the calling convention gives to integers. */
void weir_arguments_by_convention(size_t word, bool is_go, struct weir_argument_sources *sources);
/* The register with one word of a struct that is returned in registers. */
struct weir_argument_source weir_arguments_result_word(bool is_go, size_t word);
/* A bit for each enum weir_x86_register among them. */
uint16_t weir_arguments_registers(const struct weir_argument_sources *sources);

/*
 * `function` has its code at `entry`, whose sources are those of the convention so far. With
 * `is_private`, the compiler knew all its callers, and may have kept to no convention.
 */
struct weir_signature weir_arguments_describe(struct weir_code *code, Dwarf_Die *function,
					      bool is_go, bool is_private, struct weir_site *entry);
