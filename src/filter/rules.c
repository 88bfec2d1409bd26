#include "filter/rules.h"

#include <fnmatch.h>

#include "base/suggest.h"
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
	bool fits;			   /* some event */
	struct weir_suggestion suggestion; /* among the names of the events */
	struct weir_error *refusal;	   /* why its condition did not fit the first event */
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
	if (condition->uses & WEIR_FACTS_UID)
		return weir_error_create(
			"'%s': a recording has no uid; give the condition to weir record",
			spec->text);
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

/* "cpu-clock" also names "cpu-clock/freq=999/" and "cpu-clock:u", and "call:f" "call:f(int)". */
static bool is_named(const struct weir_known_event *event, const char *pattern)
{
	const char *name =
		event->traits->origin == WEIR_ORIGIN_SYSCALLS ? syscall_event : event->name;
	size_t length = strlen(pattern);

	if (strncmp(name, pattern, length) == 0 && strchr("/:([", name[length]))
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
	return event->traits->facts & WEIR_FACTS_FIELDS;
}

static struct weir_scalar scalar_of_node(const struct weir_value_types *types, size_t argument,
					 unsigned *text_size)
{
	const struct weir_value_node *node = weir_value_root(types, argument);
	bool is_text = node->kind == WEIR_NODE_STRING || node->kind == WEIR_NODE_BUFFER;
	bool has_length = node->length_argument < types->argument_count ||
			  node->length_argument == WEIR_THE_RESULT;

	if (node->flags & WEIR_NODE_COUNTED)
		return (struct weir_scalar){ 0 };
	if (is_text)
		*text_size = WEIR_MIN(node->number + 1, WEIR_FIELDS_SIZE);
	return (struct weir_scalar){
		node->kind == WEIR_NODE_SIGNED	   ? WEIR_VALUE_SIGNED
		: node->kind == WEIR_NODE_UNSIGNED ? WEIR_VALUE_UNSIGNED
		: node->kind == WEIR_NODE_FLOAT	   ? WEIR_VALUE_FLOAT
						   : WEIR_VALUE_POINTER,
		node->size,
		weir_value_name(types, node),
		.is_lost = node->size && node->kind == WEIR_NODE_NONE,
		.is_unreadable = node->flags & WEIR_NODE_UNREADABLE,
		.form = node->kind == WEIR_NODE_BUFFER ? WEIR_FORM_BUFFER : is_text,
		.is_output = is_text && node->flags & WEIR_NODE_OUTPUT,
		.length_argument = has_length ? node->length_argument : WEIR_NO_ARGUMENT,
		.is_length_indirect = node->flags & WEIR_NODE_INDIRECT,
		.length = node->offset
	};
}

/* So that a function's arguments have the types and names that they had in the live run. */
static struct weir_signature signature_of(const struct weir_known_event *event, unsigned *text_size)
{
	struct weir_signature signature = { .partial = event->shape.has_more_arguments };

	if (event->values.nodes.size) {
		signature = (struct weir_signature){
			true, .count = event->values.argument_count,
			.result = scalar_of_node(&event->values, WEIR_THE_RESULT, text_size)
		};
		unsigned kind = weir_value_root(&event->values, WEIR_THE_RESULT)->kind;

		/* The format has a size for a result that really is a pointer. */
		if (kind == WEIR_NODE_STRUCT)
			signature.result.place = WEIR_STRUCT_IN_REGISTERS;
		else if (kind == WEIR_NODE_POINTER && !event->shape.result.size)
			signature.result.place = WEIR_STRUCT_IN_MEMORY;
		for (size_t index = 0; index < signature.count; index++)
			signature.arguments[index] =
				scalar_of_node(&event->values, index, text_size);
		return signature;
	}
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

/* The name of a function or a variable alone most likely means its event. */
static void suggest(struct spec *spec, const struct weir_known_event *event)
{
	spec->suggestion.wanted = spec->pattern;
	if (!strcmp(event->symbol, spec->pattern) && event->traits->origin != WEIR_ORIGIN_SYSCALLS)
		spec->suggestion = (struct weir_suggestion){ spec->pattern, event->name };
	else
		weir_suggestion_offer(&spec->suggestion, event->name);
}

static void add_rules(struct weir_rules *rules, const struct weir_known_event *known,
		      struct weir_event_rules *event)
{
	WEIR_CLEANUP(weir_layout_release) struct weir_layout layout = { 0 };
	unsigned text_size = 0;
	const struct weir_signature signature = signature_of(known, &text_size);
	bool has_names = false;

