#include "event/spec.h"

#include <ctype.h>
#include <errno.h>
#include <event-parse.h>
#include <inttypes.h>
#include <linux/hw_breakpoint.h>

#include "event/condition_parser.h"
#include "event/counter.h"
#include "event/io_uring.h"
#include "symbol/usdt.h"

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

static const unsigned value_flags[] = {
	[WEIR_VALUE_SIGNED] = WEIR_EVENT_SIGNED,
	[WEIR_VALUE_FLOAT] = WEIR_EVENT_FLOAT,
	[WEIR_VALUE_POINTER] = WEIR_EVENT_POINTER,
};

static bool starts_with_word(const char *text, const char *word)
{
	return strncmp(text, word, strlen(word)) == 0 && strchr(":, ", text[strlen(word)]);
}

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
	return starts_with_word(list, "syscall") && list[strlen("syscall")] == ':' &&
	       next[strcspn(next, ":, ")] != ':' && !weir_counter_is_known(next);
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
	bool has_terms = !memchr(list, ':', strcspn(list, "/")) ||
			 (!starts_with_word(list, "call") && !starts_with_word(list, "entry") &&
			  !starts_with_word(list, "usdt") && !starts_with_word(list, "break") &&
			  !starts_with_word(list, "watch") && !starts_with_word(list, "mem") &&
			  !starts_with_word(list, "syscall"));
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

static struct weir_error *parse_tracepoint(struct weir_spec *spec)
{
	const char *slash = strchr(spec->name, '/');

	spec->kind = WEIR_EVENT_KIND_TRACEPOINT;
	spec->attributes.type = PERF_TYPE_TRACEPOINT;
	if (slash)
		return weir_error_create("%s: a tracepoint takes no terms", spec->name);
	return NULL;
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

/* Types that could also be those of a C++ overload stay in the subject until it is looked up. */
static struct weir_error *parse_function(struct weir_spec *spec)
{
	static const char *const own_words[] = { "str", "ptr", "buf", "hex" };
	const char *types = weir_prototype_start(spec->subject);
	bool is_static = spec->kind == WEIR_EVENT_KIND_USDT;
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

static struct weir_error *parse_name(struct weir_spec *spec)
{
	size_t length = strcspn(spec->name, ":/");

	if (spec->name[0] == '{')
		return weir_error_create(
			"there are no event groups; list the events without braces");
	spec->subject = spec->name + strlen(spec->name);
	for (const struct prefix *prefix = prefixes; prefix < prefixes + WEIR_COUNT(prefixes);
	     prefix++) {
		/* io_uring:NAME is one of the kernel's tracepoints. */
		if (!starts_with_word(spec->name, prefix->text) ||
		    (prefix->kind == WEIR_EVENT_KIND_IO_URING && spec->name[length]))
			continue;
		spec->kind = prefix->kind;
		spec->subject = spec->name + length + (spec->name[length] == ':');
		spec->subject += strspn(spec->subject, " ");
		if (prefix->needs && !*spec->subject)
			return weir_error_create("'%s' needs %s", spec->name, prefix->needs);
		if (spec->kind == WEIR_EVENT_KIND_SYSCALL)
			return weir_call_set_parse(&spec->calls,
						   *spec->subject ? spec->subject : "all");
		if (weir_kind_has_arguments(spec->kind))
			return parse_function(spec);
		return starts_with_word(spec->name, "mem") ? parse_memory(spec) : NULL;
	}
	if (spec->name[length] == ':' && !weir_counter_is_known(spec->name))
		return parse_tracepoint(spec);
	spec->kind = WEIR_EVENT_KIND_SAMPLE;
	return weir_counter_parse(spec->name, &spec->attributes);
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
	WEIR_TRY(parse_name(made));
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
	return (weir_kind_has_arguments(spec->kind) || spec->kind == WEIR_EVENT_KIND_WATCH) &&
	       !starts_with_word(spec->name, "mem");
}

unsigned weir_spec_value_flags(const struct weir_spec *spec)
{
	return spec->kind == WEIR_EVENT_KIND_WATCH ? value_flags[spec->variable.type] : 0;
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

static struct weir_error *compile_choice(struct weir_spec *spec)
{
	const struct weir_variable *variable = &spec->variable;
	size_t start = spec->subject - spec->name + variable->choice_start;
	const struct weir_vocabulary vocabulary = {
		.event = "the call",
		.groups = weir_vocabulary_groups(WEIR_EVENT_KIND_CALL),
		.signature = &variable->function.signature,
		.module = variable->function.module,
	};

	if (!variable->choice_length)
		return NULL;
	WEIR_AUTO_FREE char *text = strndup(spec->name, start + variable->choice_length);

	return text ? weir_condition_parse(text, start, &vocabulary, &spec->choice)
		    : weir_error_no_memory();
}

static struct weir_error *resolve_breakpoint(struct weir_spec *spec)
{
	struct perf_event_attr *attributes = &spec->attributes;
	bool executes = spec->kind != WEIR_EVENT_KIND_WATCH;

	if ((int64_t)spec->variable.address < 0)
		return weir_error_create("%s: that address is the kernel's, and not the program's",
					 spec->name);
	attributes->type = PERF_TYPE_BREAKPOINT;
	attributes->bp_type = executes ? HW_BREAKPOINT_X : attributes->bp_type ?: HW_BREAKPOINT_W;
	attributes->bp_addr = spec->variable.address;
	attributes->bp_len = executes ? sizeof(long) : spec->variable.size;
	return compile_choice(spec);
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

struct weir_error *weir_spec_resolve(struct weir_spec *spec, const struct weir_buffer *programs,
				     struct weir_tracefs *tracefs)
{
	if (spec->kind == WEIR_EVENT_KIND_TRACEPOINT) {
		WEIR_TRY(weir_tracefs_find(tracefs, spec->name, &spec->tracepoint));
		spec->attributes.config = spec->tracepoint.layout.event->id;
	}
	if (spec->kind == WEIR_EVENT_KIND_IO_URING)
		WEIR_TRY(weir_io_uring_describe(&spec->tracepoint));
	if (weir_spec_needs_program(spec))
		WEIR_TRY(weir_spec_look_up(spec, programs));
	if (weir_spec_is_breakpoint(spec))
		WEIR_TRY(resolve_breakpoint(spec));
	return compile_condition(spec);
}

struct weir_error *weir_spec_fit_counter(struct weir_spec *spec)
{
	struct perf_event_attr trial = spec->attributes;
	WEIR_AUTO_CLOSE int fd = -1;
	char *name;

	if (spec->kind != WEIR_EVENT_KIND_SAMPLE)
		return NULL;
	trial.disabled = true;
	trial.freq = false;
	trial.sample_period = 0;
	struct weir_error *error = weir_counter_open(&trial, spec->name, 0, -1, &fd);

	/* Some PMUs count only for a whole CPU, and refuse a thread. */
	if (error && weir_error_errno(error) == EINVAL && trial.type >= PERF_TYPE_MAX) {
		weir_error_destroy(error);
		return NULL;
	}
	if (!error || weir_error_errno(error) != EACCES || trial.exclude_kernel ||
	    trial.exclude_user)
		return error;
	weir_error_destroy(error);
	trial.exclude_kernel = trial.exclude_hv = true;
	WEIR_TRY(weir_counter_open(&trial, spec->name, 0, -1, &fd));
	if (asprintf(&name, "%s:u", spec->name) < 0)
		return weir_error_no_memory();
	free(spec->name);
	spec->label = spec->name = name;
	spec->subject = "";
	spec->attributes.exclude_kernel = spec->attributes.exclude_hv = true;
	return NULL;
}
