/*
 * Resolves what a user wants to watch to a place and a type.
 *
 *   balance   config.limits[2].max   bank.c:total   deposit::calls   libfoo.so:count
 *   make_account()->balance   make_account(id == 7)->balance   0x404028/4     buffer+16/8
 */
#pragma once

#include "symbol/function.h"

enum weir_variable_base {
	WEIR_VARIABLE_ABSOLUTE, /* at `address` */
	WEIR_VARIABLE_STATIC,	/* at `address` plus the bias of `module` */
	WEIR_VARIABLE_RETURNED, /* at `address` plus the pointer that `function` returns */
};

struct weir_variable {
	enum weir_variable_base base;
	struct weir_module *module;    /* the program owns it */
	struct weir_function function; /* with its exits */
	/* Where the expression has the condition that chooses among the function's calls. */
	size_t choice_start;
	size_t choice_length;
	uint64_t address;
	uint64_t object; /* where the last pointer led that was read from a process, or 0 */
	uint8_t size;	 /* 1, 2, 4 or 8, and `address` is a multiple of it */
	/* For a bit-field, the bits of those bytes that hold the value; else both are 0. */
	uint8_t bit_offset;
	uint8_t bit_size;
	enum weir_value_type type;
};

/* Fails for a size or alignment that the hardware cannot watch. */
struct weir_error *weir_variable_find(struct weir_program *program, const char *expression,
				      struct weir_variable *variable);
void weir_variable_release(struct weir_variable *variable);
