/*
 * The table by which Go's runtime makes its own stack traces, and which strip(1) leaves in. This
 * reads the layouts of Go 1.18 and later; the runtime's symtab.go defines them.
 */
#pragma once

#include "symbol/place.h"
#include "symbol/range.h"

struct weir_go_table;

struct weir_go_function {
	struct weir_range range;
	const char *name;
};

struct weir_go_frame {
	uint32_t size; /* from the stack pointer up to the return address */
	bool is_outermost;
	bool switches_stacks; /* so `size` may be of another stack */
};

/* NULL for a module that has none. It lives as long as the module. */
const struct weir_go_table *weir_module_go_table(struct weir_module *module);

/* Each of these takes NULL for the table, and returns false for what is not in it. */
bool weir_go_function(const struct weir_go_table *table, size_t index,
		      struct weir_go_function *function);
bool weir_go_frame_at(const struct weir_go_table *table, uint64_t address,
		      struct weir_go_frame *frame);
/* As weir_module_describe. */
bool weir_go_describe(const struct weir_go_table *table, uint64_t address,
		      weir_source_place_visitor *visit, void *context);
