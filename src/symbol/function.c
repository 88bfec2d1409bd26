#include "symbol/function.h"

#include "base/text.h"
#include "symbol/arguments.h"
#include "symbol/code/entry.h"
#include "symbol/code/ifunc.h"
#include "symbol/lookup.h"
#include "symbol/module_private.h"
#include "symbol/relocations.h"
#include "symbol/result.h"

void weir_function_release(struct weir_function *function)
{
	weir_buffer_release(&function->sites);
}

static void add_site(struct weir_function *function, struct weir_site site)
{
	weir_for_each_item(struct weir_site, known, &function->sites) {
		if (known->address == site.address && known->kind == site.kind)
			return;
	}
	if (weir_module_is_code(function->module, site.address) &&
	    weir_module_offset_of(function->module, site.address, &site.offset))
		weir_buffer_append(&function->sites, &site, sizeof(site));
}

static void add_entry(struct weir_function *function, const struct weir_code *code,
		      uint64_t address)
{
	struct weir_site entry = { .address = address, .kind = WEIR_SITE_ENTRY };

	weir_arguments_by_convention(code->decoder.word, function->is_go, &entry.arguments);
	add_site(function, entry);
	function->entry_count = WEIR_BUFFER_COUNT(&function->sites, struct weir_site);
}

static struct weir_error *add_entries(struct weir_function *function, struct weir_code *code,
				      const struct weir_symbol *symbol)
{
	WEIR_AUTO_BUFFER struct weir_buffer variants = { 0 };

	if (symbol->kind == WEIR_SYMBOL_RESOLVER)
		WEIR_TRY(weir_ifunc_find_variants(code, symbol->range.start, &variants));
	else
		add_entry(function, code, symbol->range.start);
	weir_for_each_item(uint64_t, address, &variants)
		add_entry(function, code, *address);
	return NULL;
}

/* Adds the origin of an inlined call to a set. */
static bool note_inlined(Dwarf_Die *die, Dwarf_Die *function, void *origins)
{
	Dwarf_Die origin, own;

	/* A function that is split has its own first tests inlined into itself. */
	if (dwarf_tag(die) == DW_TAG_inlined_subroutine &&
	    weir_die_follow(die, DW_AT_abstract_origin, &origin) &&
	    !(function && weir_die_follow(function, DW_AT_abstract_origin, &own) &&
	      own.addr == origin.addr))
		weir_map_put(origins, (uintptr_t)origin.addr, origin.addr);
	return false;
}

static bool is_also_inlined(struct weir_module *module, Dwarf_Die *function)
{
	Dwarf_Die origin, unit;

	if (!weir_die_follow(function, DW_AT_abstract_origin, &origin) ||
	    !dwarf_diecu(function, &unit, NULL, NULL))
		return false;
	if (!weir_map_get(&module->inlined, (uintptr_t)unit.addr)) {
		weir_map_put(&module->inlined, (uintptr_t)unit.addr, unit.addr);
		weir_dwarf_walk(&unit, note_inlined, &module->inlined);
	}
	return weir_map_get(&module->inlined, (uintptr_t)origin.addr);
}

/* Compilers describe the calls that a function makes only when they optimize it. */
static bool is_optimized(Dwarf_Die *function)
{
	return dwarf_hasattr(function, DW_AT_call_all_calls) ||
	       dwarf_hasattr(function, DW_AT_GNU_all_call_sites);
}

/* GCC gives a function that it has changed another name, and LLVM does not. */
static bool may_be_changed(const struct weir_candidate *candidate)
{
	Dwarf_Die *function = (Dwarf_Die *)&candidate->die, unit;

	if (candidate->variant != WEIR_NAME_WHOLE)
		return true;
	const char *producer = dwarf_diecu(function, &unit, NULL, NULL)
				       ? weir_die_text(&unit, DW_AT_producer)
				       : NULL;

	return !candidate->symbol->global && producer && strstr(producer, "clang") &&
	       (is_optimized(function) || strstr(producer, "rustc"));
}

/* What one of the entries lacks is left out for all. */
static void merge_signature(struct weir_signature *merged, const struct weir_signature *own)
{
	if (!merged->known)
		*merged = *own;
	merged->result.is_lost |= own->result.is_lost;
	if (own->result.is_unreadable)
		merged->result = own->result;
	for (size_t index = 0; index < weir_signature_length(merged); index++)
		merged->arguments[index].is_lost |=
			index >=
				(index < merged->count ? own->count : weir_signature_length(own)) ||
			own->arguments[index].is_lost;
}

