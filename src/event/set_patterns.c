/* Replaces an event that is a pattern with one event for each function or probe that fits it. */
#include <errno.h>

#include "event/set.h"
#include "symbol/lookup.h"
#include "symbol/pattern.h"
#include "symbol/usdt.h"

/* `name` takes the place of what follows the library. */
static struct weir_error *add_named(const struct weir_spec *pattern, const char *name,
				    struct weir_buffer *specs, struct weir_spec **added)
{
	const char *glob = weir_spec_traits(pattern)->is_static_probe
				   ? weir_usdt_provider(pattern->subject)
				   : weir_name_without_place(pattern->subject);
	/* The length of "call:" and the library. */
	int prefix = strcspn(pattern->name, ":") + 1 + glob - pattern->subject;
	size_t rest =
		pattern->types ? (size_t)(pattern->types - pattern->name) : strlen(pattern->name);
	WEIR_AUTO_BUFFER struct weir_buffer text = { 0 };
	struct weir_spec *spec;

	weir_buffer_printf(&text, "%.*s%s%s", prefix, pattern->name, name ?: "",
			   pattern->text + rest);
	if (!name || text.failed || !weir_buffer_reserve(specs, sizeof(spec)))
		return weir_error_no_memory();
	WEIR_TRY(weir_spec_create(text.data, &spec));
	weir_buffer_append(specs, &spec, sizeof(spec));
	spec->subject = spec->name + prefix;
	spec->types = NULL;
	*added = spec;
	spec->pattern = pattern;
	spec->role = pattern->role;
	spec->gate = pattern->gate;
	spec->chosen_guards = pattern->chosen_guards;
	spec->signal = pattern->signal;
	spec->limit = pattern->limit;
	spec->starts_spent = pattern->starts_spent;
	return pattern->types ? weir_spec_take_types(spec, spec->subject + strlen(name)) : NULL;
}

static struct weir_error *add_match(const struct weir_spec *pattern, struct weir_program *program,
				    const struct weir_pattern_match *match,
				    struct weir_buffer *specs)
{
	WEIR_AUTO_FREE char *name = weir_name_readable(match->symbol->name);
	struct weir_spec *spec;

	WEIR_TRY(add_named(pattern, name ? weir_name_after_result(name) : NULL, specs, &spec));
	spec->program = program;
	spec->match = *match;
	return NULL;
}

/* Each is then looked up by its name, as if the user had listed them. */
static struct weir_error *expand_static(const struct weir_spec *pattern,
					const struct weir_buffer *programs,
					struct weir_buffer *specs)
{
	WEIR_CLEANUP(weir_error_destroy_at) struct weir_error *missing = NULL;
	WEIR_AUTO_BUFFER struct weir_buffer names = { 0 };
	struct weir_spec *spec;

	weir_for_each_item(struct weir_program *, program, programs) {
		weir_error_destroy(missing);
		missing = weir_usdt_find_names(*program, pattern->subject, &names);
		if (missing && weir_error_errno(missing) != ENOENT)
			return WEIR_TAKE(missing);
	}
	for (size_t at = 0; at < names.size; at += strlen(names.data + at) + 1)
		WEIR_TRY(add_named(pattern, names.data + at, specs, &spec));
	if (names.size)
		return NULL;
	return WEIR_TAKE(missing)
		       ?: weir_error_create(
				  "no static probe matches '%s'; 'weir list usdt' shows them",
				  pattern->subject);
}

/* Several processes may have the same file. */
static bool is_new(const struct weir_pattern_match *match, const struct weir_pattern_match *earlier,
		   const struct weir_pattern_match *end)
{
	for (; earlier != end; earlier++) {
		if (earlier->symbol->range.start == match->symbol->range.start &&
		    weir_module_is_same(earlier->module, match->module))
			return false;
	}
	return true;
}

static struct weir_error *expand(const struct weir_spec *pattern,
				 const struct weir_buffer *programs, struct weir_buffer *specs)
{
	WEIR_CLEANUP(weir_error_destroy_at) struct weir_error *missing = NULL;
	WEIR_AUTO_BUFFER struct weir_buffer matches = { 0 };
	size_t done = 0;

	weir_for_each_item(struct weir_program *, program, programs) {
		struct weir_error *error =
			weir_pattern_find_functions(*program, pattern->subject, &matches);
		const struct weir_pattern_match *all =
			WEIR_BUFFER_ITEMS(&matches, struct weir_pattern_match);
		size_t count = WEIR_BUFFER_COUNT(&matches, struct weir_pattern_match);

		if (error && weir_error_errno(error) != ENOENT)
			return error;
		if (error) {
			weir_error_destroy(missing);
			missing = error;
		}
		if (count - done > WEIR_MAX_FUNCTION_RULES)
			return weir_error_create(
				"%s matches %zu functions, and at most %d can be probed at once; make it narrower%s",
				pattern->name, count - done, WEIR_MAX_FUNCTION_RULES,
				weir_name_without_place(pattern->subject) == pattern->subject
					? ", or put a library before it"
					: "");
		for (size_t index = done; index < count; index++) {
			if (is_new(&all[index], all, all + done))
				WEIR_TRY(add_match(pattern, *program, &all[index], specs));
		}
		done = count;
	}
	return done ? NULL
		    : WEIR_TAKE(missing) ?: weir_error_create("no function matches '%s'", pattern->subject);
}

struct weir_error *weir_event_set_expand(struct weir_event_set *set)
{
	WEIR_AUTO_BUFFER struct weir_buffer specs = { 0 };
	struct weir_error *error = NULL;

	weir_for_each_spec(spec, set) {
		if (error)
			break;
		if (weir_spec_is_pattern(spec) && weir_spec_traits(spec)->is_static_probe)
			error = expand_static(spec, &set->programs, &specs);
		else if (weir_spec_is_pattern(spec))
			error = expand(spec, &set->programs, &specs);
		else
			weir_buffer_append(&specs, &spec, sizeof(spec));
	}
	error = error ?: specs.failed ? weir_error_no_memory() : NULL;
	set->named_specs = set->specs;
	set->specs = specs;
	specs = (struct weir_buffer){ 0 };
	if (error)
		weir_event_set_contract(set);
	return error;
}

void weir_event_set_contract(struct weir_event_set *set)
{
	if (!set->named_specs.data)
		return;
	weir_for_each_spec(spec, set) {
		if (spec->pattern)
			weir_spec_destroy(spec);
	}
	weir_buffer_release(&set->specs);
	set->specs = set->named_specs;
	set->named_specs = (struct weir_buffer){ 0 };
}
