#include <ctype.h>
#include <event-parse.h>
#include <inttypes.h>
#include <linux/hw_breakpoint.h>

#include "base/text.h"
#include "event/counter.h"
#include "event/io_uring.h"
#include "event/spec.h"
#include "symbol/usdt.h"

static struct weir_error *parse_syscalls(struct weir_spec *spec)
{
	return weir_call_set_parse(&spec->calls, *spec->subject ? spec->subject : "all");
}

static struct weir_error *parse_counter(struct weir_spec *spec)
{
	return weir_counter_parse(spec->name, &spec->attributes);
}

static struct weir_error *parse_tracepoint(struct weir_spec *spec)
{
	const char *slash = strchr(spec->name, '/');

	spec->attributes.type = PERF_TYPE_TRACEPOINT;
	if (slash)
		return weir_error_create("%s: a tracepoint takes no terms", spec->name);
	return NULL;
}

/* Types that could also be those of a C++ overload stay in the subject until it is looked up. */
static struct weir_error *parse_function(struct weir_spec *spec)
{
	static const char *const own_words[] = { "str", "ptr", "buf", "hex" };
	const char *types = weir_prototype_start(spec->subject);
	bool is_static = weir_spec_traits(spec)->is_static_probe;
	bool is_sure =
		types && (is_static || strstr(types, "->") || weir_name_is_pattern(spec->subject));
	struct weir_prototype prototype;
	struct weir_error *error =
		types ? weir_prototype_parse(spec->name, types, sizeof(void *), &prototype) : NULL;

	if (error && is_sure)
		return error;
	for (size_t index = 0; types && !error && index < WEIR_COUNT(own_words); index++)
		is_sure |= strstr(types, own_words[index]) != NULL;
	weir_error_destroy(error);
	if (is_sure)
		WEIR_TRY(weir_spec_take_types(spec, types));
	if (is_static && !weir_usdt_provider(spec->subject))
		return weir_error_create(
			"'%s' is not like usdt:PROVIDER:NAME; 'weir list usdt' shows them",
			spec->name);
	return NULL;
}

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

static struct weir_error *describe_tracepoint(struct weir_spec *spec, struct weir_tracefs *tracefs)
{
	WEIR_TRY(weir_tracefs_find(tracefs, spec->name, &spec->tracepoint));
	spec->attributes.config = spec->tracepoint.layout.event->id;
	return NULL;
}

static struct weir_error *describe_io_uring(struct weir_spec *spec, struct weir_tracefs *tracefs)
{
	return weir_io_uring_describe(&spec->tracepoint);
}

#define FUNCTION_FACTS (WEIR_FACTS_ARGUMENTS | WEIR_FACTS_MEMORY)

/* clang-format off */
static const struct weir_event_traits kinds[] = {
	[WEIR_EVENT_KIND_SYSCALL] = { "tracepoint", WEIR_CONTENT_FIELDS, /* but it has no hits */
		WEIR_FACTS_ARGUMENTS | WEIR_FACTS_AT_RETURN | WEIR_FACTS_PATH,
		parse_syscalls, .can_wait = true },
	[WEIR_EVENT_KIND_SAMPLE] = { "sample", WEIR_CONTENT_PERIOD, 0,
		parse_counter, .is_perf_event = true },
	[WEIR_EVENT_KIND_TRACEPOINT] = { "tracepoint", WEIR_CONTENT_FIELDS, WEIR_FACTS_FIELDS,
		parse_tracepoint, .describe = describe_tracepoint, .is_perf_event = true },
	[WEIR_EVENT_KIND_CALL] = { "call", WEIR_CONTENT_ARGUMENTS,
		FUNCTION_FACTS | WEIR_FACTS_RESULT | WEIR_FACTS_DURATION,
		parse_function, weir_spec_find_function,
		.can_wait = true, .takes_pattern = true, .is_call = true },
	[WEIR_EVENT_KIND_ENTRY] = { "entry", WEIR_CONTENT_ARGUMENTS, FUNCTION_FACTS,
		parse_function, weir_spec_find_function, .can_wait = true, .takes_pattern = true },
	[WEIR_EVENT_KIND_USDT] = { "usdt", WEIR_CONTENT_ARGUMENTS, FUNCTION_FACTS,
		parse_function, weir_spec_find_probe,
		.can_wait = true, .takes_pattern = true, .is_static_probe = true },
	[WEIR_EVENT_KIND_BREAK] = { "break", WEIR_CONTENT_ARGUMENTS, WEIR_FACTS_ARGUMENTS,
		parse_function, weir_spec_find_entry, .can_wait = true, .takes_debug_register = true },
	[WEIR_EVENT_KIND_WATCH] = { "watch", WEIR_CONTENT_CHANGE, WEIR_FACTS_VALUE,
		NULL, weir_spec_find_variable, .can_wait = true, .takes_debug_register = true },
	[WEIR_EVENT_KIND_IO_URING] = { "io_uring", WEIR_CONTENT_FIELDS,
		WEIR_FACTS_FIELDS | WEIR_FACTS_AT_RETURN,
		.describe = describe_io_uring, .is_operation = true },
};
/* clang-format on */

