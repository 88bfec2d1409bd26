#include "symbol/query.h"

#include "symbol/module_private.h"

void weir_matches_release(struct weir_matches *matches)
{
	weir_for_each_item(struct weir_match, match, &matches->items)
		free(match->readable);
	weir_buffer_release(&matches->items);
}

static void keep_matches(struct weir_matches *matches,
			 bool (*keep)(const struct weir_match *match, const void *context),
			 const void *context)
{
	struct weir_match *items = WEIR_BUFFER_ITEMS(&matches->items, struct weir_match);
	size_t kept = 0;

	weir_for_each_item(struct weir_match, match, &matches->items) {
		if (keep(match, context))
			items[kept++] = *match;
		else
			free(match->readable);
	}
	matches->items.size = kept * sizeof(*items);
}

/* Like keep_matches, unless that would leave none. */
static void prefer_matches(struct weir_matches *matches,
			   bool (*keep)(const struct weir_match *match, const void *context),
			   const void *context)
{
	weir_for_each_item(struct weir_match, match, &matches->items) {
		if (keep(match, context)) {
			keep_matches(matches, keep, context);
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

static void collect_symbols(const struct weir_query *query, struct weir_matches *matches)
{
	size_t count;
	const struct weir_symbol *symbols = weir_module_symbols(matches->module, &count);
	/* Demangling is slow, and only an operator's name is not spelled out in its symbol. */
	bool is_spelled_out = !strstr(query->name, "operator");
	const struct weir_symbol *previous = NULL;

	for (const struct weir_symbol *symbol = symbols + count; symbol-- != symbols;) {
		if (!weir_query_wants(query, symbol) ||
		    (previous && previous->span.start == symbol->span.start) ||
		    (is_spelled_out &&
		     !memmem(symbol->name, strlen(symbol->name), query->core, query->core_length)))
			continue;
		struct weir_match match = { .symbol = symbol,
					    .variant = weir_name_variant(symbol->name),
					    .readable = weir_name_readable(symbol->name),
					    .file = symbol->file };

		if (match.readable && match.variant != WEIR_NAME_COLD &&
		    (!strcmp(symbol->name, query->name) || may_be_static(query, match.readable) ||
		     weir_name_matches(match.readable, query->name))) {
			weir_buffer_append(&matches->items, &match, sizeof(match));
			previous = symbol;
		} else {
			free(match.readable);
		}
	}
}

static bool static_address(Dwarf_Die *variable, uint64_t *address)
{
	Dwarf_Attribute location, indexed;
	Dwarf_Op *operations;
	size_t count;

	if (!dwarf_attr(variable, DW_AT_location, &location) ||
	    dwarf_getlocation(&location, &operations, &count) || count != 1)
		return false;
	*address = operations->number;
	if (operations->atom == DW_OP_addrx || operations->atom == DW_OP_GNU_addr_index)
		return !dwarf_getlocation_attr(&location, operations, &indexed) &&
		       !dwarf_formaddr(&indexed, address);
	return operations->atom == DW_OP_addr;
}

/* Ends the walk when each match has its definition. */
static bool describe_variable(Dwarf_Die *die, Dwarf_Die *function, void *context)
{
	struct weir_matches *matches = context;
	bool all_defined = true;
	uint64_t address;

	if (dwarf_tag(die) != DW_TAG_variable)
		return false;
	bool is_placed = static_address(die, &address);
	weir_for_each_item(struct weir_match, match, &matches->items) {
		if (is_placed && address == match->symbol->span.start) {
			match->die = *die;
			match->file = weir_die_unit_name(die);
			match->function = function ? dwarf_diename(function) : NULL;
		} else if (!match->die.addr && !function && match->symbol->global &&
			   dwarf_hasattr(die, DW_AT_declaration) &&
			   weir_die_is_named(die, match->readable, strlen(match->readable))) {
			/* A library's variable that the linker has moved into the program. */
			match->die = *die;
		}
		all_defined &= match->die.addr && dwarf_hasattr(&match->die, DW_AT_location);
	}
	return all_defined;
}

static void describe(const struct weir_query *query, struct weir_matches *matches)
{
	if (query->sought == WEIR_SOUGHT_VARIABLE) {
		weir_dwarf_walk_module(matches->module, describe_variable, matches);
		return;
	}
	weir_for_each_item(struct weir_match, match, &matches->items) {
		if (weir_dwarf_function_at(matches->module, match->symbol->span.start, &match->die))
			match->file = weir_die_unit_name(&match->die);
	}
}

static bool ends_path(const char *path, const char *end)
{
	size_t length = strlen(path), end_length = strlen(end);

	return length >= end_length && !strcmp(path + length - end_length, end) &&
	       (length == end_length || path[length - end_length - 1] == '/');
}

static bool fits_query(const struct weir_match *match, const void *context)
{
	const struct weir_query *query = context;
	WEIR_AUTO_BUFFER struct weir_buffer scoped = { 0 };

	if (query->file && !(match->file && ends_path(match->file, query->file)))
		return false;
	if (!strcmp(match->symbol->name, query->name) ||
	    weir_name_matches(match->readable, query->name))
		return true;
	if (!match->function)
		return false;
	weir_buffer_printf(&scoped, "%s::%s", match->function,
			   dwarf_diename((Dwarf_Die *)&match->die) ?: "");
	return !scoped.failed && weir_name_matches(scoped.data, query->name);
}

static bool is_global(const struct weir_match *match, const void *unused)
{
	return match->symbol->global;
}

static bool is_not_part(const struct weir_match *match, const void *unused)
{
	return match->variant != WEIR_NAME_PART;
}

/* Otherwise a name in the outermost scope could not be told from the same in an inner one. */
static bool has_whole_scope(const struct weir_match *match, const void *context)
{
	const struct weir_query *query = context;
	size_t length = strlen(query->name);

	return !match->function && !strncmp(match->readable, query->name, length) &&
	       strchr("(<[", match->readable[length]);
}

static bool is_same_thing(const struct weir_match *first, const struct weir_match *second)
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
			  struct weir_matches *matches)
{
	collect_symbols(query, matches);
	if (exported_only)
		keep_matches(matches, is_global, NULL);
	if (!matches->items.size)
		return;
	describe(query, matches);
	keep_matches(matches, fits_query, query);
	prefer_matches(matches, has_whole_scope, query);
	/* A call reaches the part through the whole, and would be seen twice. */
	prefer_matches(matches, is_not_part, NULL);
}

/* What a library keeps to itself does not hide what a later one exports. */
static struct weir_error *search(const struct weir_query *query, struct weir_matches *matches)
{
	const struct weir_module *executable = weir_program_module(query->program, 0);

	for (int pass = 0; pass < 2 && !matches->items.size; pass++) {
		for (size_t index = 0;
		     !matches->items.size && (matches->module = weir_query_module(query, index));
		     index++)
			search_module(query, !pass && matches->module != executable, matches);
	}
	if (matches->items.failed)
		return weir_error_no_memory();
	if (!matches->items.size)
		return weir_explain_missing(query);
	weir_for_each_item(struct weir_match, match, &matches->items) {
		const struct weir_match *first = (void *)matches->items.data;

		if (match != first && !is_same_thing(first, match))
			return weir_explain_ambiguous(query, matches);
	}
	return NULL;
}

/* The colon after a library or file, as opposed to those of a scope or inside brackets. */
static const char *find_separator(const char *text)
{
	const char *colon = text + strcspn(text, ":(<[");

	return *colon == ':' && colon[1] != ':' ? colon : NULL;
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
			       enum weir_sought sought, struct weir_matches *matches)
{
	const char *separator = find_separator(text);
	WEIR_AUTO_FREE char *place = strndup(text, separator ? separator - text : 0);
	struct weir_query query = { .program = program,
				    .sought = sought,
				    .name = separator ? separator + 1 : text };

	*matches = (struct weir_matches){ 0 };
	if (!place)
		return weir_error_no_memory();
	if (!*query.name)
		return weir_error_create("a name is missing%s%s", *text ? " after " : "", text);
	if (is_source_file(place))
		query.file = place;
	else if (*place)
		WEIR_TRY(weir_program_find_library(program, place, &query.library));
	query.core_length = weir_name_core(query.name, &query.core);
	return search(&query, matches);
}
