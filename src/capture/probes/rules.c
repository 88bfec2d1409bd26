/* Turns the events and gates of a run into the rules that the programs interpret. */
#include <event-parse.h>
#include <linux/hw_breakpoint.h>
#include <signal.h>

#include "capture/probes/values.h"
#include "event/counter.h"
#include "record/stack.h"

enum rule_group {
	FUNCTION_RULES,
	SYSCALL_RULES,
	IO_URING_RULES,
	OTHER_RULES,
	RULE_GROUPS
};

/* An origin with a fixed source has programs of its own, which serve all of its rules. */
static const struct origin {
	enum rule_group group;
	enum weir_fixed_source source;
} origins[] = {
	[WEIR_ORIGIN_CODE] = { FUNCTION_RULES, WEIR_FIXED_SOURCES },
	[WEIR_ORIGIN_MEMORY] = { OTHER_RULES, WEIR_FIXED_SOURCES },
	[WEIR_ORIGIN_COUNTER] = { OTHER_RULES, WEIR_FIXED_SOURCES },
	[WEIR_ORIGIN_TRACEPOINT] = { OTHER_RULES, WEIR_FIXED_SOURCES },
	[WEIR_ORIGIN_SYSCALLS] = { SYSCALL_RULES, WEIR_FIXED_SYSCALL },
	[WEIR_ORIGIN_IO_URING] = { IO_URING_RULES, WEIR_FIXED_IO_URING },
};

/* Their programs write the fields themselves, so they serve only where the last lies as expected.
 */
static const struct scheduler_event {
	const char *name;
	enum weir_fixed_source source;
	const char *last_field;
	int last_offset;
} scheduler_events[] = {
	{ "sched:sched_switch", WEIR_FIXED_SWITCH, "next_prio",
	  offsetof(struct weir_switch_fields, next_prio) },
	{ "sched:sched_waking", WEIR_FIXED_WAKING, "target_cpu",
	  offsetof(struct weir_wakeup_fields, target_cpu) },
	{ "sched:sched_wakeup", WEIR_FIXED_WAKEUP, "target_cpu",
	  offsetof(struct weir_wakeup_fields, target_cpu) },
};

/* Returns WEIR_FIXED_SOURCES for one that needs a perf event. */
static enum weir_fixed_source fixed_source(const struct weir_binding *binding)
{
	if (binding->kind->origin != WEIR_ORIGIN_TRACEPOINT)
		return origins[binding->kind->origin].source;
	for (size_t index = 0; index < WEIR_COUNT(scheduler_events); index++) {
		const struct scheduler_event *event = &scheduler_events[index];

		if (strcmp(binding->spec->name, event->name) != 0)
			continue;
		const struct tep_format_field *last =
			tep_find_field(binding->spec->tracepoint.layout.event, event->last_field);
		if (last && last->offset == event->last_offset)
			return event->source;
	}
	return WEIR_FIXED_SOURCES;
}

static bool share_source(const struct weir_binding *one, const struct weir_binding *other)
{
	if (one->kind->origin != other->kind->origin)
		return false;
	if (one->kind->origin == WEIR_ORIGIN_TRACEPOINT)
		return one->spec->attributes.config == other->spec->attributes.config;
	return fixed_source(one) != WEIR_FIXED_SOURCES;
}

static enum rule_group group_of(const struct weir_binding *binding)
{
	return origins[binding->kind->origin].group;
}

static int compare_bindings(const void *left, const void *right)
{
	const struct weir_binding *one = left;
	const struct weir_binding *other = right;

	/* Until the rules have their places, `leader` is the order in which they were named. */
	return WEIR_COMPARE(group_of(one), group_of(other)) ?: WEIR_COMPARE(one->role, other->role) ?:
		WEIR_COMPARE(one->leader, other->leader);
}

static void add_binding(struct weir_perf_source *source, struct weir_spec *spec,
			enum weir_role role)
{
	unsigned index = source->settings.rule_count++;
	const struct weir_event_traits *kind = spec ? weir_spec_traits(spec) : &weir_syscall_kind;

