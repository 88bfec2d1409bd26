/* call, entry and break: three ways to see that a function is called. */
#include <errno.h>

#include "event/spec.h"
#include "symbol/lookup.h"

/* Types that could also be those of a C++ overload stay in the subject until it is looked up. */
static struct weir_error *parse_function(struct weir_spec *spec)
{
	static const char *const own_words[] = { "str", "ptr", "buf", "hex" };
	const char *types = weir_prototype_start(spec->subject);
	struct weir_prototype prototype;

	if (!types)
		return NULL;
	bool is_sure = strstr(types, "->") || weir_name_is_pattern(spec->subject);
	struct weir_error *error =
		weir_prototype_parse(spec->name, types, sizeof(void *), &prototype);

	if (error && is_sure)
		return error;
	for (size_t index = 0; !error && index < WEIR_COUNT(own_words); index++)
		is_sure |= strstr(types, own_words[index]) != NULL;
	weir_error_destroy(error);
	return is_sure ? weir_spec_take_types(spec, types) : NULL;
}

static struct weir_error *parse_breakpoint(struct weir_spec *spec)
{
	WEIR_TRY(parse_function(spec));
	if (weir_name_is_pattern(spec->subject))
		return weir_error_create("a breakpoint takes no pattern; use entry:%s",
					 spec->subject);
	return NULL;
}

/* "buy(int)" is an overload if there is one, and otherwise a function with its types. */
static struct weir_error *find_function(struct weir_spec *spec)
{
	struct weir_error *error =
		weir_function_find(spec->program, spec->subject, &spec->function);
	const char *types = spec->types ? NULL : weir_prototype_start(spec->subject);

	if (!error || !types || weir_error_errno(error) != ENOENT)
		return error;
	weir_error_destroy(error);
	WEIR_TRY(weir_spec_take_types(spec, types));
	return weir_function_find(spec->program, spec->subject, &spec->function);
}

static struct weir_error *find_entry(struct weir_spec *spec)
{
	WEIR_TRY(find_function(spec));
	if (spec->function.entry_count > 1)
		return weir_error_create(
			"%s has several entries, and a breakpoint has one address; use entry:%s",
			spec->subject, spec->subject);
	return NULL;
}

static const struct weir_event_form call_forms[] = {
	{ "call:FUNCTION", "each call, with arguments, result and duration",
	  "a function, as in call:malloc" },
	{ "call:LIBRARY:FUNCTION", "the same, also in a library that is loaded later" },
	{ 0 },
};

const struct weir_event_traits weir_call_kind = {
	.number = WEIR_EVENT_KIND_CALL,
	.name = "call",
	.origin = WEIR_ORIGIN_CODE,
	.content = WEIR_CONTENT_ARGUMENTS,
	.facts = WEIR_FACTS_ARGUMENTS | WEIR_FACTS_MEMORY | WEIR_FACTS_RESULT | WEIR_FACTS_DURATION,
	.forms = call_forms,
	.parse = parse_function,
	.look_up = find_function,
	.can_wait = true,
	.takes_pattern = true,
	.is_call = true,
};

static const struct weir_event_form entry_forms[] = {
	{ "entry:FUNCTION", "each call, with arguments only, which is faster",
	  "a function, as in entry:malloc" },
	{ 0 },
};

const struct weir_event_traits weir_entry_kind = {
	.number = WEIR_EVENT_KIND_ENTRY,
	.name = "entry",
	.origin = WEIR_ORIGIN_CODE,
	.content = WEIR_CONTENT_ARGUMENTS,
	.facts = WEIR_FACTS_ARGUMENTS | WEIR_FACTS_MEMORY,
	.forms = entry_forms,
	.parse = parse_function,
	.look_up = find_function,
	.can_wait = true,
	.takes_pattern = true,
};

static const struct weir_event_form break_forms[] = {
	{ "break:FUNCTION", "a hardware breakpoint", "a function, as in break:main" },
	{ 0 },
};

const struct weir_event_traits weir_break_kind = {
	.number = WEIR_EVENT_KIND_BREAK,
	.name = "break",
	.origin = WEIR_ORIGIN_CODE,
	.content = WEIR_CONTENT_ARGUMENTS,
	.facts = WEIR_FACTS_ARGUMENTS,
	.forms = break_forms,
	.parse = parse_breakpoint,
	.look_up = find_entry,
	.can_wait = true,
	.takes_debug_register = true,
};