	if (known->format && has_fields(known))
		weir_error_destroy(weir_layout_parse(known->format, &layout));
	const struct weir_vocabulary vocabulary = {
		.event = known->name,
		.groups = weir_vocabulary_groups(known->info.kind) &
			  ~(text_size ? 0 : WEIR_FACTS_MEMORY),
		.value_size = WEIR_MIN(known->info.value_size, sizeof(uint64_t)),
		.value_flags = known->info.flags,
		.tracepoint = layout.event,
		.signature = &signature,
		.text_size = text_size,
	};

	weir_for_each_item(struct spec, spec, &rules->specs) {
		if (!spec->pattern || is_named(known, spec->pattern))
			add_rule(event, spec, &vocabulary);
		if (spec->pattern)
			suggest(spec, known);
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
		bool is_syscall = spec->pattern &&
				  weir_map_get(&rules->by_event, WEIR_EVENT_SYSCALL) &&
				  weir_syscall_number(WEIR_ABI_X86_64, spec->pattern) >= 0;

		if (is_syscall || spec->suggestion.best)
			return weir_error_create(
				"'%s' fits none of the recorded events; did you mean '%s%s%s'?",
				spec->text, is_syscall ? "syscall:" : "",
				is_syscall ? spec->pattern : spec->suggestion.best,
				spec->text + strlen(spec->pattern));
		return weir_error_create("'%s' fits none of the recorded events: %s", spec->text,
					 rules->names.size ? rules->names.data : "there are none");
	}
	return NULL;
}

static bool applies(const struct rule *rule, const struct weir_call_id *call)
{
	return !call || weir_call_set_has(&rule->spec->calls, call->abi, call->number);
}

/* From the memory that the hit, or the start of its call, has with it. */
static bool read_recorded(const struct weir_item *item, const struct weir_instruction *read,
			  uint64_t *slot, uint64_t length, struct weir_facts *facts)
{
	const struct weir_piece *piece = weir_record_find(item->record, WEIR_PIECE_MEMORY, *slot);

	if (!piece && item->call)
		piece = weir_record_find(&item->call->start.header, WEIR_PIECE_MEMORY, *slot);
	if (read->code == WEIR_OPERATOR_TEXT && read->size &&
	    !weir_value_length(length, read->size)) {
		facts->fields[0] = 0;
		return true;
	}
	if (!piece) {
		weir_facts_set_null_text(facts);
		return !*slot && read->code == WEIR_OPERATOR_TEXT;
	}
	size_t size = WEIR_MIN(piece->size, WEIR_FIELDS_SIZE - 1);

	if (read->code == WEIR_OPERATOR_FETCH) {
		*slot = 0;
		memcpy(slot, weir_piece_data(piece), WEIR_MIN(size, read->size));
		return true;
	}
	memcpy(facts->fields, weir_piece_data(piece), size);
	facts->fields[size] = 0;
	/* A buffer that was cut must not equal its own start. */
	if (read->size && weir_value_length(length, read->size) > size &&
	    size + 1 < WEIR_FIELDS_SIZE)
		memcpy(facts->fields + size, "\xff", 2);
	return true;
}

static bool is_true(const struct weir_condition *condition, const struct weir_item *item,
		    struct weir_facts *facts, const struct weir_texts *texts)
{
	struct weir_machine machine = { .slots = { 1 } };

	for (;;) {
		const struct weir_instruction *read = weir_machine_take_read(&machine, condition);

		if (read &&
		    !read_recorded(item, read, (uint64_t *)&machine.slots[read->slot],
				   machine.slots[(read->slot + 1) % WEIR_CONDITION_SLOTS], facts))
			return false;
		if (!read && weir_machine_step(&machine, condition, facts, texts, true))
			return weir_machine_verdict(&machine) == WEIR_VERDICT_TRUE;
	}
}

bool weir_event_rules_hold(const struct weir_event_rules *event, const struct weir_item *item,
			   const struct weir_call_id *call, struct weir_facts *facts,
			   const struct weir_texts *texts, unsigned missing)
{
	bool named = !event->needs_name;

	weir_for_each_item(const struct rule, rule, &event->rules) {
		bool holds = applies(rule, call) && !(rule->condition.uses & missing) &&
			     is_true(&rule->condition, item, facts, texts);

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
