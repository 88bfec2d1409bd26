/* Why a name could not be resolved, and what to type instead. */
#include "symbol/query.h"

#include <errno.h>

#include "base/file.h"
#include "base/suggest.h"
#include "symbol/module_private.h"

enum {
	MOST_CHOICES = 6
};

static const char *const nouns[] = {
	[WEIR_SOUGHT_FUNCTION] = "function",
	[WEIR_SOUGHT_VARIABLE] = "variable",
};

/* What the debug information knows of a name that has no symbol. */
struct remains {
	const struct weir_query *query;
	Dwarf_Die die;
	const char *function;
};

static bool find_remains(Dwarf_Die *die, Dwarf_Die *function, void *context)
{
	struct remains *remains = context;
	const struct weir_query *query = remains->query;
	int tag = dwarf_tag(die);
	bool fits = query->sought == WEIR_SOUGHT_FUNCTION
			    ? tag == DW_TAG_inlined_subroutine
			    : (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) &&
				      !dwarf_hasattr(die, DW_AT_declaration);

	if (!fits || !weir_die_is_named(die, query->core, query->core_length))
		return false;
	remains->die = *die;
	remains->function = function ? dwarf_diename(function) : NULL;
	return true;
}

static struct weir_error *explain_remains(const struct remains *remains)
{
	const char *name = remains->query->name;

	if (remains->query->sought == WEIR_SOUGHT_FUNCTION)
		return weir_error_create(
			"'%s' has been inlined into its callers, such as '%s', so it is never called; name a caller, or mark it __attribute__((noinline))",
			name, remains->function ?: "?");
	if (remains->function)
		return weir_error_create(
			"'%s' is a local variable of '%s' and has no fixed address; only global, static and heap variables can be watched",
			name, remains->function);
	return weir_error_create(
		"the compiler has optimized the variable '%s' away; declare it volatile, or build with -O0",
		name);
}

struct hints {
	struct weir_buffer nearest;
	size_t distance;
	bool other_kind; /* there is a variable of this name where a function is sought, or reverse
			  */
	bool elsewhere;	 /* the name exists, but not in that file or scope */
};

static void consider(const struct weir_query *query, const struct weir_symbol *symbol,
		     const char *wanted, struct hints *hints)
{
	WEIR_AUTO_FREE char *readable = weir_name_readable(symbol->name);
	const char *core;

	if (!readable)
		return;
	/* The name of a method of Go comes after its receiver: "main.(*T).Do". */
	size_t length = weir_name_core(strstr(readable, ").") ?: readable, &core);
	readable[core - readable + length] = '\0';
	if (!weir_query_wants(query, symbol)) {
		hints->other_kind |= !strcmp(core, wanted);
		return;
	}
	struct weir_suggestion suggestion = { wanted, hints->nearest.data, hints->distance };
	weir_suggestion_offer(&suggestion, core);
	if (suggestion.best != core)
		return;
	hints->elsewhere = !suggestion.distance;
	hints->distance = suggestion.distance;
	hints->nearest.size = 0;
	weir_buffer_printf(&hints->nearest, "%s", readable);
}

static void gather_hints(const struct weir_query *query, struct hints *hints)
{
	WEIR_AUTO_FREE char *wanted = strndup(query->core, query->core_length);
	struct weir_module *module;

	for (size_t index = 0; wanted && (module = weir_query_module(query, index)); index++) {
		weir_for_each_symbol(symbol, module) {
			if (!index || symbol->global)
				consider(query, symbol, wanted, hints);
		}
	}
}

struct weir_error *weir_explain_missing(const struct weir_query *query)
{
	struct weir_module *module = weir_query_module(query, 0);
	WEIR_AUTO_BUFFER struct weir_buffer message = { 0 };
	struct remains remains = { .query = query };
	struct hints hints = { 0 };

	/* Or the library that has it may not have been opened. */
	WEIR_TRY(weir_file_check_room(2));
	if (query->version)
		return weir_error_with_errno(
			ENOENT,
			"no '%s' has the version '%s'; 'objdump -T LIBRARY' lists the versions",
			query->name, query->version);
	gather_hints(query, &hints);
	WEIR_AUTO_BUFFER struct weir_buffer nearest = hints.nearest;
	if (!hints.elsewhere && weir_dwarf_walk_module(module, find_remains, &remains))
		return explain_remains(&remains);

	weir_buffer_printf(&message, "there is no %s '%s' in %s%s", nouns[query->sought],
			   query->name, query->file ?: weir_module_name(module),
			   query->file || query->library ? "" : " or its libraries");
	if (hints.other_kind)
		weir_buffer_printf(&message, "; that is a %s", nouns[!query->sought]);
	else if (weir_module_is_stripped(module))
		weir_buffer_printf(
			&message,
			"; %s is stripped, so install its debug symbols or build it with -g",
			weir_module_name(module));
	if (nearest.size && !hints.other_kind)
		weir_buffer_printf(&message, "; did you mean '%s'?", nearest.data);
	return message.failed ? weir_error_no_memory()
			      : weir_error_with_errno(ENOENT, "%s", message.data);
}

static void append_choice(const struct weir_candidates *candidates,
			  struct weir_candidate *candidate, struct weir_buffer *text)
{
	const char *file = NULL;

	weir_for_each_item(struct weir_candidate, other, &candidates->items) {
		if (other == candidate || !candidate->file ||
		    strcmp(other->readable, candidate->readable) != 0)
			continue;
		bool same_base =
			other->file && !strcmp(basename(other->file), basename(candidate->file));
		if (!file || same_base)
			file = same_base ? candidate->file : basename(candidate->file);
	}
	if (candidate->function)
		weir_buffer_printf(text, "'%s::%s'", candidate->function,
				   dwarf_diename(&candidate->die) ?: candidate->readable);
	else
		weir_buffer_printf(text, "'%s%s%s'", file ?: "", file ? ":" : "",
				   candidate->readable);
}

struct weir_error *weir_explain_ambiguous(const struct weir_query *query,
					  const struct weir_candidates *candidates)
{
	size_t count = WEIR_BUFFER_COUNT(&candidates->items, struct weir_candidate);
	WEIR_AUTO_BUFFER struct weir_buffer choices = { 0 };

	for (size_t index = 0; index < count && index < MOST_CHOICES; index++) {
		weir_buffer_printf(&choices, "%s", index ? ", " : "");
		append_choice(candidates,
			      &WEIR_BUFFER_ITEMS(&candidates->items,
						 struct weir_candidate)[count - 1 - index],
			      &choices);
	}
	if (count > MOST_CHOICES)
		weir_buffer_printf(&choices, " and %zu more", count - MOST_CHOICES);
	if (choices.failed)
		return weir_error_no_memory();
	return weir_error_create("the %s '%s' is ambiguous in %s; choose one of %s",
				 nouns[query->sought], query->name,
				 weir_module_name(candidates->module), choices.data);
}