	/* A watch on what a function returns follows its calls. */
	if (role == WEIR_ROLE_OBJECT)
		kind = &weir_call_kind;
	source->bindings[index] =
		(struct weir_binding){ .spec = spec, .kind = kind, .role = role, .leader = index };
}

static bool add_calls(struct weir_call_set *set, const struct weir_call_set *more)
{
	uint64_t any = 0;

	for (size_t abi = 0; abi < WEIR_ABI_COUNT; abi++) {
		for (size_t word = 0; word < WEIR_COUNT(set->bits[abi]); word++)
			any |= set->bits[abi][word] |= more->bits[abi][word];
	}
	return any;
}

/* Selects the calls of syscall events. Returns whether the selection alone says too little. */
static bool select_calls(struct weir_perf_source *source, struct weir_detail *detail)
{
	const struct weir_event_set *set = source->set;
	struct weir_detail defaults;
	bool named = false;
	bool ruled = false;
	bool gated = false;
	bool in_go = false;
	bool by_ptrace = weir_config_wants_ptrace(source->config);

	weir_detail_init(&defaults);
	weir_for_each_spec(spec, set) {
		in_go |= spec->role == WEIR_ROLE_INSIDE && spec->function.is_go;
		if (!weir_spec_comes_from(spec, WEIR_ORIGIN_SYSCALLS))
			continue;
		gated |= spec->guards != 0;
		named |= spec->role == WEIR_ROLE_OUTPUT;
		ruled |= spec->role != WEIR_ROLE_OUTPUT || spec->condition.length || spec->signal ||
			 spec->limit || set->counts_only;
	}
	/* Whoever names some calls in an event does not want all the others too. */
	if (named && !memcmp(&detail->selected, &defaults.selected, sizeof(defaults.selected)))
		weir_detail_select_none(detail);
	bool any_plain = add_calls(&source->plain_calls, &detail->selected);

	weir_for_each_spec(spec, set) {
		if (weir_spec_comes_from(spec, WEIR_ORIGIN_SYSCALLS) &&
		    spec->role == WEIR_ROLE_OUTPUT && !set->counts_only)
			add_calls(&detail->selected, &spec->calls);
	}
	ruled |= any_plain && weir_paths_make_filter(source);
	gated |= any_plain && set->syscall_guards;
	ruled |= gated && (!by_ptrace || in_go);
	source->settings.publishes_gates = gated && by_ptrace;
	source->hooks.judges_syscalls = ruled;
	if (ruled && any_plain)
		add_binding(source, NULL, WEIR_ROLE_OUTPUT);
	return ruled;
}

/* From Linux 6.11 the kernel's trampolines make syscalls, which are the probes' doing. */
static void leave_out_probe_calls(struct weir_call_set *set)
{
	static const char *const names[] = { "uretprobe", "uprobe" };

	for (size_t index = 0; index < WEIR_COUNT(names); index++)
		weir_call_set_remove(set, WEIR_ABI_X86_64,
				     weir_syscall_number(WEIR_ABI_X86_64, names[index]));
}

static bool takes_every_call(struct weir_perf_source *source, const struct weir_detail *detail)
{
	weir_for_each_spec(spec, source->set) {
		if (weir_spec_comes_from(spec, WEIR_ORIGIN_SYSCALLS) &&
		    spec->role == WEIR_ROLE_OUTPUT && spec->condition.length)
			return false;
	}
	return weir_detail_selects_all(detail) && !weir_paths_make_filter(source);
}

bool weir_binding_follows_calls(const struct weir_perf_source *source,
				const struct weir_binding *binding)
{
	if (!binding->kind->is_call)
		return false;
	return binding->role == WEIR_ROLE_INSIDE || binding->role == WEIR_ROLE_OBJECT ||
	       (binding->role == WEIR_ROLE_OUTPUT && !source->set->counts_only) ||
	       weir_spec_waits_for_return(binding->spec);
}

