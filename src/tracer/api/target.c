/* Giving a tracer its target: a command, a running process, or a recording. */
#include <fcntl.h>
#include <signal.h>

#include "capture/loading/loader.h"
#include "capture/process/proc.h"
#include "tracer/api/state.h"

static struct weir_error *check_manual_gates(const struct weir_tracer *tracer)
{
	for (unsigned int gate = 0; gate < tracer->gate_count; gate++) {
		if (!tracer->set->gates[gate].manual)
			continue;
		if (!tracer->set->gates[gate].per_process && !tracer->traces_itself)
			return weir_error_create(
				"gate %u is moved by each thread for itself, so the target must be "
				"this process; for another, use WEIR_GATE_PER_PROCESS",
				gate);
		if (weir_config_wants_ptrace(&tracer->pipeline->settings.capture))
			return weir_error_create("a manual gate needs the BPF back end");
	}
	return NULL;
}

/* Or the reader's own syscalls, wakeups and allocations would keep it busy for ever. */
static struct weir_error *add_hiding_gate(struct weir_event_set *set)
{
	if (set->gate_count == WEIR_MAX_GATES)
		return weir_error_create("a tracer of its own process can have at most %d gates",
					 WEIR_MAX_GATES - 1);
	WEIR_TRY(weir_event_set_add_manual_gate(set, "reading"));
	set->gates[set->gate_count - 1].inverted = true;
	return NULL;
}

static struct weir_error *launch(struct weir_tracer *tracer, char *const *command, pid_t target)
{
	struct weir_detail *detail = &tracer->pipeline->settings.detail;

	WEIR_TRY(check_manual_gates(tracer));
	if (tracer->traces_itself) {
		WEIR_TRY(add_hiding_gate(tracer->set));
		tracer->pipeline->settings.capture.drop = true;
	}
	WEIR_TRY(weir_detail_select(detail, tracer->events.size ? "none" : "all"));
	WEIR_TRY(weir_lines_init(&tracer->lines, detail, 0));
	return weir_pipeline_start(tracer->pipeline,
				   &(struct weir_target){ command, &target, target != 0 });
}

/* A failure leaves the tracer as it was. */
static int start(struct weir_tracer *tracer, char *const *command, pid_t target)
{
	struct weir_capture_config *config = &tracer->pipeline->settings.capture;
	bool drop = config->drop;

	weir_loader_silence(true);
	struct weir_error *error = launch(tracer, command, target);

	weir_loader_silence(false);
	if (!error) {
		weir_api_watch_target(tracer);
		return 0;
	}
	weir_lines_release(&tracer->lines);
	weir_event_set_contract(tracer->set);
	weir_event_set_roll_back(tracer->set, weir_event_set_size(tracer->set), tracer->gate_count);
	tracer->traces_itself = false;
	config->drop = drop;
	return weir_api_result(tracer, error);
}

pid_t weir_tracer_spawn(struct weir_tracer *tracer, char *const command[])
{
	WEIR_API_TRY(weir_api_need_no_target(tracer, "start a command"));
	if (!command || !command[0])
		return weir_api_fail(tracer, EINVAL, "cannot start a command that has no words");
	WEIR_API_TRY(start(tracer, command, 0));
	return weir_pipeline_command(tracer->pipeline);
}

static bool has_gone(pid_t target)
{
	return (kill(target, 0) && errno == ESRCH) ||
	       (weir_proc_is_zombie(target) && weir_proc_number(target, "status", "Threads") <= 1);
}

int weir_tracer_attach(struct weir_tracer *tracer, pid_t target)
{
	WEIR_API_TRY(weir_api_need_no_target(tracer, "attach"));
	if (target < 0)
		return weir_api_fail(tracer, EINVAL, "cannot attach to %d: that is no pid", target);
	target = target ?: gettid();
	tracer->traces_itself = !tgkill(getpid(), target, 0);
	int result = start(tracer, NULL, target);

	/* Whatever has failed first, such as the search for a function. */
	if (result < 0 && has_gone(target))
		return weir_api_fail(
			tracer, ESRCH,
			"cannot attach to %d: there is no such process, or it has ended", target);
	return result;
}

int weir_tracer_start(struct weir_tracer *tracer)
{
	WEIR_API_TRY(weir_api_need_no_target(tracer, "start"));
	if (!weir_pipeline_has_scope(tracer->pipeline))
		return weir_api_fail(
			tracer, EINVAL,
			"there is nothing to start: set \"cgroup\", \"unit\", \"container\" or \"all\"");
	return start(tracer, NULL, 0);
}

static struct weir_error *open_recording(struct weir_tracer *tracer, const char *path)
{
	struct weir_detail detail = *&tracer->pipeline->settings.detail;
	const struct weir_record *run;

	tracer->recording_name = strdup(path);
	if (!tracer->recording_name)
		return weir_error_no_memory();
	tracer->recording_fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
	if (tracer->recording_fd < 0)
		return weir_error_from_errno(errno, "cannot open %s", path);
	WEIR_TRY(weir_recording_open(tracer->recording_fd, tracer->recording_name,
				     &tracer->recording));
	WEIR_TRY(weir_recording_next(tracer->recording, &run));
	uint32_t recorded = WEIR_MIN(weir_run_depth(run).string_limit, INT32_MAX);

	if (!tracer->has_string_limit || detail.string_limit > recorded)
		detail.string_limit = recorded;
	WEIR_TRY(weir_lines_init(&tracer->lines, &detail, weir_run_depth(run).fds));
	return weir_lines_put(&tracer->lines, run);
}

int weir_tracer_open(struct weir_tracer *tracer, const char *path)
{
	WEIR_API_TRY(weir_api_need_no_target(tracer, "open a recording"));
	if (!path)
		return weir_api_fail(tracer, EINVAL, "a recording needs a path, not NULL");
	if (!weir_event_set_is_empty(tracer->set))
		return weir_api_fail(tracer, EBADFD,
				     "cannot open %s: events and gates need a live target", path);
	struct weir_error *error = open_recording(tracer, path);

	if (!error) {
		weir_api_watch_target(tracer);
		return 0;
	}
	weir_lines_release(&tracer->lines);
	weir_recording_close(WEIR_TAKE(tracer->recording));
	weir_cleanup_close(&tracer->recording_fd);
	free(WEIR_TAKE(tracer->recording_name));
	return weir_api_result(tracer, error);
}

void weir_tracer_stop(struct weir_tracer *tracer)
{
	int before = errno;

	if (!tracer)
		return;
	tracer->stop_wanted = true;
	weir_pipeline_stop(tracer->pipeline);
	errno = before;
}
