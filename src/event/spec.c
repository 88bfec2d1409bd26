#include "event/spec.h"

#include <linux/hw_breakpoint.h>

#include "base/text.h"
#include "event/condition_parser.h"
#include "event/counter.h"
#include "event/set.h"

size_t weir_spec_condition(const char *text, size_t *name_length)
{
	const char *keyword = text;

	while ((keyword = strstr(keyword, " if")) && !strchr(" (", keyword[strlen(" if")]))
		keyword++;
	size_t length = keyword ? (size_t)(keyword - text) : strlen(text);
	while (length && text[length - 1] == ' ')
		length--;
	if (name_length)
		*name_length = length;
	return keyword ? keyword - text + strlen(" if") : 0;
}

/* After "syscall:", a comma may separate calls rather than events. */
static bool continues_syscalls(const char *list, const char *next)
{
	next += strspn(next, " ");
	return weir_starts_with(list, "syscall:") && next[strcspn(next, ":, ")] != ':' &&
	       !weir_counter_is_known(next);
}

/* The < of operator< or operator<< opens nothing. */
static bool opens_bracket(const char *list, size_t index)
{
	size_t end = index - (index && list[index - 1] == '<'), length = strlen("operator");

	return list[index] == '(' ||
	       (list[index] == '<' &&
		(end < length || memcmp(list + end - length, "operator", length) != 0));
}

size_t weir_spec_list_item(const char *list, size_t length)
{
	/* In these, a slash is part of a path or comes before a size. */
	bool has_terms = !memchr(list, ':', strcspn(list, "/")) || !weir_kind_form(list);
	bool in_terms = false;
	int depth = 0;

	for (size_t index = 0; index < length; index++) {
		in_terms ^= has_terms && list[index] == '/';
		depth += opens_bracket(list, index) -
			 (depth && (list[index] == ')' || list[index] == '>'));
		if (list[index] == ',' && !depth && !in_terms &&
		    !continues_syscalls(list, list + index + 1))
			return index;
	}
	return length;
}

struct weir_error *weir_spec_take_types(struct weir_spec *spec, const char *types)
{
	size_t length = types - spec->subject;

	while (length && spec->subject[length - 1] == ' ')
		length--;
	free(spec->bare);
	spec->types = types;
	spec->bare = strndup(spec->subject, length);
	spec->subject = spec->bare ?: "";
	return spec->bare ? NULL : weir_error_no_memory();
}

struct weir_error *weir_spec_create(const char *text, struct weir_spec **spec)
{
	WEIR_CLEANUP(weir_spec_destroy_at) struct weir_spec *made = calloc(1, sizeof(*made));
	size_t name_length;

	if (!made)
		return weir_error_no_memory();
	made->condition_start = weir_spec_condition(text, &name_length);
	made->text = strdup(text);
	made->name = strndup(text, name_length);
	if (!made->text || !made->name)
		return weir_error_no_memory();
	made->label = made->name;
	WEIR_TRY(weir_kind_parse(made));
	*spec = WEIR_TAKE(made);
	return NULL;
}

void weir_spec_forget(struct weir_spec *spec)
{
	weir_function_release(&spec->function);
	weir_variable_release(&spec->variable);
	weir_tracepoint_release(&spec->tracepoint);
	weir_spec_destroy(WEIR_TAKE(spec->twin));
	weir_value_tree_release(&spec->values);
	free(WEIR_TAKE(spec->prototype));
	spec->function = (struct weir_function){ 0 };
	spec->tracepoint = (struct weir_tracepoint){ 0 };
}

void weir_spec_destroy(struct weir_spec *spec)
{
	if (!spec)
		return;
	weir_spec_forget(spec);
	weir_error_destroy(spec->refusal);
	free(spec->name);
	free(spec->text);
	free(spec->bare);
	free(spec);
}

bool weir_spec_needs_program(const struct weir_spec *spec)
{
	return weir_spec_traits(spec)->look_up && !spec->is_address;
}

unsigned weir_spec_debug_registers(const struct weir_spec *spec)
{
	unsigned most_loops = 0;

	weir_for_each_twin(each, spec)
	{
		unsigned loops = 0;

		weir_for_each_item(struct weir_site, site, &each->function.sites)
			loops += weir_site_is_loop(site);
		most_loops = WEIR_MAX(most_loops, loops);
	}
	return weir_spec_is_breakpoint(spec) ? 1 + most_loops : 0;
}

static struct weir_error *resolve_breakpoint(struct weir_spec *spec)
{
	struct perf_event_attr *attributes = &spec->attributes;
	bool executes = !(attributes->bp_type & HW_BREAKPOINT_W);

	if ((int64_t)spec->variable.address < 0)
		return weir_error_create("%s: that address is the kernel's, and not the program's",
					 spec->name);
	attributes->type = PERF_TYPE_BREAKPOINT;
	attributes->bp_type = executes ? HW_BREAKPOINT_X : attributes->bp_type;
	attributes->bp_addr = spec->variable.address;
	attributes->bp_len = executes ? sizeof(long) : spec->variable.size;
	return NULL;
}

static struct weir_error *compile_condition(struct weir_spec *spec)
{
	const struct weir_variable *variable = &spec->variable;
	const struct weir_vocabulary vocabulary = {
		.event = spec->name,
		.groups = weir_vocabulary_groups(spec->kind),
		.value_size = variable->size,
		.value_flags = weir_spec_value_flags(spec),
		.tracepoint = spec->tracepoint.layout.event,
		.signature = &spec->signature,
		.module = spec->function.module,
		.is_go = spec->function.is_go,
	};

	if (!spec->condition_start)
		return NULL;
	WEIR_TRY(weir_condition_parse(spec->text, spec->condition_start, &vocabulary,
				      &spec->condition));
	if (spec->role == WEIR_ROLE_INSIDE && weir_spec_waits_for_return(spec))
		return weir_error_create(
			"'%s': a gate opens when the call starts, so its condition cannot use ret or duration",
			spec->text);
	return NULL;
}

struct weir_error *weir_spec_resolve(struct weir_spec *spec, struct weir_event_set *set)
{
	if (weir_spec_needs_program(spec))
		WEIR_TRY(weir_spec_look_up(spec, &set->programs));
	if (weir_spec_is_breakpoint(spec))
		WEIR_TRY(resolve_breakpoint(spec));
	if (weir_spec_traits(spec)->resolve)
		WEIR_TRY(weir_spec_traits(spec)->resolve(spec, set));
	return compile_condition(spec);
}
