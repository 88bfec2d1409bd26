#include "event/set.h"

#include <fnmatch.h>

#include "base/units.h"
#include "event/counter.h"
#include "event/vocabulary.h"

enum {
	/* Not a round number, so that samples do not march in step with timers. */
	DEFAULT_FREQUENCY = 999
};

void weir_event_set_release(struct weir_event_set *set)
{
	weir_event_set_roll_back(set, 0, 0);
	weir_buffer_release(&set->specs);
	if (set->program)
		weir_program_destroy(set->program);
	weir_tracefs_destroy(set->tracefs);
	*set = (struct weir_event_set){ 0 };
}

size_t weir_event_set_count_outputs(const struct weir_event_set *set)
{
	size_t count = 0;

	weir_for_each_spec(spec, set)
		count += spec->role == WEIR_ROLE_OUTPUT;
	return count;
}

void weir_event_set_remove(struct weir_event_set *set, size_t index)
{
	struct weir_spec **place = &WEIR_BUFFER_ITEMS(&set->specs, struct weir_spec *)[index];

	weir_spec_destroy(*place);
	set->specs.size -= sizeof(*place);
	memmove(place, place + 1, set->specs.size - index * sizeof(*place));
}

void weir_event_set_roll_back(struct weir_event_set *set, size_t spec_count, unsigned gate_count)
{
	while (weir_event_set_size(set) > spec_count)
		weir_event_set_remove(set, weir_event_set_size(set) - 1);
	while (set->gate_count > gate_count) {
		struct weir_gate *gate = &set->gates[--set->gate_count];

		weir_for_each_item(char *, name, &gate->guarded)
			free(*name);
		weir_buffer_release(&gate->guarded);
		free(gate->name);
	}
}

struct weir_error *weir_event_set_need_tracefs(struct weir_event_set *set)
{
	return set->tracefs ? NULL : weir_tracefs_create(&set->tracefs);
}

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
	const char *colon = strchr(name, ':');
	bool bare = colon ? colon[1] == ':' || memchr(name, '.', colon - name)
			  : !strchr(name, '/') && !strchr(name, '-') &&
				    strcmp(name, "syscall") != 0 && strcmp(name, "io_uring") != 0;
	bool is_call = strncmp(name, "call:", strlen("call:")) == 0;

	if (!is_call && (role == WEIR_ROLE_INSIDE || (role != WEIR_ROLE_OUTPUT && bare)))
		return add_spec(set, role, "call:", name, condition);
	WEIR_TRY(add_spec(set, role, "", name, condition));

	struct weir_spec *spec = weir_event_set_at(set, weir_event_set_size(set) - 1);
	if (spec->kind != WEIR_EVENT_KIND_TRACEPOINT || !strpbrk(name, "*?["))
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
		WEIR_AUTO_FREE char *name =
			strndup(list, weir_spec_list_item(list, condition - list));

		if (!name)
			return weir_error_no_memory();
		if (!*name)
			return weir_error_create(
				"an event's name is missing; 'weir list' shows them");
		WEIR_TRY(add_item(set, role, name, condition));
		list += strlen(name);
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

static struct weir_error *set_everywhere(struct weir_event_set *set, const char *value)
{
	set->everywhere = true;
	return NULL;
}

