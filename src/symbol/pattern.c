#include "symbol/pattern.h"

#include <fnmatch.h>

#include "symbol/lookup.h"

bool weir_name_is_pattern(const char *text)
{
	int depth = 0;

	/* A template may return a pointer. */
	for (const char *at = weir_name_after_result(text); *at && !strstr(text, "operator");
	     at++) {
		depth += (*at == '(' || *at == '<' || *at == '[') -
			 (*at == ')' || *at == '>' || *at == ']');
		if (!depth && (*at == '*' || *at == '?'))
			return true;
	}
	return false;
}

static bool fits(const struct weir_symbol *symbol, const char *pattern)
{
	enum weir_name_variant variant = weir_name_variant(symbol->name);

	/* The program starts there, so nothing has called it. */
	if (!weir_symbol_is_code(symbol) || variant == WEIR_NAME_COLD ||
	    variant == WEIR_NAME_PART || !strcmp(symbol->name, "_start"))
		return false;
	WEIR_AUTO_FREE char *readable = weir_name_readable(symbol->name);
	const char *core;

	if (!readable)
		return false;
	const char *name = weir_name_after_result(readable);
	size_t length = weir_name_core(name, &core);

	if (!fnmatch(pattern, name, 0))
		return true;
	readable[core - readable + length] = '\0';
	return !fnmatch(pattern, name, 0);
}

static void search_module(struct weir_module *module, const char *pattern, bool exported_only,
			  struct weir_buffer *matches)
{
	for (const struct weir_symbol *end, *symbol = weir_module_symbols(module, &end);
	     symbol != end;) {
		struct weir_pattern_match match = { module };
		uint64_t start = symbol->range.start;

		/* The best alias comes last. */
		for (; symbol != end && symbol->range.start == start; symbol++) {
			if ((symbol->global || !exported_only) && fits(symbol, pattern))
				match.symbol = symbol;
		}
		if (match.symbol)
			weir_buffer_append(matches, &match, sizeof(match));
	}
}

struct weir_error *weir_pattern_find_functions(struct weir_program *program, const char *text,
					       struct weir_buffer *matches)
{
	const char *pattern = weir_name_without_place(text);
	WEIR_AUTO_FREE char *library = strndup(text, pattern - text - (pattern != text));
	struct weir_module *module;
	size_t before = matches->size;

	if (!library)
		return weir_error_no_memory();
	if (*library) {
		WEIR_TRY(weir_program_find_library(program, library, &module));
		search_module(module, pattern, module != weir_program_module(program, 0), matches);
		if (matches->size == before)
			search_module(module, pattern, false, matches);
	}
	for (size_t index = 0; !*library && (module = weir_program_module(program, index)); index++)
		search_module(module, pattern, index, matches);
	return matches->failed ? weir_error_no_memory() : NULL;
}
