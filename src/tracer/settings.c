#include "tracer/settings.h"

#include "base/units.h"
#include "capture/ptrace/tampering.h"
#include "decode/walker.h"
#include "enrich/enricher.h"

#define SMALLEST_BUFFER (UINT64_C(16) << 10)
#define LARGEST_BUFFER (UINT64_C(16) << 30)

void weir_settings_init(struct weir_settings *settings)
{
	*settings = (struct weir_settings){ .capture.output_fd = -1,
					    .frame_limit = WEIR_DEEPEST_STACK };
	weir_detail_init(&settings->detail);
	settings->capture.detail = &settings->detail;
	settings->capture.walker = weir_decode_walker(&settings->detail);
}

void weir_settings_release(struct weir_settings *settings)
{
	weir_scope_release(&settings->scope);
	weir_for_each_item(char *, variable, &settings->environment)
		free(*variable);
	weir_buffer_release(&settings->environment);
	weir_event_set_release(&settings->events);
	weir_tampering_release(&settings->capture.tampering);
	free(settings->user);
}

static struct weir_error *set_overflow(struct weir_settings *settings, const char *value)
{
	if (strcmp(value, "block") != 0 && strcmp(value, "drop") != 0)
		return weir_error_create("'%s' is neither block nor drop", value);
	settings->capture.drop = !strcmp(value, "drop");
	return NULL;
}

static struct weir_error *set_max_park(struct weir_settings *settings, const char *value)
{
	uint64_t time;

	WEIR_TRY(weir_parse_time(value, &time));
	settings->capture.max_park = WEIR_MAX(time, 1);
	return NULL;
}

static struct weir_error *set_buffer(struct weir_settings *settings, const char *value)
{
	uint64_t size;

	WEIR_TRY(weir_parse_size(value, &size));
	if (size < SMALLEST_BUFFER || size > LARGEST_BUFFER)
		return weir_error_create("'%s' is out of range; give a size from 16K to 16G",
					 value);
	settings->capture.buffer_size = size;
	return NULL;
}

static struct weir_error *set_frame_limit(struct weir_settings *settings, const char *value)
{
	return weir_parse_count(value, 1, INT32_MAX, &settings->frame_limit);
}

static struct weir_error *set_backend(struct weir_settings *settings, const char *value)
{
	static const char *const names[] = {
		[WEIR_BACKEND_AUTO] = "auto",
		[WEIR_BACKEND_BPF] = "bpf",
		[WEIR_BACKEND_PTRACE] = "ptrace",
	};

	for (size_t i = 0; i < WEIR_COUNT(names); i++) {
		if (!strcmp(value, names[i])) {
			settings->capture.backend = i;
			return NULL;
		}
	}
	return weir_error_create("'%s' is no back end; use auto, bpf or ptrace", value);
}

static struct weir_error *set_debug(struct weir_settings *settings, const char *value)
{
	if (!strcmp(value, "park-always"))
		settings->capture.park_always = true;
	else if (!strcmp(value, "held-tree"))
		settings->capture.holds_tree = true;
	else if (!strcmp(value, "bpf"))
		settings->capture.verbose_loading = true;
	else if (!strcmp(value, "preemptible"))
		settings->capture.as_if_preemptible = true;
	else if (!strcmp(value, "starved"))
		settings->capture.one_work_slot = true;
	else
		return weir_error_create(
			"'%s' is not park-always, held-tree, preemptible, starved or bpf", value);
	return NULL;
}

static struct weir_error *set_duration(struct weir_settings *settings, const char *value)
{
	uint64_t time;

	WEIR_TRY(weir_parse_time(value, &time));
	if (!time || time > INT64_MAX)
		return weir_error_create("a duration must be more than 0, and less than 292 years");
	settings->capture.duration = time;
	return NULL;
}

static struct weir_error *set_user(struct weir_settings *settings, const char *value)
{
	free(settings->user);
	settings->capture.user = settings->user = strdup(value);
	return settings->user ? NULL : weir_error_no_memory();
}

static struct weir_error *set_detach_on(struct weir_settings *settings, const char *value)
{
	if (strcmp(value, "execve") != 0)
		return weir_error_create("cannot detach on '%s', but only on execve", value);
	settings->capture.detach_on_exec = true;
	return NULL;
}