static bool counts_each(const struct perf_event_attr *attributes)
{
	return attributes->type == PERF_TYPE_SOFTWARE && !weir_counter_is_clock(attributes) &&
	       !attributes->freq && attributes->sample_period == 1;
}

static struct weir_error *add_meter(struct weir_perf_source *source, struct weir_binding *binding)
{
	struct weir_event_settings *settings = &source->settings;

	if (binding->spec->condition.length)
		return weir_error_create("%s is counted in bulk, so it can have no condition",
					 binding->spec->name);
	if (settings->meter_count == WEIR_MAX_METERS)
		return weir_error_create(
			"at most %d clocks and hardware events can be counted along with a gate, a call or a condition",
			WEIR_MAX_METERS);
	binding->metered = true;
	settings->clock_meters |= weir_counter_is_clock(&binding->spec->attributes)
				  << settings->meter_count;
	settings->meter_rules[settings->meter_count++] = weir_binding_rule(source, binding);
	return NULL;
}

static void note_facts(struct weir_event_settings *settings, unsigned uses)
{
	settings->globs |= !!(uses & WEIR_FACTS_MATCHED);
	settings->uids |= !!(uses & WEIR_FACTS_UID);
	settings->paths |= !!(uses & WEIR_FACTS_PATH);
}

static struct weir_error *place_binding(struct weir_perf_source *source,
					struct weir_binding *binding)
{
	struct weir_event_settings *settings = &source->settings;
	enum weir_event_origin origin = binding->kind->origin;
	enum weir_fixed_source fixed = fixed_source(binding);
	const struct weir_binding *leader = source->bindings;
	const struct weir_spec *spec = binding->spec;

	while (leader != binding && !share_source(leader, binding))
		leader++;
	binding->leader = weir_binding_rule(source, leader);
	binding->leads = leader == binding;
	binding->fixed = fixed != WEIR_FIXED_SOURCES;
	if (binding->fixed)
		settings->first_rules[fixed] = binding->leader;
	if (!spec)
		return NULL;
	/* Each of the sched_stat tracepoints adds a time to perf's count. */
	binding->perf_counts = origin == WEIR_ORIGIN_COUNTER
				       ? counts_each(&spec->attributes)
				       : !binding->fixed && !strstr(spec->name, ":sched_stat_");
	/* perf also counts the threads that are near a scope, but not in it. */
	bool is_metered = !binding->perf_counts;

	binding->perf_counts &=
		!source->config->scope || (source->set->everywhere && origin != WEIR_ORIGIN_CODE);
	note_facts(settings, spec->condition.uses | spec->choice.uses);
	settings->conditions |= spec->condition.length || spec->choice.length;
	settings->memory_conditions |=
		!!((spec->condition.uses | spec->choice.uses) & WEIR_FACTS_MEMORY);
	settings->signals |= spec->signal != 0;
	settings->stops_once = source->set->signal == SIGSTOP;
	settings->frames |= weir_binding_follows_calls(source, binding);
	settings->goroutines |= spec->function.is_go;
	settings->function_breakpoints |= weir_spec_is_breakpoint(spec) && spec->function.module;
	settings->watches_reads |= spec->attributes.bp_type == HW_BREAKPOINT_RW;
	settings->breakpoints |= weir_spec_is_breakpoint(spec);
	if (binding->role == WEIR_ROLE_INSIDE)
		settings->inside_gates |= 1U << spec->gate;
	if (origin == WEIR_ORIGIN_MEMORY && !source->set->counts_only)
		settings->stack_limit = WEIR_LARGEST_STACK;
	if (source->set->counts_only && origin == WEIR_ORIGIN_COUNTER && is_metered &&
	    binding->role == WEIR_ROLE_OUTPUT)
		return add_meter(source, binding);
	return NULL;
}

