#include "filter/rules.h"

#include <fnmatch.h>

#include "event/condition_parser.h"
#include "event/layout.h"
#include "event/spec.h"
#include "syscall/detail.h"

static const char syscall_event[] = "syscall";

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

static struct weir_error *compile(const struct spec *spec, const struct weir_vocabulary *vocabulary,
				  struct weir_condition *condition)
{
	if (spec->pattern && !spec->condition_start)
		return NULL;
	WEIR_TRY(weir_condition_parse(spec->text, spec->condition_start, vocabulary, condition));
	if (condition->uses & WEIR_FACTS_REGISTERS)
		return weir_error_create("'%s' uses registers, which are not recorded", spec->text);
	return NULL;
}

static struct weir_error *parse_pattern(struct spec *spec)
{
	size_t length;

	spec->condition_start = weir_spec_condition(spec->text, &length);
	spec->pattern = strndup(spec->text, length);
	if (!spec->pattern)
		return weir_error_no_memory();
	length = strcspn(spec->pattern, ":");
	if (length != strlen(syscall_event) || strncmp(spec->pattern, syscall_event, length) != 0)
		return NULL;
	if (spec->pattern[length])
		WEIR_TRY(weir_call_set_parse(&spec->calls, spec->pattern + length + 1));
	spec->pattern[length] = '\0';

	/* What a syscall has is known, so a mistake can be told before anything runs. */
	const struct weir_vocabulary vocabulary = {
		syscall_event, weir_vocabulary_groups(WEIR_EVENT_KIND_SYSCALL)
	};
	struct weir_condition condition;
	return compile(spec, &vocabulary, &condition);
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
	const char *name =
		event->info.kind == WEIR_EVENT_KIND_SYSCALL ? syscall_event : event->name;
	size_t length = strlen(pattern);

	if (strncmp(name, pattern, length) == 0 && strchr("/:", name[length]))
		return true;
	return fnmatch(pattern, name, 0) == 0;
}

static void add_rule(struct weir_event_rules *event, struct spec *spec,
		     const struct weir_vocabulary *vocabulary)
{
	struct rule rule = { spec };
	struct weir_error *refusal = compile(spec, vocabulary, &rule.condition);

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

static struct weir_scalar scalar_of(const struct weir_hit_field *field)
{
	if (field->type == WEIR_FIELD_ADDRESS)
		return (struct weir_scalar){ WEIR_VALUE_POINTER, field->size, field->name };
	return (struct weir_scalar){ field->type == WEIR_FIELD_SIGNED ? WEIR_VALUE_SIGNED
								      : WEIR_VALUE_UNSIGNED,
				     field->size, field->name };
}

static bool has_fields(const struct weir_known_event *event)
{
	return weir_vocabulary_groups(event->info.kind) & WEIR_FACTS_FIELDS;
}

/* So that a function's arguments have the types and names that they had in the live run. */
static struct weir_signature signature_of(const struct weir_known_event *event)
{
	struct weir_signature signature = { .partial = event->shape.has_more_arguments };

	if (!event->format || has_fields(event))
		return signature;
	signature.known = true;
	signature.result = scalar_of(&event->shape.result);
	weir_for_each_item(const struct weir_hit_field, field, &event->shape.fields) {
		if (signature.count < WEIR_SIGNATURE_ARGUMENTS)
			signature.arguments[signature.count++] = scalar_of(field);
	}
	return signature;
}

static void add_rules(struct weir_rules *rules, const struct weir_known_event *known,
		      struct weir_event_rules *event)
{
	WEIR_CLEANUP(weir_layout_release) struct weir_layout layout = { 0 };
	const struct weir_signature signature = signature_of(known);
	bool has_names = false;

	if (known->format && has_fields(known))
		weir_error_destroy(weir_layout_parse(known->format, &layout));
	const struct weir_vocabulary vocabulary = {
		.event = known->name,
		.groups = weir_vocabulary_groups(known->info.kind),
		.value_size = WEIR_MIN(known->info.value_size, sizeof(uint64_t)),
		.value_flags = known->info.flags,
		.tracepoint = layout.event,
		.signature = &signature,
	};

	weir_for_each_item(struct spec, spec, &rules->specs) {
		if (!spec->pattern || is_named(known, spec->pattern))
			add_rule(event, spec, &vocabulary);
		has_names |= spec->pattern != NULL;
	}
	event->needs_name = has_names;
}

struct weir_error *weir_rules_announce(struct weir_rules *rules,
				       const struct weir_known_event *known)
{
	const struct weir_event_info *info = &known->info;

	if (weir_map_get(&rules->by_event, info->event))
		return NULL;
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
			   const struct weir_facts *facts, unsigned missing)
{
	bool named = !event->needs_name;

	weir_for_each_item(const struct rule, rule, &event->rules) {
		bool holds = applies(rule, call) && !(rule->condition.uses & missing) &&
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
