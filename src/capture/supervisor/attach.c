/* Bringing threads that exist already into the trace. */
#include <errno.h>

#include "base/clock.h"
#include "base/map.h"
#include "capture/loading/seeding.h"
#include "capture/process/proc.h"
#include "capture/process/refusal.h"
#include "capture/supervisor/state.h"

/* The probes need no permission, but the collector and the catchers do. */
static struct weir_error *check_permission(pid_t id, pid_t pid, bool whole)
{
	WEIR_CLEANUP(closedir_at) DIR *threads = whole ? weir_proc_list(pid, "task") : NULL;
	int failure = whole ? ESRCH : weir_proc_may_trace(id);

	for (pid_t tid; whole && failure && (tid = weir_proc_next_id(threads)) >= 0;) {
		failure = weir_proc_may_trace(tid);
		if (failure && !weir_refusal_is_end(tid, failure))
			return weir_refusal_explain(tid, failure);
	}
	return failure ? weir_refusal_explain(id, failure) : NULL;
}

/* Under --overflow=drop a tree is held only to place breakpoints, which can also be done late. */
static struct weir_error *excuse_refusal(const struct weir_supervisor *supervisor,
					 struct weir_error *refusal)
{
	if (!supervisor->config->drop)
		return refusal;
	weir_error_destroy(refusal);
	return NULL;
}

static struct weir_error *take(struct weir_supervisor *supervisor, pid_t id, pid_t pid, bool whole)
{
	const struct weir_capture_config *config = supervisor->config;

	if (pid == getpid() && !config->drop && supervisor->parts->way)
		return weir_refusal_explain(id, EPERM);
	if (supervisor->ptracer)
		WEIR_TRY(excuse_refusal(supervisor,
					weir_ptracer_seize(supervisor->ptracer, id, pid, whole)));
	return supervisor->ptracer && !config->drop ? NULL : check_permission(id, pid, whole);
}

/* With `tid` 0, the whole process. */
static struct weir_error *bring_into_stream(struct weir_supervisor *supervisor, pid_t pid,
					    pid_t tid, bool running)
{
	const struct weir_parts *parts = supervisor->parts;
	struct weir_event_source *source = supervisor->config->source;
	pid_t id = tid ?: pid;

	if (supervisor->config->journal)
		weir_journal_follow(supervisor->config->journal, id, running);
	if (parts->kernel) {
		parts->kernel->control->seed_hidden = !running;
		for (bool found = true; found; found &= !tid)
			WEIR_TRY(weir_seeding_add(parts, pid, tid, weir_now(), &found));
		parts->kernel->control->seed_hidden = false;
	}
	if (supervisor->ptracer)
		weir_ptracer_announce(supervisor->ptracer, running);
	parts->shown->first_target = parts->shown->first_target ?: id;
	if (source)
		WEIR_TRY(source->open(source, id, !running));
	return weir_host_check_descriptors();
}

static struct weir_error *attach_all(struct weir_supervisor *supervisor,
				     const struct weir_target *target, struct weir_map *attached)
{
	for (size_t i = 0; i < target->id_count; i++) {
		pid_t id = target->ids[i];
		long process = weir_proc_number(id, "status", "Tgid");
		pid_t pid = process > 0 ? (pid_t)process : id;
		bool whole = supervisor->config->follow && process > 0;
		bool *is_attached = weir_map_obtain(attached, whole ? pid : id, sizeof(bool));

		if (!is_attached)
			return weir_error_no_memory();
		if (*is_attached)
			continue;
		*is_attached = true;
		WEIR_TRY(take(supervisor, id, pid, whole));
		WEIR_TRY(bring_into_stream(supervisor, pid, whole ? 0 : id, true));
	}
	return NULL;
}

struct weir_error *weir_attach(struct weir_supervisor *supervisor, const struct weir_target *target)
{
	struct weir_kernel *kernel = supervisor->parts->kernel;
	struct weir_map attached = {};

	if (target->before_exec)
		return weir_attach_before_exec(supervisor, target->ids[0]);
	weir_host_raise_descriptor_limit(supervisor);
	WEIR_TRY(weir_host_check_descriptors());
	if (kernel)
		kernel->control->attaching = true;
	struct weir_error *error = attach_all(supervisor, target, &attached);

	weir_map_release(&attached, free);
	if (kernel)
		kernel->control->attaching = false;
	if (supervisor->ptracer)
		weir_ptracer_note_attached(supervisor->ptracer);
	return error;
}

struct weir_error *weir_attach_before_exec(struct weir_supervisor *supervisor, pid_t pid)
{
	struct weir_error *error =
		supervisor->ptracer
			? excuse_refusal(supervisor,
					 weir_ptracer_seize_before_exec(supervisor->ptracer, pid))
			: NULL;

	if (error)
		return weir_error_wrap(error, "cannot trace the command");
	weir_host_raise_descriptor_limit(supervisor);
	return bring_into_stream(supervisor, pid, pid, false);
}
