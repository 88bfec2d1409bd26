#include "capture/ptrace/tampering.h"

#include <ctype.h>
#include <errno.h>
#include <signal.h>

#include "base/units.h"
#include "syscall/common/generated/common.h"
#include "syscall/signals.h"

enum {
	LAST_INVOCATION = 65535,
};

static struct weir_error *forge(struct weir_tampering *rule, int64_t result)
{
	if (rule->forges)
		return weir_error_create("only one of error and retval can be given");
	rule->forges = true;
	rule->result = result;
	return NULL;
}

static struct weir_error *set_error(struct weir_tampering *rule, char *value, bool exiting)
{
	const struct weir_constant *named = weir_constant_named(&weir_errnos, value);
	uint64_t number = named ? named->value : 0;

	if (!named && !isdigit((unsigned char)*value))
		return weir_error_create("'%s' is no errno; give a name such as ENOENT", value);
	if (!named)
		WEIR_TRY(weir_parse_count(value, 1, WEIR_MAX_ERRNO, &number));
	return forge(rule, -(int64_t)number);
}

static struct weir_error *set_retval(struct weir_tampering *rule, char *value, bool exiting)
{
	char *end;

	errno = 0;
	uint64_t number = strtoull(value, &end, 0);

	if (end == value || *end || errno)
		return weir_error_create("'%s' is not a number", value);
	rule->is_value = true;
	return forge(rule, (int64_t)number);
}

static struct weir_error *set_signal(struct weir_tampering *rule, char *value, bool exiting)
{
	WEIR_TRY(weir_signal_parse(value, &rule->signal));
	return rule->signal ? NULL : weir_error_create("0 is no signal");
}

static struct weir_error *set_substitute(struct weir_tampering *rule, char *value, bool exiting)
{
	int native = weir_syscall_number(WEIR_ABI_X86_64, value);
	const struct weir_row *row = weir_syscall_row(WEIR_ABI_X86_64, native);

	if (!row || !(row->classes & WEIR_CLASS_PURE))
		return weir_error_create("'%s' is not a call without effects, such as getpid",
					 value);
	for (enum weir_abi abi = 0; abi < WEIR_ABI_COUNT; abi++)
		rule->substitutes[abi] = weir_syscall_number(abi, value);
	return NULL;
}

/* As in strace, a bare number is in microseconds. */
static struct weir_error *set_delay(struct weir_tampering *rule, char *value, bool exiting)
{
	WEIR_AUTO_BUFFER struct weir_buffer time = {};

	weir_buffer_printf(&time, "%s%s", value,
			   value[strspn(value, "0123456789.eE+-")] ? "" : "us");
	WEIR_TRY(time.failed ? weir_error_no_memory()
			     : weir_parse_time(time.data, &rule->delays[exiting]));
	rule->delays[exiting] = WEIR_MAX(rule->delays[exiting], 1);
	return NULL;
}

static struct weir_error *set_pokes(struct weir_tampering *rule, char *value, bool exiting)
{
	const size_t digit = strlen("@arg");

	for (const char *poke; (poke = strsep(&value, ","));) {
		if (strncmp(poke, "@arg", digit) != 0 || poke[digit] < '1' ||
		    poke[digit] > '0' + WEIR_ARGUMENT_COUNT || poke[digit + 1] != '=')
			return weir_error_create("'%s' is not like @arg1=00ff", poke);
		struct weir_buffer *bytes = &rule->pokes[exiting][poke[digit] - '1'];
		const char *hex = poke + digit + 2;

		if (!*hex || strlen(hex) % 2 || hex[strspn(hex, "0123456789abcdefABCDEF")] ||
		    bytes->size)
			return weir_error_create("'%s' needs whole bytes in hex, given once", poke);
		for (; *hex; hex += 2)
			weir_buffer_append_char(
				bytes, (char)strtol((char[]){ hex[0], hex[1], 0 }, NULL, 16));
		if (bytes->failed)
			return weir_error_no_memory();
	}
	return NULL;
}