static void describe_entries(struct weir_function *function, struct weir_code *code,
			     struct weir_candidates *candidates)
{
	weir_for_each_item(struct weir_candidate, candidate, &candidates->items) {
		if (!candidate->die.addr || candidate->symbol->kind != WEIR_SYMBOL_FUNCTION)
			return;
	}
	weir_for_each_item(struct weir_candidate, candidate, &candidates->items) {
		bool is_private = may_be_changed(candidate);

		function->also_inlined = function->also_inlined ||
					 is_also_inlined(function->module, &candidate->die);
		weir_for_each_item(struct weir_site, entry, &function->sites) {
			if (entry->address != candidate->symbol->range.start)
				continue;
			struct weir_signature own = weir_arguments_describe(
				code, &candidate->die, function->is_go, is_private, entry);

			own.result.is_lost = own.result.size && is_private &&
					     weir_result_is_unused(code, entry->address);
			merge_signature(&function->signature, &own);
		}
	}
}

/* "f.cold" from GCC, "f.cold.1" from Clang. */
static bool is_cold_part(const struct weir_symbol *part, const struct weir_symbol *whole)
{
	static const char suffix[] = ".cold";
	size_t length = strcspn(whole->name, "@");

	return !strncmp(part->name, whole->name, length) &&
	       weir_starts_with(part->name + length, suffix) &&
	       (!whole->file || !part->file || whole->file == part->file);
}

static void add_cold_parts(struct weir_module *module, uint64_t entry, struct weir_buffer *parts)
{
	/* The part may be named after any of the function's aliases. */
	weir_for_each_symbol(whole, module) {
		if (whole->range.start != entry)
			continue;
		weir_for_each_symbol(symbol, module) {
			if (symbol->name[0] == whole->name[0] && !symbol->global &&
			    is_cold_part(symbol, whole))
				weir_buffer_append(parts, &symbol->range,
						   sizeof(struct weir_range));
		}
	}
}

static struct weir_error *add_exits(struct weir_function *function, struct weir_code *code,
				    const char *name, size_t index)
{
	struct weir_site *entry = weir_function_site(function, index);
	const struct weir_range body = weir_code_function_from(code, entry->address);
	const struct weir_buffer entries = { function->sites.data,
					     function->entry_count * sizeof(*entry) };
	WEIR_CLEANUP(weir_flow_release) struct weir_flow flow = { 0 };
	WEIR_AUTO_BUFFER struct weir_buffer parts = { 0 };
	uint16_t arguments = weir_arguments_registers(&entry->arguments);

	weir_buffer_append(&parts, &body, sizeof(body));
	add_cold_parts(function->module, entry->address, &parts);
	if (parts.failed)
		return weir_error_no_memory();
	WEIR_TRY(weir_flow_follow(code, &parts, &entries, &flow));
	function->needs_debug_register |= !weir_entry_place(code, &flow, arguments, entry);
	entry->ends_in_caller = flow.is_incomplete;
	function->is_leaf = (!index || function->is_leaf) && weir_flow_is_leaf(&flow);
	weir_for_each_item(struct weir_site, exit, &flow.exits) {
		if (weir_flow_can_probe(&flow, exit->address))
			add_site(function, *exit);
		else if (!weir_site_is_loop(exit))
			weir_function_site(function, index)->ends_in_caller = true;
		else
			return weir_error_create(
				"%s jumps back to its start with an instruction that cannot be probed, so its calls cannot be told from the turns of that loop; probe a function that calls it",
				name);
	}
	return NULL;
}

static struct weir_error *add_all_exits(struct weir_function *function, struct weir_code *code,
					const char *name)
{
	for (size_t index = 0; index < function->entry_count; index++)
		WEIR_TRY(add_exits(function, code, name, index));
	if (function->sites.failed)
		return weir_error_no_memory();
	if (function->needs_debug_register && function->entry_count > 1)
		return weir_error_create(
			"%s has several variants, and the kernel cannot probe the start of one; name the variant that runs, as a stack shows it, or a function that calls it",
			name);
	return NULL;
}

static bool is_named(const struct weir_symbol *symbol, const char *name)
{
	size_t length = strcspn(name, "@");

	return weir_symbol_is_code(symbol) && !strncmp(symbol->name, name, length) &&
	       strchr("@", symbol->name[length]);
}

