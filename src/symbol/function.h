/* Finds a function by name, and the instructions at which it is entered and left. */
#pragma once

#include "base/buffer.h"
#include "symbol/pattern.h"
#include "symbol/signature.h"
#include "symbol/site.h"

/*
 * There is more than one entry where the compiler has cloned the function, or where the one of an
 * IFUNC's variants that will run is not known. In an empty function, entry and return coincide.
 */
struct weir_function {
	struct weir_module *module; /* the program owns it */
	struct weir_buffer sites;   /* struct weir_site; the entries come first */
	size_t entry_count;
	/* Go moves its stacks. */
	bool is_go;
	/* It is exported, so its callers keep to the calling convention. */
	/* Its own source file also has inlined copies, whose calls no probe sees. */
	bool also_inlined;
	/* It calls and jumps to nothing else, and does not look at its return address. */
	bool is_leaf;
	/* No uprobe can see its one entry with the arguments intact, so a debug register must. */
	bool needs_debug_register;
	struct weir_signature signature;
};

/*
 * `name` is FUNCTION, LIBRARY:FUNCTION or FILE.c:FUNCTION. A C++ function may be named with or
 * without its scope and parameters, or by its mangled name. A function that never returns has no
 * sites but its entries.
 */
struct weir_error *weir_function_find(struct weir_program *program, const char *name,
				      struct weir_function *function);
struct weir_error *weir_function_of_match(struct weir_program *program,
					  const struct weir_pattern_match *match,
					  struct weir_function *function);
/* The same by an exact symbol, without a signature. It has no sites if there is no such symbol. */
struct weir_error *weir_function_of_symbol(struct weir_module *module, const char *name,
					   struct weir_function *function);
/* The offset of an instruction that runs as soon as a module is loaded, if there is one to probe.
 */
bool weir_function_find_initializer(struct weir_module *module, uint64_t *offset);
void weir_function_release(struct weir_function *function);

static inline struct weir_site *weir_function_site(const struct weir_function *function,
						   size_t index)
{
	return &WEIR_BUFFER_ITEMS(&function->sites, struct weir_site)[index];
}
