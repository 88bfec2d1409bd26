/* A module's ELF symbols: the best table that it or its debug file has. */
#pragma once

#include "symbol/module.h"
#include "symbol/range.h"

enum weir_symbol_kind {
	WEIR_SYMBOL_FUNCTION,
	WEIR_SYMBOL_RESOLVER, /* an IFUNC: it returns the function that will run */
	WEIR_SYMBOL_VARIABLE,
	WEIR_SYMBOL_THREAD_LOCAL,
};

struct weir_symbol {
	struct weir_range range;
	const char *name; /* may end in a version, such as "@@GLIBC_2.2.5" */
	const char *file; /* the source file of a local symbol, or NULL */
	enum weir_symbol_kind kind;
	bool global;
};

/* By address. They live as long as the module. */
const struct weir_symbol *weir_module_symbols(struct weir_module *module,
					      const struct weir_symbol **end);
#define weir_for_each_symbol(symbol, module)                         \
	for (const struct weir_symbol *symbol##_end,                 \
	     *(symbol) = weir_module_symbols(module, &symbol##_end); \
	     (symbol) != symbol##_end; (symbol)++)
/* The symbol that covers `address`, or NULL. Of aliases, the one that a programmer would write. */
const struct weir_symbol *weir_module_symbol_at(struct weir_module *module, uint64_t address);
/* Whether only the exported symbols are left. */
bool weir_module_is_stripped(struct weir_module *module);

static inline bool weir_symbol_is_code(const struct weir_symbol *symbol)
{
	return symbol->kind == WEIR_SYMBOL_FUNCTION || symbol->kind == WEIR_SYMBOL_RESOLVER;
}