/* A watch on what a function returns gets the debug registers that are left, for more objects. */
static void share_debug_registers(struct weir_perf_source *source)
{
	unsigned spare = WEIR_MAX_BREAKPOINTS;
	unsigned next = 0;

	weir_for_each_spec(spec, source->set)
		spare -= weir_spec_debug_registers(spec);
	weir_for_each_binding(binding, source) {
		if (!binding->spec || binding->role == WEIR_ROLE_OBJECT ||
		    !weir_spec_is_breakpoint(binding->spec))
			continue;
		binding->first_slot = next;
		binding->slot_count = weir_spec_debug_registers(binding->spec);
		if (binding->spec->variable.base == WEIR_VARIABLE_RETURNED) {
			binding->slot_count += spare;
			spare = 0;
		}
		next += binding->slot_count;
	}
}

static void note_gates(struct weir_perf_source *source)
{
	const struct weir_event_set *set = source->set;

	source->settings.gate_count = set->gate_count;
	source->settings.quiet_gates = set->counts_only;
	for (unsigned gate = 0; gate < set->gate_count; gate++) {
		source->settings.process_gates |= set->gates[gate].per_process << gate;
		source->settings.manual_gates |= set->gates[gate].manual << gate;
		source->settings.inverted_gates |= set->gates[gate].inverted << gate;
	}
}

struct weir_error *weir_rules_arrange(struct weir_perf_source *source, struct weir_detail *detail)
{
	unsigned group_sizes[RULE_GROUPS] = { 0 };

	source->bindings =
		calloc(2 * weir_event_set_size(source->set) + 1, sizeof(*source->bindings));
	if (!source->bindings)
		return weir_error_no_memory();
	source->hooks.needs_syscalls = select_calls(source, detail);
	weir_for_each_spec(spec, source->set) {
		if (!weir_spec_comes_from(spec, WEIR_ORIGIN_SYSCALLS) ||
		    source->hooks.needs_syscalls)
			add_binding(source, spec, spec->role);
		if (spec->variable.base == WEIR_VARIABLE_RETURNED)
			add_binding(source, spec, WEIR_ROLE_OBJECT);
	}
	qsort(source->bindings, source->settings.rule_count, sizeof(*source->bindings),
	      compare_bindings);
	memset(source->settings.first_rules, (uint8_t)WEIR_NO_RULE,
	       sizeof(source->settings.first_rules));
	weir_for_each_binding(binding, source) {
		group_sizes[group_of(binding)]++;
		WEIR_TRY(place_binding(source, binding));
		if (group_of(binding) == FUNCTION_RULES)
			WEIR_TRY(weir_values_plan(source, binding, detail));
	}
	source->function_count = group_sizes[FUNCTION_RULES];
	if (source->function_count) {
		detail->omits_only_probes = takes_every_call(source, detail);
		leave_out_probe_calls(&detail->selected);
		leave_out_probe_calls(&source->plain_calls);
		weir_for_each_spec(spec, source->set)
			leave_out_probe_calls(&spec->calls);
	}
	if (group_sizes[FUNCTION_RULES] > WEIR_MAX_FUNCTION_RULES)
		return weir_error_create("at most %d functions can be probed at once",
					 WEIR_MAX_FUNCTION_RULES);
	if (group_sizes[SYSCALL_RULES] > WEIR_MAX_SYSCALL_RULES)
		return weir_error_create(
			"there can be at most %d syscall events; one can name many calls, as in syscall:read,write",
			WEIR_MAX_SYSCALL_RULES);
	if (group_sizes[IO_URING_RULES] > WEIR_MAX_IO_URING_RULES)
		return weir_error_create("there can be at most %d io_uring events",
					 WEIR_MAX_IO_URING_RULES);
	if (source->config->stacks)
		source->settings.stack_limit = WEIR_LARGEST_STACK;
	source->settings.everywhere = source->set->everywhere;
	share_debug_registers(source);
	note_gates(source);
	return NULL;
}

