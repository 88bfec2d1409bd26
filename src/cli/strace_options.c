/* strace's options for how the tracer itself behaves. */
#include "cli/strace_options.h"

#include "capture/config.h"
#include "cli/capturing.h"

/* Returns the position of `value` among the names, counted from 1, or 0. A number stands for
 * itself. */
static unsigned int find_level(const char *value, const char *const *names, unsigned int count)
{
	for (unsigned int i = 0; i < count; i++) {
		if (!strcasecmp(value, names[i]) || (value[0] == (char)('1' + i) && !value[1]))
			return i + 1;
	}
	return 0;
}

static struct weir_error *set_interruption(void *target, const struct option_row *row,
					   const char *value)
{
	static const char *const names[] = { "anywhere", "waiting", "never", "never_tstp" };
	struct capturing *capturing = target;

	capturing->interruption = find_level(strcasecmp(value, "always") ? value : names[0], names,
					     WEIR_COUNT(names));
	if (!capturing->interruption)
		return weir_error_create(
			"'%s' is none of 1 (anywhere), 2 (waiting), 3 (never) and 4 (never_tstp)",
			value);
	return NULL;
}

static struct weir_error *set_daemon(void *target, const struct option_row *row, const char *value)
{
	static const char *const names[] = { "grandchild", "pgroup", "session" };
	struct capturing *capturing = target;

	if (!value && capturing->daemon == DAEMON_SESSION)
		return weir_error_create("it can be given three times at most");
	if (!value)
		capturing->daemon++;
	else if (!strcmp(value, "pgrp"))
		capturing->daemon = DAEMON_GROUP;
	else if (!(capturing->daemon = find_level(value, names, WEIR_COUNT(names))))
		return weir_error_create("'%s' is none of grandchild, pgroup and session", value);
	return NULL;
}

static struct weir_error *set_argv0(void *target, const struct option_row *row, const char *value)
{
	((struct capturing *)target)->pipeline->settings.capture.argv0 = value;
	return NULL;
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 'b', "detach-on", "execve", "leave a process when it execs", capturing_set },
	{ 'D', "daemonize", "[KIND]", "trace as a grandchild; -DD, -DDD: in its own group, session", set_daemon },
	{ 0, "daemonized", "[KIND]", NULL, set_daemon },
	{ 0, "daemonised", "[KIND]", NULL, set_daemon },
	{ 'I', "interruptible", "WHEN", "when signals end weir: anywhere, waiting, never, never_tstp", set_interruption },
	{ 0, "seccomp-bpf", NULL, "with -f and the ptrace back end, stop only at the traced calls", capturing_set },
	{ 0, "kill-on-exit", NULL, "kill the traced processes when weir ends", capturing_set },
	{ 0, "argv0", "NAME", "give the command this name", set_argv0 },
	{ 0 },
};
/* clang-format on */

const struct option_group strace_options = { "The tracer itself", rows };

struct weir_error *strace_options_check(const struct capturing *capturing, char **command)
{
	const struct weir_capture_config *config = &capturing->pipeline->settings.capture;

	if (config->argv0 && !*command)
		return weir_error_create("--argv0 needs a command");
	if (config->kills_on_exit && capturing->targets.size)
		return weir_error_create("--kill-on-exit does not go with -p");
	if (config->kills_on_exit && config->backend == WEIR_BACKEND_BPF)
		return weir_error_create(
			"--kill-on-exit needs the ptrace back end; leave out --backend=bpf");
	return NULL;
}
