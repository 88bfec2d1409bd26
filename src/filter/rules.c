#include "filter/rules.h"

#include <fnmatch.h>

#include "event/condition_parser.h"
#include "event/layout.h"
#include "event/spec.h"
#include "output/events.h"
#include "syscall/detail.h"

static const char syscall_prefix[] = "syscall:";

struct spec {
	char *text;
	char *pattern;		/* NULL if it is required of all events */
	size_t condition_start; /* in `text`, if it has a condition */
	struct weir_call_set calls;
	bool fits;		    /* some event */
	struct weir_error *refusal; /* why its condition did not fit the first event */
};

struct rule {
	const struct spec *spec;
	struct weir_condition condition;
};

static void destroy_event(void *value)
{
	weir_buffer_release(&((struct weir_event_rules *)value)->rules);
	free(value);
}

void weir_rules_release(struct weir_rules *rules)
{
	weir_for_each_item(struct spec, spec, &rules->specs) {
		free(spec->text);
		free(spec->pattern);
		weir_error_destroy(spec->refusal);
	}
	weir_buffer_release(&rules->specs);
	weir_buffer_release(&rules->names);
	weir_map_release(&rules->by_event, destroy_event);
}

static struct weir_error *parse_pattern(struct spec *spec)
{
	size_t length;

	spec->condition_start = weir_spec_condition(spec->text, &length);
	spec->pattern = strndup(spec->text, length);
	if (!spec->pattern)
		return weir_error_no_memory();
	if (strncmp(spec->pattern, syscall_prefix, strlen(syscall_prefix)) != 0)
		return NULL;
	WEIR_TRY(weir_call_set_parse(&spec->calls, spec->pattern + strlen(syscall_prefix)));
	*strchr(spec->pattern, ':') = '\0';
	return NULL;
}

struct weir_error *weir_rules_add(struct weir_rules *rules, const char *text, bool required)
{
	struct spec *spec = (void *)weir_buffer_reserve(&rules->specs, sizeof(*spec));

	if (!spec)
		return weir_error_no_memory();
	rules->specs.size += sizeof(*spec);
	*spec = (struct spec){ .text = strdup(text) };
	if (!spec->text)
		return weir_error_no_memory();
	WEIR_TRY(weir_call_set_parse(&spec->calls, "all"));
	return required ? NULL : parse_pattern(spec);
}

/* "cpu-clock" also names "cpu-clock/freq=999/" and "cpu-clock:u". */
static bool is_named(const struct weir_known_event *event, const char *pattern)
{
	const char *name = event->info.kind == WEIR_EVENT_KIND_SYSCALL ? "syscall" : event->name;
	size_t length = strlen(pattern);

	if (strncmp(name, pattern, length) == 0 && strchr("/:", name[length]))
		return true;
	return fnmatch(pattern, name, 0) == 0;
}

static void add_rule(struct weir_event_rules *event, struct spec *spec,
		     const struct weir_vocabulary *vocabulary)
{
	struct rule rule = { spec };
	struct weir_error *refusal = NULL;

	if (spec->condition_start || !spec->pattern)
		refusal = weir_condition_parse(spec->text, spec->condition_start, vocabulary,
					       &rule.condition);
	if (!refusal && (rule.condition.uses & WEIR_FACTS_REGISTERS))
		refusal = weir_error_create("'%s' uses registers, which are not recorded",
					    spec->text);
	if (refusal) {
		if (!spec->pattern)
			event->has_all_facts = false;
		if (spec->refusal)
			weir_error_destroy(refusal);
		else
			spec->refusal = refusal;
		return;
	}
	spec->fits = true;
	event->uses |= rule.condition.uses;
	weir_buffer_append(&event->rules, &rule, sizeof(rule));
}

static void add_rules(struct weir_rules *rules, const struct weir_known_event *known,
		      struct weir_event_rules *event)
{
	WEIR_CLEANUP(weir_layout_release) struct weir_layout layout = { 0 };
	bool has_names = false;

	if (known->format)
		weir_error_destroy(weir_layout_parse(known->format, &layout));
	const struct weir_vocabulary vocabulary = {
		.event = known->name,
		.groups = weir_vocabulary_groups(known->info.kind),
		.value_size = WEIR_MIN(known->info.value_size, sizeof(uint64_t)),
		.value_flags = known->info.flags,
		.tracepoint = layout.event,
	};

	weir_for_each_item(struct spec, spec, &rules->specs) {
		if (!spec->pattern || is_named(known, spec->pattern))
			add_rule(event, spec, &vocabulary);
		has_names |= spec->pattern != NULL;
	}
	event->needs_name = has_names;
}

struct weir_error *weir_rules_announce(struct weir_rules *rules, const struct weir_record *record)
{
	WEIR_CLEANUP(weir_events_release) struct weir_events events = { 0 };
	const struct weir_event_info *info = (const void *)record;

	if (weir_map_get(&rules->by_event, info->event))
		return NULL;
	WEIR_TRY(weir_events_note(&events, record));
	const struct weir_known_event *known = weir_events_get(&events, info->event);
	struct weir_event_rules *event =
		weir_map_obtain(&rules->by_event, info->event, sizeof(*event));
	if (!event)
		return weir_error_no_memory();
	*event = (struct weir_event_rules){ .info = *info, .has_all_facts = true };
	add_rules(rules, known, event);
	weir_buffer_printf(&rules->names, "%s%s", rules->names.size ? ", " : "", known->name);
	return event->rules.failed || rules->names.failed ? weir_error_no_memory() : NULL;
}

struct weir_error *weir_rules_check(struct weir_rules *rules)
{
	weir_for_each_item(struct spec, spec, &rules->specs) {
		if (spec->fits)
			continue;
		if (spec->refusal)
			return WEIR_TAKE(spec->refusal);
		return weir_error_create("'%s' fits none of the recorded events: %s", spec->text,
					 rules->names.size ? rules->names.data : "there are none");
	}
	return NULL;
}

static bool applies(const struct rule *rule, const struct weir_call_id *call)
{
	return !call || weir_call_set_has(&rule->spec->calls, call->abi, call->number);
}

bool weir_event_rules_hold(const struct weir_event_rules *event, const struct weir_call_id *call,
			   const struct weir_facts *facts)
{
	bool named = !event->needs_name;

	weir_for_each_item(const struct rule, rule, &event->rules) {
		bool holds = applies(rule, call) &&
			     weir_condition_evaluate(&rule->condition, facts) == WEIR_VERDICT_TRUE;

		if (rule->spec->pattern)
			named |= holds;
		else if (!holds)
			return false;
	}
	return named && event->has_all_facts;
}

bool weir_event_rules_wait(const struct weir_event_rules *event, const struct weir_call_id *call)
{
	bool named = !event->needs_name, waits = false;

	weir_for_each_item(const struct rule, rule, &event->rules) {
		if (!applies(rule, call))
			continue;
		named |= rule->spec->pattern != NULL;
		waits |= (rule->condition.uses & WEIR_FACTS_AT_RETURN) != 0;
	}
	return named && waits;
}
