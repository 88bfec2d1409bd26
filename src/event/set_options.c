/* The options that add events and gates to a set, or say how they behave. */
#include <fnmatch.h>

#include "base/units.h"
#include "event/set.h"
#include "syscall/signals.h"

/* Adds PREFIX + NAME + CONDITION. */
static struct weir_error *add_spec(struct weir_event_set *set, enum weir_role role,
				   const char *prefix, const char *name, const char *condition)
{
	WEIR_AUTO_BUFFER struct weir_buffer text = { 0 };
	struct weir_spec *spec;

	weir_buffer_printf(&text, "%s%s%s", prefix, name, condition);
	if (text.failed || !weir_buffer_reserve(&set->specs, sizeof(spec)))
		return weir_error_no_memory();
	WEIR_TRY(weir_spec_create(text.data, &spec));
	spec->role = role;
	spec->gate = set->gate_count - 1;
	weir_buffer_append(&set->specs, &spec, sizeof(spec));
	return NULL;
}

static struct weir_error *add_matches(struct weir_event_set *set, enum weir_role role,
				      const char *pattern, const char *condition)
{
	size_t before = set->specs.size;
	char *const *names;

	WEIR_TRY(weir_event_set_need_tracefs(set));
	WEIR_TRY(weir_tracefs_names(set->tracefs, &names));
	for (; *names; names++) {
		if (fnmatch(pattern, *names, 0) == 0)
			WEIR_TRY(add_spec(set, role, "", *names, condition));
	}
	if (set->specs.size == before)
		return weir_error_create("no tracepoint matches '%s'; 'weir list' shows them",
					 pattern);
	return NULL;
}

static struct weir_error *add_item(struct weir_event_set *set, enum weir_role role,
				   const char *name, const char *condition)
{
	const struct weir_event_form *form = weir_kind_form(name);
	const char *colon = strchr(name, ':');
	bool bare = colon ? colon[1] == ':' || memchr(name, '.', colon - name)
			  : !strchr(name, '/') && !strchr(name, '-') &&
				    (!form || strcmp(name, form->usage) != 0);
	bool is_call = strncmp(name, "call:", strlen("call:")) == 0;

	if (role == WEIR_ROLE_INSIDE && !strncmp(name, "usdt:", strlen("usdt:")))
		return weir_error_create("a static probe has no end; use --from and --to");
	if (!is_call && (role == WEIR_ROLE_INSIDE || (role != WEIR_ROLE_OUTPUT && bare)))
		return add_spec(set, role, "call:", name, condition);
	WEIR_TRY(add_spec(set, role, "", name, condition));

	struct weir_spec *spec = weir_event_set_at(set, weir_event_set_size(set) - 1);
	if (!weir_spec_comes_from(spec, WEIR_ORIGIN_TRACEPOINT) || !strpbrk(name, "*?["))
		return NULL;
	weir_event_set_remove(set, weir_event_set_size(set) - 1);
	return add_matches(set, role, name, condition);
}

/* A condition after a list applies to each event in it. */
static struct weir_error *add_list(struct weir_event_set *set, enum weir_role role,
				   const char *list)
{
	size_t length;

	weir_spec_condition(list, &length);
	const char *condition = list + length;
	do {
		while (list < condition && *list == ' ')
			list++;
		size_t span = weir_spec_list_item(list, condition - list), kept = span;

		while (kept && list[kept - 1] == ' ')
			kept--;
		WEIR_AUTO_FREE char *name = strndup(list, kept);

		if (!name)
			return weir_error_no_memory();
		if (!*name)
			return weir_error_create(
				"an event's name is missing; 'weir list' shows them");
		WEIR_TRY(add_item(set, role, name, condition));
		list += span;
	} while (list++ < condition);
	return NULL;
}

static struct weir_error *add_gate(struct weir_event_set *set, const char *text)
{
	size_t length;

	if (set->gate_count == WEIR_MAX_GATES)
		return weir_error_create("there can be at most %d gates", WEIR_MAX_GATES);
	weir_spec_condition(text, &length);
	char *name = strndup(text, length);
	if (!name)
		return weir_error_no_memory();
	set->gates[set->gate_count++] =
		(struct weir_gate){ .name = name, .per_process = set->gates_per_process };
	return NULL;
}

struct weir_error *weir_event_set_add_manual_gate(struct weir_event_set *set, const char *name)
{
	WEIR_TRY(add_gate(set, name));
	set->gates[set->gate_count - 1].manual = true;
	return NULL;
}

