#include "symbol/dwarf.h"

#include "symbol/module_private.h"
#include "symbol/range.h"

enum {
	DEEPEST_NESTING = 256
};

struct weir_die_range {
	struct weir_range range;
	Dwarf_Die die;
};

struct walk {
	weir_die_visitor *visit;
	void *context;
};

static bool walk_children(const struct walk *walk, Dwarf_Die *parent, Dwarf_Die *function,
			  int depth)
{
	if (depth > DEEPEST_NESTING)
		return false;
	weir_for_each_child(child, parent) {
		Dwarf_Die *inner = dwarf_tag(child) == DW_TAG_subprogram ? child : function;

		if (walk->visit(child, function, walk->context) ||
		    walk_children(walk, child, inner, depth + 1))
			return true;
	}
	return false;
}

bool weir_dwarf_walk(Dwarf_Die *root, weir_die_visitor *visit, void *context)
{
	return walk_children(&(struct walk){ visit, context }, root, NULL, 0);
}

static Dwarf *dwarf_of(struct weir_module *module)
{
	Dwarf_Addr bias;

	return dwfl_module_getdwarf(module->handle, &bias);
}

/* With -gsplit-dwarf the unit is a skeleton, and the DIEs are in a .dwo file. */
static Dwarf_Die contents_of(Dwarf_Die *unit)
{
	Dwarf_Die split;
	uint8_t type;

	if (!dwarf_cu_info(unit->cu, NULL, &type, NULL, &split, NULL, NULL, NULL) &&
	    type == DW_UT_skeleton && split.addr)
		return split;
	return *unit;
}

bool weir_dwarf_walk_module(struct weir_module *module, weir_die_visitor *visit, void *context)
{
	Dwarf *dwarf = dwarf_of(module);
	Dwarf_Die unit;

	for (Dwarf_CU *at = NULL; !dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL);) {
		Dwarf_Die contents = contents_of(&unit);

		if (weir_dwarf_walk(&contents, visit, context))
			return true;
	}
	return false;
}

static void add_ranges(struct weir_buffer *ranges, Dwarf_Die *die)
{
	Dwarf_Addr base, start, end;

	for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &start, &end)) > 0;) {
		struct weir_die_range range = { { start, end - start }, *die };

		/* The linker leaves code that it has discarded at address 0 or 1. */
		if (start > 1 && end > start)
			weir_buffer_append(ranges, &range, sizeof(range));
	}
}

static bool find_in_ranges(const struct weir_buffer *ranges, uint64_t address, Dwarf_Die *die)
{
	const struct weir_die_range *range = weir_ranges_find(ranges, sizeof(*range), address);

	if (range)
		*die = range->die;
	return range;
}

/* libdw's own search needs .debug_aranges, which Clang does not write. */
bool weir_dwarf_unit_at(struct weir_module *module, uint64_t address, Dwarf_Die *unit)
{
	if (!module->units_read) {
		Dwarf *dwarf = dwarf_of(module);

		for (Dwarf_CU *at = NULL; !dwarf_get_units(dwarf, at, &at, NULL, NULL, unit, NULL);)
			add_ranges(&module->units, unit);
		weir_buffer_sort(&module->units, sizeof(struct weir_die_range), weir_range_compare);
		module->units_read = true;
	}
	return find_in_ranges(&module->units, address, unit);
}

static bool add_function(Dwarf_Die *die, Dwarf_Die *function, void *ranges)
{
	if (dwarf_tag(die) == DW_TAG_subprogram)
		add_ranges(ranges, die);
	return false;
}

bool weir_dwarf_function_at(struct weir_module *module, uint64_t address, Dwarf_Die *function)
{
	Dwarf_Die unit;

	if (!weir_dwarf_unit_at(module, address, &unit))
		return false;
	struct weir_buffer *ranges = weir_map_get(&module->unit_functions, (uintptr_t)unit.addr);
	if (!ranges) {
		Dwarf_Die contents = contents_of(&unit);

		module->pins_other_files |= contents.addr != unit.addr;
		ranges = weir_map_obtain(&module->unit_functions, (uintptr_t)unit.addr,
					 sizeof(*ranges));
		if (!ranges)
			return false;
		weir_dwarf_walk(&contents, add_function, ranges);
		weir_buffer_sort(ranges, sizeof(struct weir_die_range), weir_range_compare);
	}
	return find_in_ranges(ranges, address, function);
}

const char *weir_die_text(Dwarf_Die *die, unsigned attribute)
{
	Dwarf_Attribute found;

	return dwarf_formstring(dwarf_attr_integrate(die, attribute, &found));
}

uint64_t weir_die_number(Dwarf_Die *die, unsigned attribute, uint64_t otherwise)
{
	Dwarf_Attribute found;
	Dwarf_Word number;

	return dwarf_formudata(dwarf_attr_integrate(die, attribute, &found), &number) ? otherwise
										      : number;
}

bool weir_die_follow(Dwarf_Die *die, unsigned attribute, Dwarf_Die *target)
{
	Dwarf_Attribute found;

	return dwarf_formref_die(dwarf_attr_integrate(die, attribute, &found), target);
}

bool weir_die_is_named(Dwarf_Die *die, const char *name, size_t length)
{
	const char *own = dwarf_diename(die);

	return own && !strncmp(own, name, length) && !own[length];
}

const char *weir_die_unit_name(Dwarf_Die *die)
{
	Dwarf_Die unit;

	return dwarf_diecu(die, &unit, NULL, NULL) ? dwarf_diename(&unit) : NULL;
}
