#include "tracer/events.h"

#include <signal.h>

#include "capture/process/command.h"

/* Such events only select calls, which the ptrace back end can do too. */
static bool has_only_plain_syscalls(const struct weir_event_set *set,
				    struct weir_perf_source *source)
{
	weir_for_each_spec(spec, set) {
		if (spec->kind != WEIR_EVENT_KIND_SYSCALL)
			return false;
	}
	return !set->gate_count && !weir_perf_source_hooks(source)->judges_syscalls;
}

/*
 * When weir ends as a job of a shell, the kernel sends SIGHUP to whatever is left stopped in its
 * process group.
 */
static bool is_a_job(void)
{
	return getpgid(getppid()) != getpgrp() && getsid(getppid()) == getsid(0);
}

struct weir_error *weir_events_prepare(struct weir_settings *settings,
				       const struct weir_target *target,
				       struct weir_perf_source **source)
{
	WEIR_CLEANUP(weir_command_release) struct weir_command command = { 0 };
	struct weir_capture_config *config = &settings->capture;
	struct weir_event_set *set = &settings->events;

	config->source = NULL;
	if (weir_event_set_is_empty(set))
		return NULL;
	if (target->command)
		WEIR_TRY(weir_command_prepare(&command, target->command, config->environment,
					      config->user));
	const struct weir_launch launch = { command.path, command.environment, command.changes_user,
					    command.uid, command.gid };

	WEIR_TRY(weir_event_set_resolve(
		set, &(struct weir_event_target){ target->command ? &launch : NULL, target->ids,
						  target->id_count }));
	WEIR_TRY(weir_perf_source_create(set, config, &settings->detail, source));
	if (*source && has_only_plain_syscalls(set, *source))
		weir_perf_source_destroy(WEIR_TAKE(*source));
	config->source = *source ? weir_perf_source_hooks(*source) : NULL;
	config->own_session = set->signal == SIGSTOP && is_a_job();
	return NULL;
}