static struct weir_error *add_injection(struct weir_settings *settings, const char *value)
{
	return weir_tampering_add(&settings->capture.tampering, value, false);
}

static struct weir_error *add_fault(struct weir_settings *settings, const char *value)
{
	return weir_tampering_add(&settings->capture.tampering, value, true);
}

static bool add_variable(struct weir_buffer *environment, const char *variable)
{
	char *copy = variable ? strdup(variable) : NULL;

	weir_buffer_append(environment, &copy, sizeof(copy));
	if (environment->failed)
		free(copy);
	return !environment->failed && (copy || !variable);
}

/* NAME=VALUE sets a variable in its place or at the end, and NAME removes it. */
static struct weir_error *set_env(struct weir_settings *settings, const char *value)
{
	struct weir_buffer old = settings->environment;
	struct weir_buffer *fresh = &settings->environment;
	size_t length = strcspn(value, "=");
	bool pending = value[length];
	bool copied = true;

	if (!length)
		return weir_error_create("'%s' names no variable; use NAME=VALUE or NAME", value);
	*fresh = (struct weir_buffer){};
	for (char **each = old.size ? (char **)old.data : environ; each && *each; each++) {
		if (strncmp(*each, value, length) != 0 || (*each)[length] != '=') {
			copied &= add_variable(fresh, *each);
		} else if (pending) {
			copied &= add_variable(fresh, value);
			pending = false;
		}
	}
	copied &= (!pending || add_variable(fresh, value)) && add_variable(fresh, NULL);
	weir_for_each_item(char *, variable, &old)
		free(*variable);
	weir_buffer_release(&old);
	settings->capture.environment = copied ? (char **)fresh->data : NULL;
	return copied ? NULL : weir_error_no_memory();
}

static const struct setting {
	const char *name;
	struct weir_error *(*set)(struct weir_settings *settings, const char *value);
	size_t flag; /* where the bool of a switch is, which has no `set` */
} table[] = {
	{ "overflow", set_overflow },
	{ "max-park", set_max_park },
	{ "buffer", set_buffer },
	{ "backend", set_backend },
	{ "debug", set_debug },
	{ "user", set_user },
	{ "duration", set_duration },
	{ "all", .flag = offsetof(struct weir_settings, events.everywhere) },
	{ "all-cpus", .flag = offsetof(struct weir_settings, events.everywhere) },
	{ "children", .flag = offsetof(struct weir_settings, capture.children) },
	{ "env", set_env },
	{ "inject", add_injection },
	{ "fault", add_fault },
	{ "detach-on", set_detach_on },
	{ "stack-trace-frame-limit", set_frame_limit },
	{ "follow", .flag = offsetof(struct weir_settings, capture.follow) },
	{ "stacks", .flag = offsetof(struct weir_settings, capture.stacks) },
	{ "waits", .flag = offsetof(struct weir_settings, capture.waits) },
	{ "seccomp-bpf", .flag = offsetof(struct weir_settings, capture.filters_calls) },
	{ "kill-on-exit", .flag = offsetof(struct weir_settings, capture.kills_on_exit) },
	{ "cpu-times", .flag = offsetof(struct weir_settings, capture.cpu_times) },
};

static struct weir_error *apply(struct weir_settings *settings, const struct setting *setting,
				const char *value)
{
	if (setting->set)
		return value ? setting->set(settings, value)
			     : weir_error_create("a value is needed");
	if (value && strcmp(value, "yes") != 0 && strcmp(value, "no") != 0)
		return weir_error_create("'%s' is neither yes nor no", value);
	*(bool *)((char *)settings + setting->flag) = !value || !strcmp(value, "yes");
	return NULL;
}

struct weir_error *weir_settings_set(struct weir_settings *settings, const char *name,
				     const char *value)
{
	if (weir_event_set_has_option(name))
		return weir_event_set_option(&settings->events, name, value);
	for (size_t i = 0; i < WEIR_COUNT(table); i++) {
		if (!strcmp(name, table[i].name))
			return apply(settings, &table[i], value);
	}
	return weir_scope_set(&settings->scope, name, value ?: "");
}