static bool holds_id(const struct tep_format_field *field)
{
	const char *last_word = strrchr(field->name, '_');

	last_word = last_word ? last_word + 1 : field->name;
	return field->size == sizeof(pid_t) && !(field->flags & TEP_FIELD_IS_ARRAY) &&
	       (!strcmp(field->type, "pid_t") || !strcmp(last_word, "pid") ||
		!strcmp(last_word, "tgid"));
}

static void describe_fields(const struct tep_event *layout, struct weir_rule *rule)
{
	size_t id_count = 0;

	rule->tracepoint_id = layout->id;
	rule->fields_size = sizeof(uint64_t);
	for (const struct tep_format_field *field = layout->format.fields; field;
	     field = field->next) {
		rule->fields_size = WEIR_MAX(rule->fields_size, field->offset + field->size);
		if (field->flags & TEP_FIELD_IS_DYNAMIC && !(field->flags & TEP_FIELD_IS_RELATIVE))
			rule->last_dynamic_field = field->offset;
		if (holds_id(field) && id_count < WEIR_MOST_ID_FIELDS)
			rule->id_fields[id_count++] = field->offset;
	}
}

static void write_rule(const struct weir_perf_source *source, const struct weir_binding *binding,
		       struct weir_rule *rule)
{
	const struct weir_event_set *set = source->set;
	const struct weir_spec *spec = binding->spec;

	rule->kind = binding->kind->number;
	rule->role = binding->role;
	rule->next = WEIR_NO_RULE;
	rule->guards = spec ? spec->guards : set->syscall_guards;
	memcpy(rule->calls, spec ? &spec->calls : &source->plain_calls, sizeof(rule->calls));
	if (!spec) {
		rule->condition = source->plain_condition;
		return;
	}
	if (weir_kind_has_arguments(rule->kind))
		rule->argument_count =
			WEIR_MAX(WEIR_MAX(weir_signature_length(&spec->signature),
					  (size_t)WEIR_ARGUMENT_COUNT),
				 weir_binding_function(binding, spec)->signature.count);
	rule->start_plan = binding->start_plan;
	rule->end_plan = binding->end_plan;
	if (binding->role == WEIR_ROLE_OBJECT) {
		rule->condition = spec->choice;
		return;
	}
	rule->event = spec->number;
	rule->gate = spec->gate;
	rule->signal = spec->signal;
	rule->remaining = spec->starts_spent ? 0 : spec->limit;
	rule->flags = (source->config->stacks || weir_spec_comes_from(spec, WEIR_ORIGIN_MEMORY)
			       ? WEIR_RULE_STACK
			       : 0) |
		      (spec->limit ? WEIR_RULE_LIMITED : 0) |
		      (set->counts_only ? WEIR_RULE_SILENT : 0);
	rule->value_size = spec->variable.size;
	rule->value_flags = weir_spec_value_flags(spec);
	rule->bit_offset = spec->variable.bit_offset;
	rule->bit_size = spec->variable.bit_size;
	rule->condition = spec->condition;
	if (weir_spec_comes_from(spec, WEIR_ORIGIN_TRACEPOINT))
		describe_fields(spec->tracepoint.layout.event, rule);
}

void weir_rules_write(struct weir_perf_source *source)
{
	weir_for_each_binding(binding, source) {
		unsigned index = weir_binding_rule(source, binding);
		struct weir_rule *last = &source->rules[binding->leader];

		write_rule(source, binding, &source->rules[index]);
		add_calls((void *)source->board->ruled_calls, (void *)source->rules[index].calls);
		while (last->next != WEIR_NO_RULE)
			last = &source->rules[last->next];
		if (!binding->leads)
			last->next = index;
	}
	weir_paths_describe_calls(source);
	for (unsigned gate = 0; gate < source->set->gate_count; gate++) {
		const char *name = source->set->gates[gate].name;
		size_t size = strnlen(name, WEIR_GATE_NAME_SIZE);

		memcpy((void *)source->board->gate_names[gate], name, size);
		source->board->gate_name_sizes[gate] = size;
	}
}