/* FIRST[..LAST][+[STEP]] */
static struct weir_error *set_when(struct weir_tampering *rule, char *value, bool exiting)
{
	char *step = value;
	char *first = strsep(&step, "+");
	char *last = strstr(first, "..");

	if (last)
		*last = '\0';
	WEIR_TRY(weir_parse_count(first, 1, LAST_INVOCATION, &rule->first));
	rule->last = step ? UINT64_MAX : rule->first;
	rule->step = 1;
	if (last)
		WEIR_TRY(weir_parse_count(last + strlen(".."), rule->first, LAST_INVOCATION,
					  &rule->last));
	return step && *step ? weir_parse_count(step, 1, LAST_INVOCATION, &rule->step) : NULL;
}

static const struct {
	const char *name;
	struct weir_error *(*set)(struct weir_tampering *rule, char *value, bool exiting);
	bool exiting;
	bool in_fault;
} parts[] = {
	{ "error", set_error, .in_fault = true },
	{ "when", set_when, .in_fault = true },
	{ "retval", set_retval },
	{ "signal", set_signal },
	{ "syscall", set_substitute },
	{ "delay_enter", set_delay },
	{ "delay_exit", set_delay, .exiting = true },
	{ "poke_enter", set_pokes },
	{ "poke_exit", set_pokes, .exiting = true },
};

static struct weir_error *parse_part(struct weir_tampering *rule, char *text, bool fault,
				     bool *acts)
{
	const char *name = strsep(&text, "=");

	for (size_t i = 0; i < WEIR_COUNT(parts); i++) {
		if (text && !strcmp(name, parts[i].name) && (parts[i].in_fault || !fault)) {
			*acts |= parts[i].set != set_when && parts[i].set != set_substitute;
			return parts[i].set(rule, text, parts[i].exiting);
		}
	}
	return weir_error_create(
		"'%s' is none of error=, when=%s", name,
		fault ? ""
		      : ", retval=, signal=, syscall=, delay_enter=, delay_exit=, poke_enter=, poke_exit=");
}

static struct weir_error *parse(struct weir_tampering *rule, char *text, bool fault)
{
	bool acts = false;

	WEIR_TRY(weir_call_set_parse(&rule->calls, strsep(&text, ":")));
	for (char *part; (part = strsep(&text, ":"));) {
		if (*part)
			WEIR_TRY(parse_part(rule, part, fault, &acts));
	}
	if (acts)
		return NULL;
	return fault ? forge(rule, -ENOSYS)
		     : weir_error_create("it needs an action, such as :error=ENOENT");
}

static void release_rule(struct weir_tampering *rule)
{
	for (size_t i = 0; i < WEIR_ARGUMENT_COUNT; i++) {
		weir_buffer_release(&rule->pokes[false][i]);
		weir_buffer_release(&rule->pokes[true][i]);
	}
}

struct weir_error *weir_tampering_add(struct weir_buffer *rules, const char *text, bool fault)
{
	struct weir_tampering rule = {
		.first = 1, .last = UINT64_MAX, .step = 1, .substitutes = { -1, -1 }
	};
	WEIR_AUTO_FREE char *copy = strdup(text);

	if (!copy || !weir_buffer_reserve(rules, sizeof(rule)))
		return weir_error_no_memory();
	struct weir_error *error = parse(&rule, copy, fault);

	if (error) {
		release_rule(&rule);
		return weir_error_wrap(error, "invalid rule '%s'", text);
	}
	weir_buffer_append(rules, &rule, sizeof(rule));
	return NULL;
}

void weir_tampering_release(struct weir_buffer *rules)
{
	weir_for_each_item(struct weir_tampering, rule, rules)
		release_rule(rule);
	weir_buffer_release(rules);
}

const struct weir_tampering *weir_tampering_find(const struct weir_buffer *rules,
						 struct weir_call_id call)
{
	const struct weir_tampering *found = NULL;

	weir_for_each_item(const struct weir_tampering, rule, rules) {
		if (weir_call_set_has(&rule->calls, call.abi, call.number))
			found = rule;
	}
	return found;
}