static struct weir_error *set_event(struct weir_event_set *set, const char *value)
{
	return add_list(set, WEIR_ROLE_OUTPUT, value);
}

static struct weir_error *set_inside(struct weir_event_set *set, const char *value)
{
	WEIR_TRY(add_gate(set, value));
	return add_list(set, WEIR_ROLE_INSIDE, value);
}

static bool last_gate_has(const struct weir_event_set *set, enum weir_role role)
{
	weir_for_each_spec(spec, set) {
		if (spec->role == role && spec->gate == set->gate_count - 1)
			return true;
	}
	return false;
}

/* A --from and a --to make a pair, in either order. */
static struct weir_error *add_edge(struct weir_event_set *set, const char *value,
				   enum weir_role role, enum weir_role partner)
{
	if (!last_gate_has(set, partner) || last_gate_has(set, role))
		WEIR_TRY(add_gate(set, value));
	return add_list(set, role, value);
}

static struct weir_error *set_from(struct weir_event_set *set, const char *value)
{
	return add_edge(set, value, WEIR_ROLE_FROM, WEIR_ROLE_TO);
}

static struct weir_error *set_to(struct weir_event_set *set, const char *value)
{
	return add_edge(set, value, WEIR_ROLE_TO, WEIR_ROLE_FROM);
}

static struct weir_error *set_guard(struct weir_event_set *set, const char *value)
{
	if (!set->gate_count)
		return weir_error_create(
			"--guard must come after the --inside or --from that it is for");
	struct weir_buffer *guarded = &set->gates[set->gate_count - 1].guarded;
	char *name = weir_buffer_reserve(guarded, sizeof(name)) ? strdup(value) : NULL;
	if (!name)
		return weir_error_no_memory();
	weir_buffer_append(guarded, &name, sizeof(name));
	return NULL;
}

static struct weir_error *set_gate_scope(struct weir_event_set *set, const char *value)
{
	bool per_process = strcmp(value, "process") == 0;

	if (!per_process && strcmp(value, "thread") != 0)
		return weir_error_create("a gate's scope is 'thread' or 'process', not '%s'",
					 value);
	if (set->gate_count)
		set->gates[set->gate_count - 1].per_process = per_process;
	else
		set->gates_per_process = per_process;
	return NULL;
}

static struct weir_error *set_signal(struct weir_event_set *set, const char *value)
{
	set->signal = weir_signal_by_name(value);
	if (!set->signal)
		return weir_error_create("'%s' is not a signal; write one such as TRAP or STOP",
					 value);
	return NULL;
}

static struct weir_error *set_limit(struct weir_event_set *set, const char *value)
{
	return weir_parse_count(value, 1, INT64_MAX, &set->limit);
}

static struct weir_error *set_period(struct weir_event_set *set, const char *value)
{
	set->period_is_frequency = false;
	return weir_parse_count(value, 1, INT64_MAX, &set->period);
}

static struct weir_error *set_frequency(struct weir_event_set *set, const char *value)
{
	set->period_is_frequency = true;
	return weir_parse_count(value, 1, INT32_MAX, &set->period);
}

static struct weir_error *set_fast_returns(struct weir_event_set *set, const char *value)
{
	set->fast_returns = true;
	return NULL;
}

static const struct option {
	const char *name;
	struct weir_error *(*apply)(struct weir_event_set *set, const char *value);
} options[] = {
	{ "event", set_event },
	{ "inside", set_inside },
	{ "from", set_from },
	{ "to", set_to },
	{ "guard", set_guard },
	{ "gate-scope", set_gate_scope },
	{ "signal", set_signal },
	{ "limit", set_limit },
	{ "count", set_period },
	{ "freq", set_frequency },
	{ "fast-returns", set_fast_returns },
};

static const struct option *find_option(const char *name)
{
	for (size_t index = 0; index < WEIR_COUNT(options); index++) {
		if (strcmp(name, options[index].name) == 0)
			return &options[index];
	}
	return NULL;
}

bool weir_event_set_has_option(const char *name)
{
	return find_option(name) != NULL;
}

struct weir_error *weir_event_set_option(struct weir_event_set *set, const char *name,
					 const char *value)
{
	const struct option *option = find_option(name);
	size_t spec_count = weir_event_set_size(set);
	unsigned gate_count = set->gate_count;

	if (!option)
		return weir_error_create("unknown option '%s'", name);
	struct weir_error *error = option->apply(set, value ?: "");

	/* A failed option leaves nothing behind. */
	if (error)
		weir_event_set_roll_back(set, spec_count, gate_count);
	return error;
}
