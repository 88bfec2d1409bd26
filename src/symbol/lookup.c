#include "symbol/query.h"

#include "symbol/module_private.h"
#include "symbol/versions.h"

struct version_in {
	const struct weir_module *module;
	const char *version;
};

void weir_candidates_release(struct weir_candidates *candidates)
{
	weir_for_each_item(struct weir_candidate, candidate, &candidates->items)
		free(candidate->readable);
	weir_buffer_release(&candidates->items);
}

static void keep_candidates(struct weir_candidates *candidates,
			    bool (*keep)(const struct weir_candidate *candidate,
					 const void *context),
			    const void *context)
{
	struct weir_candidate *items = WEIR_BUFFER_ITEMS(&candidates->items, struct weir_candidate);
	size_t kept = 0;

	weir_for_each_item(struct weir_candidate, candidate, &candidates->items) {
		if (keep(candidate, context))
			items[kept++] = *candidate;
		else
			free(candidate->readable);
	}
	candidates->items.size = kept * sizeof(*items);
}

/* Like keep_candidates, unless that would leave none. */
static void prefer_candidates(struct weir_candidates *candidates,
			      bool (*keep)(const struct weir_candidate *candidate,
					   const void *context),
			      const void *context)
{
	weir_for_each_item(struct weir_candidate, candidate, &candidates->items) {
		if (keep(candidate, context)) {
			keep_candidates(candidates, keep, context);
			return;
		}
	}
}

static bool is_core(const struct weir_query *query, const char *name)
{
	return !strncmp(name, query->core, query->core_length) && !name[query->core_length];
}

/* The symbol of a function's static variable in C: "calls" from GCC, "deposit.calls" from Clang. */
static bool may_be_static(const struct weir_query *query, const char *readable)
{
	const char *dot = strchr(readable, '.');

	return query->sought == WEIR_SOUGHT_VARIABLE && is_core(query, dot ? dot + 1 : readable);
}

static void collect_symbols(const struct weir_query *query, struct weir_candidates *candidates)
{
	const struct weir_symbol *end, *symbols = weir_module_symbols(candidates->module, &end);
	/* Demangling is slow, and only an operator's name is not spelled out in its symbol. */
	bool is_spelled_out = !strstr(query->name, "operator");
	const struct weir_symbol *previous = NULL;

	for (const struct weir_symbol *symbol = end; symbol-- != symbols;) {
		if (!weir_query_wants(query, symbol) ||
		    (previous && previous->range.start == symbol->range.start) ||
		    (is_spelled_out &&
		     !memmem(symbol->name, strlen(symbol->name), query->core, query->core_length)))
			continue;
		struct weir_candidate candidate = { .symbol = symbol,
						    .variant = weir_name_variant(symbol->name),
						    .readable = weir_name_readable(symbol->name),
						    .file = symbol->file };

		if (candidate.readable && candidate.variant != WEIR_NAME_COLD &&
		    (!strcmp(symbol->name, query->name) ||
		     may_be_static(query, candidate.readable) ||
		     weir_name_matches(candidate.readable, query->name))) {
			weir_buffer_append(&candidates->items, &candidate, sizeof(candidate));
			previous = symbol;
		} else {
			free(candidate.readable);
		}
	}
}

static bool static_address(Dwarf_Die *variable, uint64_t *address)
{
	Dwarf_Attribute location, indexed;
	Dwarf_Op *operations;
	Dwarf_Block block;
	size_t count;

	if (!dwarf_attr(variable, DW_AT_location, &location))
		return false;
	/* Go gives a location as a plain block, which libdw refuses from DWARF 4 on. */
	if (!dwarf_formblock(&location, &block) && block.length == 1 + sizeof(*address) &&
	    block.data[0] == DW_OP_addr)
		return memcpy(address, block.data + 1, sizeof(*address));
	if (dwarf_getlocation(&location, &operations, &count) || count != 1)
		return false;
	*address = operations->number;
	if (operations->atom == DW_OP_addrx || operations->atom == DW_OP_GNU_addr_index)
		return !dwarf_getlocation_attr(&location, operations, &indexed) &&
		       !dwarf_formaddr(&indexed, address);
	return operations->atom == DW_OP_addr;
}

