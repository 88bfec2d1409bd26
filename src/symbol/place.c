#include "symbol/place.h"

#include <limits.h>

#include "symbol/dwarf.h"
#include "symbol/go_table.h"
#include "symbol/names.h"
#include "symbol/symbols.h"

enum {
	DEEPEST_SCOPE = 128
};

struct description {
	struct weir_source_place place;
	Dwarf_Die unit;
	weir_source_place_visitor *visit;
	void *context;
};

/* Replaces `scope` with the block or inlined call in it that covers `address`. */
static bool enter_scope(Dwarf_Die *scope, uint64_t address)
{
	weir_for_each_child(child, scope) {
		int tag = dwarf_tag(child);

		if ((tag == DW_TAG_inlined_subroutine || tag == DW_TAG_lexical_block) &&
		    dwarf_haspc(child, address) > 0) {
			*scope = *child;
			return true;
		}
	}
	return false;
}

/* The outermost first. */
static size_t find_inlined_calls(Dwarf_Die scope, uint64_t address, Dwarf_Die *calls)
{
	size_t count = 0;

	for (int depth = 0; depth < DEEPEST_SCOPE && enter_scope(&scope, address); depth++) {
		if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine)
			calls[count++] = scope;
	}
	return count;
}

static const char *symbol_of(Dwarf_Die *function)
{
	const char *linked = weir_die_text(function, DW_AT_linkage_name);

	/* In C, this name is only an alias for the assembler, such as "__GI_raise". */
	return linked && weir_name_is_mangled(linked) ? linked : dwarf_diename(function);
}

static void visit_place(struct description *description, const char *symbol)
{
	WEIR_AUTO_FREE char *name = symbol ? weir_name_readable(symbol) : NULL;
	struct weir_source_place place = description->place;
	const char *directory = place.file && *place.file != '/'
					? weir_die_text(&description->unit, DW_AT_comp_dir)
					: NULL;
	char path[PATH_MAX];

	if (directory && *directory == '/') {
		snprintf(path, sizeof(path), "%s/%s", directory, place.file);
		place.file = path;
	}
	place.name = name;
	place.symbol = name && weir_name_is_mangled(symbol) ? symbol : NULL;
	description->visit(&place, description->context);
}

static void move_to_call_site(struct weir_source_place *place, Dwarf_Die *call)
{
	uint64_t file = weir_die_number(call, DW_AT_call_file, UINT64_MAX);
	Dwarf_Files *files;
	Dwarf_Die unit;
	size_t count;

	place->line = weir_die_number(call, DW_AT_call_line, 0);
	place->file = NULL;
	if (dwarf_diecu(call, &unit, NULL, NULL) && !dwarf_getsrcfiles(&unit, &files, &count) &&
	    file < count)
		place->file = dwarf_filesrc(files, file, NULL, NULL);
}

void weir_module_name_place(struct weir_module *module, uint64_t address,
			    weir_source_place_visitor *visit, void *context)
{
	const struct weir_symbol *symbol = weir_module_symbol_at(module, address);
	struct description description = { .visit = visit, .context = context };

	if (!symbol || !weir_symbol_is_code(symbol)) {
		weir_module_describe(module, address, visit, context);
		return;
	}
	description.place.function_start = symbol->range.start;
	visit_place(&description, symbol->name);
}

void weir_module_describe(struct weir_module *module, uint64_t address,
			  weir_source_place_visitor *visit, void *context)
{
	const struct weir_symbol *symbol = weir_module_symbol_at(module, address);
	struct description description = { .visit = visit, .context = context };
	struct weir_source_place *place = &description.place;
	Dwarf_Die function, calls[DEEPEST_SCOPE];
	const char *outermost = NULL;
	size_t count = 0;
	int line = 0;

	if (weir_dwarf_unit_at(module, address, &description.unit)) {
		Dwarf_Line *row = dwarf_getsrc_die(&description.unit, address);

		if (row && !dwarf_lineno(row, &line))
			place->file = dwarf_linesrc(row, NULL, NULL);
		place->line = line;
	} else if (weir_go_describe(weir_module_go_table(module), address, visit, context)) {
		return;
	}
	if (weir_dwarf_function_at(module, address, &function)) {
		count = find_inlined_calls(function, address, calls);
		if (!dwarf_entrypc(&function, &place->function_start))
			outermost = symbol_of(&function);
	}
	if (symbol && weir_symbol_is_code(symbol)) {
		place->function_start = symbol->range.start;
		outermost = symbol->name;
	}
	for (place->inlined = true; count--; move_to_call_site(place, &calls[count]))
		visit_place(&description, symbol_of(&calls[count]));
	place->inlined = false;
	visit_place(&description, outermost);
}
