/* watch and mem: the accesses to a variable or an address, which a debug register sees. */
#include <ctype.h>
#include <inttypes.h>
#include <linux/hw_breakpoint.h>

#include "base/text.h"
#include "event/condition_parser.h"
#include "event/counter.h"
#include "event/spec.h"

static const unsigned value_flags[] = {
	[WEIR_VALUE_SIGNED] = WEIR_EVENT_SIGNED,
	[WEIR_VALUE_FLOAT] = WEIR_EVENT_FLOAT,
	[WEIR_VALUE_POINTER] = WEIR_EVENT_POINTER,
};

/* ADDRESS[/SIZE][:ACCESS], with perf's defaults. */
static struct weir_error *parse_memory(struct weir_spec *spec)
{
	struct perf_event_attr *attributes = &spec->attributes;
	char *rest;
	uint64_t address = strtoull(spec->subject, &rest, 0);
	uint64_t size = *rest == '/' ? strtoull(rest + 1, &rest, 0) : sizeof(int);
	const char *access = *rest == ':' ? rest + 1 : "rw";
	size_t letters = strspn(access, "rwx");

	if (!isdigit((unsigned char)*spec->subject) || (*rest && *rest != ':') ||
	    (access[letters] && access[letters] != ':') || !letters)
		return weir_error_create("'%s' is not like mem:0x404028/8:w", spec->name);
	spec->variable = (struct weir_variable){ .address = address, .size = size };
	if (access[letters])
		WEIR_TRY(weir_counter_modify(access + letters + 1, attributes));
	if (memchr(access, 'x', letters) && letters == 1) {
		spec->kind = WEIR_EVENT_KIND_BREAK;
		return NULL;
	}
	if (memchr(access, 'x', letters) || !memchr(access, 'w', letters))
		return weir_error_create("%s: the hardware can trap on w, rw or x only",
					 spec->name);
	if (size > sizeof(uint64_t) || __builtin_popcountll(size) != 1)
		return weir_error_create("%s: the hardware can watch 1, 2, 4 or 8 bytes",
					 spec->name);
	if (address % size)
		return weir_error_create(
			"%s: the hardware needs an address that is a multiple of the size, %" PRIu64,
			spec->name, size);
	attributes->bp_type = memchr(access, 'r', letters) ? HW_BREAKPOINT_RW : HW_BREAKPOINT_W;
	return NULL;
}

static struct weir_error *parse_watch(struct weir_spec *spec)
{
	spec->is_address = weir_starts_with(spec->name, "mem");
	if (spec->is_address)
		return parse_memory(spec);
	spec->attributes.bp_type = HW_BREAKPOINT_W;
	return NULL;
}

static struct weir_error *find_variable(struct weir_spec *spec)
{
	return weir_variable_find(spec->program, spec->subject, &spec->variable);
}

unsigned weir_spec_value_flags(const struct weir_spec *spec)
{
	return spec->kind == WEIR_EVENT_KIND_WATCH ? value_flags[spec->variable.type] : 0;
}

static struct weir_error *compile_choice(struct weir_spec *spec, struct weir_event_set *set)
{
	const struct weir_variable *variable = &spec->variable;
	size_t start = spec->subject - spec->name + variable->choice_start;
	const struct weir_vocabulary vocabulary = {
		.event = "the call",
		.groups = weir_vocabulary_groups(WEIR_EVENT_KIND_CALL),
		.signature = &variable->function.signature,
		.module = variable->function.module,
		.is_go = variable->function.is_go,
	};

	if (!variable->choice_length)
		return NULL;
	WEIR_AUTO_FREE char *text = strndup(spec->name, start + variable->choice_length);

	return text ? weir_condition_parse(text, start, &vocabulary, &spec->choice)
		    : weir_error_no_memory();
}

static const struct weir_event_form forms[] = {
	{ "watch:VARIABLE", "each write, with the old and the new value",
	  "a variable, as in watch:config.limit" },
	{ "mem:ADDRESS[/SIZE][:ACCESS]", "a hardware watchpoint",
	  "an address, as in mem:0x404028/8:w" },
	{ 0 },
};

const struct weir_event_traits weir_watch_kind = {
	.number = WEIR_EVENT_KIND_WATCH,
	.name = "watch",
	.origin = WEIR_ORIGIN_MEMORY,
	.content = WEIR_CONTENT_CHANGE,
	.facts = WEIR_FACTS_VALUE,
	.forms = forms,
	.parse = parse_watch,
	.look_up = find_variable,
	.resolve = compile_choice,
	.can_wait = true,
	.takes_debug_register = true,
};