/* Counters and tracepoints have none. */
static const struct prefix {
	const char *text;
	enum weir_event_kind kind;
	const char *needs;
} prefixes[] = {
	{ "syscall", WEIR_EVENT_KIND_SYSCALL },
	{ "io_uring", WEIR_EVENT_KIND_IO_URING },
	{ "call", WEIR_EVENT_KIND_CALL, "a function, as in call:malloc" },
	{ "entry", WEIR_EVENT_KIND_ENTRY, "a function, as in entry:malloc" },
	{ "break", WEIR_EVENT_KIND_BREAK, "a function, as in break:main" },
	{ "usdt", WEIR_EVENT_KIND_USDT, "a provider and a name, as in usdt:python:line" },
	{ "watch", WEIR_EVENT_KIND_WATCH, "a variable, as in watch:config.limit" },
	{ "mem", WEIR_EVENT_KIND_WATCH, "an address, as in mem:0x404028/8:w" },
};

const struct weir_event_traits *weir_kind_traits(unsigned kind)
{
	return &kinds[kind < WEIR_COUNT(kinds) ? kind : WEIR_EVENT_KIND_TRACEPOINT];
}

static const struct prefix *find_prefix(const char *text)
{
	for (const struct prefix *prefix = prefixes; prefix < prefixes + WEIR_COUNT(prefixes);
	     prefix++) {
		/* io_uring:NAME is one of the kernel's tracepoints. */
		if (weir_starts_with(text, prefix->text) &&
		    strchr(kinds[prefix->kind].is_operation ? "" : ":, ",
			   text[strlen(prefix->text)]))
			return prefix;
	}
	return NULL;
}

bool weir_kind_is_named(const char *text)
{
	return find_prefix(text);
}

struct weir_error *weir_kind_parse(struct weir_spec *spec)
{
	const struct prefix *prefix = find_prefix(spec->name);
	const char *end = spec->name + strcspn(spec->name, ":/");

	if (spec->name[0] == '{')
		return weir_error_create(
			"there are no event groups; list the events without braces");
	if (prefix) {
		spec->kind = prefix->kind;
		spec->subject = end + (*end == ':');
		spec->subject += strspn(spec->subject, " ");
	} else {
		spec->kind = *end == ':' && !weir_counter_is_known(spec->name)
				     ? WEIR_EVENT_KIND_TRACEPOINT
				     : WEIR_EVENT_KIND_SAMPLE;
		spec->subject = end + strlen(end);
	}
	if (prefix && prefix->needs && !*spec->subject)
		return weir_error_create("'%s' needs %s", spec->name, prefix->needs);
	spec->is_address = prefix && !strcmp(prefix->text, "mem");
	if (spec->is_address)
		return parse_memory(spec);
	return kinds[spec->kind].parse ? kinds[spec->kind].parse(spec) : NULL;
}
