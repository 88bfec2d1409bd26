#include "tracer/events.h"

#include <signal.h>

#include "capture/process/command.h"
#include "tracer/target.h"

/* Such events only select calls, which the ptrace back end can do too. */
static bool has_only_plain_syscalls(const struct weir_event_set *set,
				    struct weir_perf_source *source)
{
	weir_for_each_spec(spec, set) {
		if (!weir_spec_comes_from(spec, WEIR_ORIGIN_SYSCALLS))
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
	if (weir_event_set_is_empty(set) && !set->paths)
		return NULL;
	/* The command of a cgroup need have nothing to do with it. */
	bool names_command = target->command && (!config->scope || set->everywhere);
	WEIR_AUTO_BUFFER struct weir_buffer ids = {};

	if (names_command)
		WEIR_TRY(weir_command_prepare(&command, target->command, config->environment,
					      config->user));
	if (!names_command || weir_target_is_running(target))
		WEIR_TRY(weir_target_list_programs(settings, target, &ids));
	const struct weir_launch launch = { command.path, command.environment, command.changes_user,
					    command.uid, command.gid };

	WEIR_TRY(weir_event_set_resolve(
		set, &(struct weir_event_target){ names_command ? &launch : NULL,
						  WEIR_BUFFER_ITEMS(&ids, pid_t),
						  WEIR_BUFFER_COUNT(&ids, pid_t) }));
	WEIR_TRY(weir_perf_source_create(set, config, &settings->detail, source));
	if (*source && has_only_plain_syscalls(set, *source))
		weir_perf_source_destroy(WEIR_TAKE(*source));
	config->source = *source ? weir_perf_source_hooks(*source) : NULL;
	config->own_session = set->signal == SIGSTOP && is_a_job();
	return NULL;
}
