/* Bringing threads that exist already into the trace. */
#include <errno.h>

#include "base/clock.h"
#include "base/map.h"
#include "capture/loading/seeding.h"
#include "capture/process/family.h"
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

enum arrival {
	BEFORE_EXEC,
	RUNNING,
	DESCENDANT, /* it may have been forked in scope, and then needs nothing */
};

/* With `tid` 0, the whole process. Sets `*is_new` if the kernel half did not know all of it. */
static struct weir_error *bring_into_stream(struct weir_supervisor *supervisor, pid_t pid,
					    pid_t tid, enum arrival arrival, bool *is_new)
{
	const struct weir_parts *parts = supervisor->parts;
	struct weir_event_source *source = supervisor->config->source;
	bool is_wide = supervisor->config->scope;
	bool running = arrival != BEFORE_EXEC;
	pid_t id = tid ?: pid;

	if (supervisor->config->journal && !is_wide)
		weir_journal_follow(supervisor->config->journal, id, running);
	if (parts->kernel) {
		parts->kernel->control->seed_hidden = !running;
		for (bool found = true; found; found &= !tid) {
			WEIR_TRY(weir_seeding_add(parts, pid, tid, weir_now(), &found));
			*is_new |= found;
		}
		parts->kernel->control->seed_hidden = false;
	}
	if (supervisor->ptracer)
		weir_ptracer_announce(supervisor->ptracer, running);
	if (!running || !parts->shown->first_target)
		parts->shown->first_target = id;
	if (source && !is_wide && (*is_new || arrival != DESCENDANT))
		WEIR_TRY(source->open(source, id, !running));
	return weir_host_check_descriptors();
}

static struct weir_error *attach_one(struct weir_supervisor *supervisor, pid_t id,
				     struct weir_map *attached)
{
	long process = weir_proc_number(id, "status", "Tgid");
	pid_t pid = process > 0 ? (pid_t)process : id;
	bool whole = supervisor->config->follow && process > 0;

	if (weir_map_get(attached, whole ? pid : id))
		return NULL;
	WEIR_TRY(take(supervisor, id, pid, whole));
	if (!weir_map_put(attached, whole ? pid : id, supervisor))
		return weir_error_no_memory();
	return bring_into_stream(supervisor, pid, whole ? 0 : id, RUNNING, &(bool){ false });
}

/* A list is often what pgrep has found, so those that have ended since are only told of. */
static struct weir_error *attach_all(struct weir_supervisor *supervisor,
				     const struct weir_target *target, struct weir_map *attached)
{
	for (size_t i = 0; i < target->id_count; i++) {
		struct weir_error *error = attach_one(supervisor, target->ids[i], attached);
		bool is_last_chance =
			i + 1 == target->id_count && !attached->count && !target->command;

		if (!error)
			continue;
		if (is_last_chance || !weir_refusal_is_end(target->ids[i], weir_error_errno(error)))
			return error;
		weir_queue_notice(supervisor->parts->queue, "%s",
				  weir_error_wording(error, supervisor->config->words_as_strace));
		weir_error_destroy(error);
	}
	return NULL;
}

/* Returns whether it was not traced yet. One that cannot be traced does not stop the others. */
static bool attach_descendant(struct weir_supervisor *supervisor, pid_t pid)
{
	bool is_new = supervisor->ptracer && !weir_ptracer_keep(supervisor->ptracer, pid);
	struct weir_error *error =
		take(supervisor, pid, pid, true)
			?: bring_into_stream(supervisor, pid, 0, DESCENDANT, &is_new);

	if (error && !weir_refusal_is_end(pid, weir_error_errno(error)))
		weir_queue_notice(supervisor->parts->queue, "%s", weir_error_message(error));
	weir_error_destroy(error);
	return is_new && !error;
}

/* A parent goes first, so what it forks from then on is traced. */
static struct weir_error *attach_descendants(struct weir_supervisor *supervisor,
					     struct weir_map *attached)
{
	WEIR_AUTO_BUFFER struct weir_buffer family = {};
	size_t count = attached->count;

	weir_map_for_each(slot, attached)
		weir_buffer_append(&family, &(pid_t){ (pid_t)slot->key }, sizeof(pid_t));
	for (size_t before = 0; before != count;) {
		WEIR_AUTO_BUFFER struct weir_buffer found = {};
		size_t known = family.size;

		before = count;
		WEIR_TRY(weir_family_add_descendants(&family));
		weir_buffer_append(&found, family.data + known, family.size - known);
		weir_leave_out_readers(supervisor, &found);
		weir_for_each_item(pid_t, pid, &found)
			count += *pid && attach_descendant(supervisor, *pid);
	}
	supervisor->parts->shown->processes_found = count;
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

	if (!error && supervisor->config->children)
		error = attach_descendants(supervisor, &attached);
	weir_map_release(&attached, NULL);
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
	return bring_into_stream(supervisor, pid, pid, BEFORE_EXEC, &(bool){ false });
}