/* The C library's time and gettimeofday are the kernel's, whose code is in no file. */
static bool find_in_vdso(struct weir_program *program, const struct weir_candidates *candidates,
			 struct weir_function *function)
{
	const struct weir_symbol *resolver =
		WEIR_BUFFER_ITEMS(&candidates->items, struct weir_candidate)->symbol;
	struct weir_module *vdso =
		resolver->kind == WEIR_SYMBOL_RESOLVER &&
				weir_module_segment(candidates->module, PT_DYNAMIC) &&
				weir_module_pointer_size(candidates->module) == sizeof(uint64_t) &&
				weir_starts_with(weir_module_name(candidates->module), "libc")
			? weir_program_vdso(program)
			: NULL;

	if (!vdso)
		return false;
	weir_for_each_symbol(symbol, vdso) {
		struct weir_site entry = { .address = symbol->range.start, .ends_in_caller = true };

		if (!is_named(symbol, resolver->name + strspn(resolver->name, "_")))
			continue;
		*function = (struct weir_function){ vdso, .entry_count = 1,
						    .needs_debug_register = true };
		weir_arguments_by_convention(sizeof(uint64_t), false, &entry.arguments);
		add_site(function, entry);
		break;
	}
	return function->sites.size;
}

static struct weir_error *analyse(struct weir_program *program, struct weir_candidates *candidates,
				  const char *name, struct weir_function *function)
{
	const struct weir_candidate *first =
		WEIR_BUFFER_ITEMS(&candidates->items, struct weir_candidate);
	WEIR_CLEANUP(weir_code_close) struct weir_code code = { 0 };

	if (find_in_vdso(program, candidates, function))
		return NULL;
	function->module = candidates->module;
	function->is_go = strchr(first->readable, '.') && weir_module_is_go(candidates->module);
	WEIR_TRY(weir_code_open(&code, candidates->module));
	weir_for_each_item(struct weir_candidate, candidate, &candidates->items)
		WEIR_TRY(add_entries(function, &code, candidate->symbol));
	if (!function->entry_count)
		return weir_error_create(
			"cannot tell which code of %s runs for '%s'; name the variant that runs, as a stack shows it",
			weir_module_name(candidates->module), name);
	describe_entries(function, &code, candidates);
	return add_all_exits(function, &code, name);
}

struct weir_error *weir_function_find(struct weir_program *program, const char *name,
				      struct weir_function *function)
{
	WEIR_CLEANUP(weir_candidates_release) struct weir_candidates candidates = { 0 };

	*function = (struct weir_function){ 0 };
	WEIR_TRY(weir_lookup(program, name, WEIR_SOUGHT_FUNCTION, &candidates));
	return analyse(program, &candidates, name, function);
}

struct weir_error *weir_function_of_match(struct weir_program *program,
					  const struct weir_pattern_match *match,
					  struct weir_function *function)
{
	WEIR_CLEANUP(weir_candidates_release) struct weir_candidates candidates = { 0 };

	*function = (struct weir_function){ 0 };
	WEIR_TRY(weir_lookup_symbol(match->module, match->symbol, &candidates));
	return analyse(program, &candidates,
		       WEIR_BUFFER_ITEMS(&candidates.items, struct weir_candidate)->readable,
		       function);
}

struct weir_error *weir_function_of_symbol(struct weir_module *module, const char *name,
					   struct weir_function *function)
{
	WEIR_CLEANUP(weir_code_close) struct weir_code code = { 0 };

	*function = (struct weir_function){ module };
	weir_for_each_symbol(symbol, module) {
		if (!is_named(symbol, name))
			continue;
		if (!code.module)
			WEIR_TRY(weir_code_open(&code, module));
		WEIR_TRY(add_entries(function, &code, symbol));
	}
	return add_all_exits(function, &code, name);
}

bool weir_function_find_initializer(struct weir_module *module, uint64_t *offset)
{
	uint64_t address = weir_module_dynamic_value(module, DT_INIT);
	uint64_t array = weir_module_dynamic_value(module, DT_INIT_ARRAY);

	if (!address && !(array && weir_module_pointer_at(module, array, &address)))
		address = module->header.e_type == ET_EXEC || weir_module_segment(module, PT_INTERP)
				  ? module->header.e_entry
				  : 0;
	if (!address || !weir_module_is_code(module, address) ||
	    !weir_module_offset_of(module, address, offset))
		return false;
	WEIR_CLEANUP(weir_error_destroy_at)
	struct weir_error *error = weir_entry_place_after_call(module->fd, offset);

	return !error;
}