static const struct option {
	const char *name;
	struct weir_error *(*apply)(struct weir_event_set *set, const char *value);
} options[] = {
	{ "event", set_event },	   { "inside", set_inside },	   { "from", set_from },
	{ "to", set_to },	   { "guard", set_guard },	   { "gate-scope", set_gate_scope },
	{ "signal", set_signal },  { "limit", set_limit },	   { "count", set_period },
	{ "freq", set_frequency }, { "all-cpus", set_everywhere },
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

static struct weir_error *guard_by_name(struct weir_event_set *set, unsigned gate, const char *name)
{
	bool all_syscalls = !name || strcmp(name, "syscall") == 0;
	bool found = all_syscalls;

	set->syscall_guards |= all_syscalls << gate;
	weir_for_each_spec(spec, set) {
		if (spec->role == WEIR_ROLE_OUTPUT &&
		    (!name || strcmp(name, spec->name) == 0 || fnmatch(name, spec->name, 0) == 0 ||
		     (all_syscalls && spec->kind == WEIR_EVENT_KIND_SYSCALL))) {
			spec->guards |= 1U << gate;
			found = true;
		}
	}
	return found ? NULL
		     : weir_error_create("--guard=%s names none of the events of this run", name);
}

static struct weir_error *resolve_gates(struct weir_event_set *set)
{
	unsigned raised = 0;

	set->syscall_guards = 0;
	weir_for_each_spec(spec, set) {
		spec->guards = spec->chosen_guards;
		if (spec->role == WEIR_ROLE_INSIDE || spec->role == WEIR_ROLE_FROM)
			raised |= 1U << spec->gate;
	}
	for (unsigned gate = 0; gate < set->gate_count; gate++) {
		const struct weir_buffer *guarded = &set->gates[gate].guarded;

		if (!(raised & 1U << gate) && !set->gates[gate].manual)
			return weir_error_create("--to=%s has no --from to open its gate",
						 set->gates[gate].name);
		if (!guarded->size && !set->gates[gate].selective)
			WEIR_TRY(guard_by_name(set, gate, NULL));
		for (size_t index = 0; index < WEIR_BUFFER_COUNT(guarded, char *); index++)
			WEIR_TRY(guard_by_name(set, gate,
					       WEIR_BUFFER_ITEMS(guarded, char *)[index]));
	}
	return NULL;
}

/* Each occurrence of a software event is a hit, unless the user asks otherwise. */
static void choose_period(const struct weir_event_set *set, struct perf_event_attr *attributes)
{
	bool each = attributes->type == PERF_TYPE_SOFTWARE && !weir_counter_is_clock(attributes);

	if (attributes->sample_period)
		return;
	attributes->freq = set->period ? set->period_is_frequency : !each;
	attributes->sample_period = set->period ?: each ? 1 : DEFAULT_FREQUENCY;
}

static struct weir_error *resolve_spec(struct weir_event_set *set, struct weir_spec *spec,
				       const char *command_path, pid_t process)
{
	if (weir_spec_needs_program(spec) && !set->program) {
		if (!command_path && !process)
			return weir_error_create("%s needs a command or -p PID", spec->name);
		WEIR_TRY(command_path ? weir_program_of_command(command_path, &set->program)
				      : weir_program_of_process(process, &set->program));
	}
	if (spec->kind == WEIR_EVENT_KIND_TRACEPOINT)
		WEIR_TRY(weir_event_set_need_tracefs(set));
	WEIR_TRY(weir_spec_resolve(spec, set->program, set->tracefs));
	if (spec->kind == WEIR_EVENT_KIND_SAMPLE)
		choose_period(set, &spec->attributes);
	weir_for_each_spec(other, set) {
		if (other != spec && other->role == spec->role &&
		    !strcmp(other->name, spec->name) && spec->condition_start)
			spec->label = spec->text;
	}
	bool is_output = spec->role == WEIR_ROLE_OUTPUT;
	spec->number = is_output && spec->kind == WEIR_EVENT_KIND_SYSCALL && !set->counts_only
			       ? WEIR_EVENT_SYSCALL
			       : set->event_count++;
	if (is_output) {
		spec->signal = spec->signal ?: set->signal;
		spec->limit = spec->limit ?: set->limit;
	}
	return NULL;
}

struct weir_error *weir_event_set_resolve(struct weir_event_set *set, const char *command_path,
					  pid_t process)
{
	size_t breakpoints = 0;

	/* From an attempt with another target. */
	weir_for_each_spec(spec, set)
		weir_spec_forget(spec);
	if (set->program)
		weir_program_destroy(WEIR_TAKE(set->program));
	if (set->everywhere && set->signal)
		return weir_error_create(
			"--signal cannot be used with -a: it would reach every process");
	set->event_count = WEIR_EVENT_SYSCALL + 1;
	weir_for_each_spec(spec, set) {
		if (weir_spec_is_breakpoint(spec) && ++breakpoints > WEIR_MAX_BREAKPOINTS)
			return weir_error_create(
				"%s is one too many: the hardware has room for %d watchpoints and breakpoints",
				spec->name, WEIR_MAX_BREAKPOINTS);
		WEIR_TRY(resolve_spec(set, spec, command_path, process));
	}
	if (!weir_event_set_count_outputs(set) && (set->signal || set->limit))
		return weir_error_create(
			"--%s applies to added events, and there is none; add one with --event",
			set->signal ? "signal" : "limit");
	return resolve_gates(set);
}
