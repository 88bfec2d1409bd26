#include "symbol/symbols.h"

#include "symbol/go_table.h"
#include "symbol/module_private.h"

static bool classify(const GElf_Sym *raw, enum weir_symbol_kind *kind)
{
	switch (GELF_ST_TYPE(raw->st_info)) {
	case STT_FUNC:
		*kind = WEIR_SYMBOL_FUNCTION;
		return true;
	case STT_GNU_IFUNC:
		*kind = WEIR_SYMBOL_RESOLVER;
		return true;
	case STT_OBJECT:
		*kind = WEIR_SYMBOL_VARIABLE;
		return raw->st_shndx != SHN_ABS;
	case STT_TLS:
		*kind = WEIR_SYMBOL_THREAD_LOCAL;
		return true;
	default:
		return false;
	}
}

/* Higher is better: "write" before "__write" before "__GI___libc_write". */
static long alias_rank(const struct weir_symbol *symbol)
{
	enum {
		LOCAL = 1 << 24,
		OLD_VERSION = 1 << 20,
		UNDERSCORE = 1 << 16
	};
	size_t length = strcspn(symbol->name, "@");
	bool old_version = symbol->name[length] && symbol->name[length + 1] != '@';

	return -(long)(!symbol->global * LOCAL + old_version * OLD_VERSION +
		       strspn(symbol->name, "_") * UNDERSCORE + length);
}

/* The best alias comes last, where weir_ranges_find looks first. */
static int compare_symbols(const void *left, const void *right)
{
	const struct weir_symbol *first = left, *second = right;
	int order = weir_range_compare(left, right);

	if (order)
		return order;
	long difference = alias_rank(first) - alias_rank(second);
	return WEIR_COMPARE(difference, 0) ?: strcmp(first->name, second->name);
}

/* They count as local, since a function and its wrapper for the other ABI have one name. */
static void add_go_functions(struct weir_module *module)
{
	struct weir_go_function function;

	for (size_t index = 0; weir_go_function(weir_module_go_table(module), index, &function);
	     index++) {
		struct weir_symbol symbol = { function.range, function.name,
					      .kind = WEIR_SYMBOL_FUNCTION };

		if (*symbol.name)
			weir_buffer_append(&module->symbols, &symbol, sizeof(symbol));
	}
}

static void read_symbols(struct weir_module *module)
{
	int count = dwfl_module_getsymtab(module->handle);
	const char *file = NULL;

	module->symbols_read = true;
	for (int index = 1; index < count; index++) {
		struct weir_symbol symbol = { 0 };
		GElf_Sym raw;

		symbol.name = dwfl_module_getsym_info(module->handle, index, &raw,
						      &symbol.range.start, NULL, NULL, NULL);
		if (symbol.name && GELF_ST_TYPE(raw.st_info) == STT_FILE)
			file = *symbol.name ? symbol.name : NULL;
		if (!symbol.name || !*symbol.name || raw.st_shndx == SHN_UNDEF ||
		    !classify(&raw, &symbol.kind))
			continue;
		symbol.range.size = raw.st_size;
		symbol.global = GELF_ST_BIND(raw.st_info) != STB_LOCAL;
		symbol.file = symbol.global ? NULL : file;
		/* Its value is an offset in each thread's block, so it covers no address. */
		if (symbol.kind == WEIR_SYMBOL_THREAD_LOCAL)
			symbol.range.size = 0;
		module->has_local_symbols |= !symbol.global;
		weir_buffer_append(&module->symbols, &symbol, sizeof(symbol));
	}
	if (!module->has_local_symbols)
		add_go_functions(module);
	weir_buffer_sort(&module->symbols, sizeof(struct weir_symbol), compare_symbols);
}

static const struct weir_buffer *symbols_of(struct weir_module *module)
{
	if (!module->symbols_read)
		read_symbols(module);
	return &module->symbols;
}

const struct weir_symbol *weir_module_symbols(struct weir_module *module,
					      const struct weir_symbol **end)
{
	static const struct weir_symbol none;
	const struct weir_symbol *first = (const void *)symbols_of(module)->data ?: &none;

	*end = first + WEIR_BUFFER_COUNT(&module->symbols, struct weir_symbol);
	return first;
}

const struct weir_symbol *weir_module_symbol_at(struct weir_module *module, uint64_t address)
{
	return weir_ranges_find(symbols_of(module), sizeof(struct weir_symbol), address);
}

bool weir_module_is_stripped(struct weir_module *module)
{
	symbols_of(module);
	return !module->has_local_symbols;
}