/* Ends the walk when each candidate has its definition. */
static bool describe_variable(Dwarf_Die *die, Dwarf_Die *function, void *context)
{
	struct weir_candidates *candidates = context;
	bool all_defined = true;
	uint64_t address;

	if (dwarf_tag(die) != DW_TAG_variable)
		return false;
	bool is_placed = static_address(die, &address);
	weir_for_each_item(struct weir_candidate, candidate, &candidates->items) {
		if (is_placed && address == candidate->symbol->range.start) {
			candidate->die = *die;
			candidate->file = weir_die_unit_name(die);
			candidate->function = function ? dwarf_diename(function) : NULL;
		} else if (!candidate->die.addr && !function && candidate->symbol->global &&
			   dwarf_hasattr(die, DW_AT_declaration) &&
			   weir_die_is_named(die, candidate->readable,
					     strlen(candidate->readable))) {
			/* A library's variable that the linker has moved into the program. */
			candidate->die = *die;
		}
		all_defined &=
			candidate->die.addr && dwarf_hasattr(&candidate->die, DW_AT_location);
	}
	return all_defined;
}

static void describe(const struct weir_query *query, struct weir_candidates *candidates)
{
	if (query->sought == WEIR_SOUGHT_VARIABLE) {
		weir_dwarf_walk_module(candidates->module, describe_variable, candidates);
		return;
	}
	weir_for_each_item(struct weir_candidate, candidate, &candidates->items) {
		if (weir_dwarf_function_at(candidates->module, candidate->symbol->range.start,
					   &candidate->die))
			candidate->file = weir_die_unit_name(&candidate->die);
	}
}

static bool ends_path(const char *path, const char *end)
{
	size_t length = strlen(path), end_length = strlen(end);

	return length >= end_length && !strcmp(path + length - end_length, end) &&
	       (length == end_length || path[length - end_length - 1] == '/');
}

static bool fits_query(const struct weir_candidate *candidate, const void *context)
{
	const struct weir_query *query = context;
	WEIR_AUTO_BUFFER struct weir_buffer scoped = { 0 };

	if (query->file && !(candidate->file && ends_path(candidate->file, query->file)))
		return false;
	if (!strcmp(candidate->symbol->name, query->name) ||
	    weir_name_matches(candidate->readable, query->name))
		return true;
	if (!candidate->function)
		return false;
	weir_buffer_printf(&scoped, "%s::%s", candidate->function,
			   dwarf_diename((Dwarf_Die *)&candidate->die) ?: "");
	return !scoped.failed && weir_name_matches(scoped.data, query->name);
}

static bool is_global(const struct weir_candidate *candidate, const void *unused)
{
	return candidate->symbol->global;
}

static bool has_version(const struct weir_candidate *candidate, const void *context)
{
	const struct version_in *wanted = context;

	return weir_module_has_version(wanted->module, candidate->symbol->range.start,
				       wanted->version);
}

static bool is_not_part(const struct weir_candidate *candidate, const void *unused)
{
	return candidate->variant != WEIR_NAME_PART;
}

/* Otherwise a name in the outermost scope could not be told from the same in an inner one. */
static bool has_whole_scope(const struct weir_candidate *candidate, const void *context)
{
	const struct weir_query *query = context;
	size_t length = strlen(query->name);

	return !candidate->function && !strncmp(candidate->readable, query->name, length) &&
	       strchr("(<[", candidate->readable[length]);
}

static bool is_same_thing(const struct weir_candidate *first, const struct weir_candidate *second)
{
	if (strcmp(first->readable, second->readable) != 0)
		return false;
	/* Versions of one function, or the variants of a constructor. */
	if (first->symbol->global && second->symbol->global)
		return true;
	if (!weir_symbol_is_code(first->symbol))
		return false;
	/* The clones of a function are local even where the function is not. */
	if (!first->file || !second->file)
		return first->variant != second->variant;
	return !strcmp(first->file, second->file);
}

static void search_module(const struct weir_query *query, bool exported_only,
			  struct weir_candidates *candidates)
{
	collect_symbols(query, candidates);
	if (exported_only)
		keep_candidates(candidates, is_global, NULL);
	if (query->version)
		keep_candidates(candidates, has_version,
				&(struct version_in){ candidates->module, query->version });
	if (!candidates->items.size)
		return;
	describe(query, candidates);
	keep_candidates(candidates, fits_query, query);
	prefer_candidates(candidates, has_whole_scope, query);
	/* A call reaches the part through the whole, and would be seen twice. */
	prefer_candidates(candidates, is_not_part, NULL);
}

/* What a library keeps to itself does not hide what a later one exports. */
static struct weir_error *search(const struct weir_query *query, struct weir_candidates *candidates)
{
	const struct weir_module *executable = weir_program_module(query->program, 0);

	for (int pass = 0; pass < 2 && !candidates->items.size; pass++) {
		for (size_t index = 0; !candidates->items.size &&
				       (candidates->module = weir_query_module(query, index));
		     index++)
			search_module(query, !pass && candidates->module != executable, candidates);
	}
	if (candidates->items.failed)
		return weir_error_no_memory();
	if (!candidates->items.size)
		return weir_explain_missing(query);
	weir_for_each_item(struct weir_candidate, candidate, &candidates->items) {
		const struct weir_candidate *first = (void *)candidates->items.data;

		if (candidate != first && !is_same_thing(first, candidate))
			return weir_explain_ambiguous(query, candidates);
	}
	return NULL;
}

/* The colon after a library or file, as opposed to those of a scope or inside brackets. */
static const char *find_separator(const char *text)
{
	const char *colon = text + strcspn(text, ":(<[");

	return *colon == ':' && colon[1] != ':' ? colon : NULL;
}

/* The @ or @@ before a version. A path in one of Go's names may have an @ too. */
static const char *find_version(const char *name)
{
	const char *at = strchr(name, '@');

	return at && !strchr(name, '/') ? at : NULL;
}

static bool is_source_file(const char *name)
{
	static const char *const extensions[] = { ".c", ".cc", ".cpp", ".cxx", ".C", ".S", ".s" };
	const char *extension = strrchr(name, '.');

	for (size_t index = 0; extension && index < WEIR_COUNT(extensions); index++) {
		if (!strcmp(extension, extensions[index]))
			return true;
	}
	return false;
}

struct weir_error *weir_lookup(struct weir_program *program, const char *text,
			       enum weir_sought sought, struct weir_candidates *candidates)
{
	const char *separator = find_separator(text);
	WEIR_AUTO_FREE char *place = strndup(text, separator ? separator - text : 0);
	const char *rest = separator ? separator + 1 : text, *version = find_version(rest);
	WEIR_AUTO_FREE char *name =
		strndup(rest, version ? (size_t)(version - rest) : strlen(rest));
	struct weir_query query = { .program = program,
				    .sought = sought,
				    .name = name,
				    .version = version ? version + strspn(version, "@") : NULL };

	*candidates = (struct weir_candidates){ 0 };
	if (!place || !name)
		return weir_error_no_memory();
	if (!*query.name)
		return weir_error_create("a name is missing%s%s", *text ? " after " : "", text);
	if (is_source_file(place))
		query.file = place;
	else if (*place)
		WEIR_TRY(weir_program_find_library(program, place, &query.library));
	query.core_length = weir_name_core(query.name, &query.core);
	return search(&query, candidates);
}

const char *weir_name_without_place(const char *text)
{
	const char *separator = find_separator(text);

	return separator ? separator + 1 : text;
}

struct weir_error *weir_lookup_symbol(struct weir_module *module, const struct weir_symbol *symbol,
				      struct weir_candidates *candidates)
{
	const struct weir_candidate candidate = { symbol, weir_name_variant(symbol->name),
						  weir_name_readable(symbol->name) };

	*candidates = (struct weir_candidates){ module };
	weir_buffer_append(&candidates->items, &candidate, sizeof(candidate));
	if (candidates->items.failed)
		free(candidate.readable);
	if (!candidate.readable || candidates->items.failed)
		return weir_error_no_memory();
	describe(&(struct weir_query){ .sought = WEIR_SOUGHT_FUNCTION }, candidates);
	return NULL;
}
