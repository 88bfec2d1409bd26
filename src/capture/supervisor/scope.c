/* A cgroup or the whole machine as the target: its start, and what processes need as they join. */
#include <bpf/bpf.h>
#include <errno.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "capture/loading/seeding.h"
#include "capture/parking/output_reader.h"
#include "capture/process/proc.h"
#include "capture/supervisor/state.h"

enum {
	FEWEST_TO_SWEEP = 64,
	START_TIME_FIELD = 22,
};

static bool is_whole_machine(const struct weir_supervisor *supervisor)
{
	return supervisor->config->scope->kind == WEIR_SCOPE_ALL;
}

void weir_leave_out_readers(struct weir_supervisor *supervisor, struct weir_buffer *pids)
{
	WEIR_AUTO_BUFFER struct weir_buffer readers = {};
	const struct weir_parts *parts = supervisor->parts;
	const __u32 never = WEIR_NEVER_TRACED;

	weir_find_output_readers(supervisor->config->output_fd, pids, &readers);
	weir_for_each_item(pid_t, pid, &readers) {
		weir_for_each_item(pid_t, each, pids)
			*each = *each == *pid ? 0 : *each;
		if (parts->kernel)
			bpf_map_update_elem(parts->kernel->exempt_fd, pid, &never, BPF_ANY);
		weir_queue_notice(parts->queue, "process %d reads this trace, so it is left out",
				  *pid);
	}
}

/* Hands over the names between the unit's cgroup and the nearest one above that is there to stay.
 */
static struct weir_error *describe_unit(const struct weir_scope *scope, struct weir_unit_path *unit)
{
	WEIR_AUTO_FREE char *path = strdup(scope->path);
	struct stat root;

	if (!path)
		return weir_error_no_memory();
	if (stat(scope->root, &root))
		return weir_error_from_errno(errno, "cannot look at %s", scope->root);
	unit->start = root.st_ino;
	for (char *slash; (slash = strrchr(path, '/')); *slash = '\0') {
		if (unit->depth == WEIR_DEEPEST_UNIT)
			return weir_error_create(
				"unit %s lies more than %d cgroups deep; use --cgroup", scope->name,
				WEIR_DEEPEST_UNIT);
		strncpy(unit->names[unit->depth++], slash + 1, WEIR_UNIT_NAME_SIZE - 1);
	}
	return NULL;
}

static struct weir_error *name_cgroup(struct weir_supervisor *supervisor)
{
	const struct weir_scope *scope = supervisor->config->scope;
	struct weir_kernel *kernel = supervisor->parts->kernel;
	struct stat folder;

	kernel->control->cgroup_id = WEIR_NO_CGROUP;
	if (scope->kind == WEIR_SCOPE_UNIT)
		WEIR_TRY(describe_unit(scope, kernel->unit_path));
	WEIR_AUTO_CLOSE int fd = weir_scope_open(scope, false);

	if (fd < 0 || fstat(fd, &folder))
		return scope->kind == WEIR_SCOPE_UNIT
			       ? NULL
			       : weir_error_from_errno(errno, "cannot open cgroup %s", scope->path);
	/* The programs may have seen a newer one by now. */
	__sync_bool_compare_and_swap(&kernel->control->cgroup_id, WEIR_NO_CGROUP, folder.st_ino);
	return NULL;
}

static void forget_ended(struct weir_supervisor *supervisor)
{
	WEIR_AUTO_BUFFER struct weir_buffer ended = {};

	if (supervisor->adopted.count < 2 * supervisor->adopted_after_sweep + FEWEST_TO_SWEEP)
		return;
	weir_map_for_each(slot, &supervisor->adopted) {
		if (kill((pid_t)slot->key, 0) && errno == ESRCH)
			weir_buffer_append(&ended, &slot->key, sizeof(slot->key));
	}
	weir_for_each_item(uint64_t, pid, &ended)
		free(weir_map_remove(&supervisor->adopted, *pid));
	supervisor->adopted_after_sweep = supervisor->adopted.count;
}

/* Returns whether the process is new here. Its start tells it from an earlier one with its pid. */
static bool note_adopted(struct weir_supervisor *supervisor, pid_t pid)
{
	uint64_t start = weir_proc_stat_field(pid, START_TIME_FIELD) ?: 1;
	uint64_t *known = weir_map_obtain(&supervisor->adopted, pid, sizeof(*known));

	if (!known || *known == start)
		return !known;
	*known = start;
	forget_ended(supervisor);
	return true;
}

/* A process that has ended meanwhile needs nothing. */
static void report(struct weir_supervisor *supervisor, pid_t pid, struct weir_error *error)
{
	if (error && weir_error_errno(error) != ESRCH && !strchr("?ZX", weir_proc_state(pid))) {
		supervisor->parts->shown->gave_up = true;
		weir_queue_notice(supervisor->parts->queue, "in process %d: %s", pid,
				  weir_error_message(error));
	}
	weir_error_destroy(error);
}

/* Gives a process what the children of a traced one inherit. */
static void adopt(struct weir_supervisor *supervisor, pid_t pid, pid_t tid)
{
	struct weir_event_source *source = supervisor->config->source;
	bool is_new = note_adopted(supervisor, pid);

	if (supervisor->ptracer && (!weir_ptracer_keep(supervisor->ptracer, tid) || is_new))
		report(supervisor, pid, weir_ptracer_seize(supervisor->ptracer, tid, pid, true));
	if (is_new && supervisor->config->journal)
		weir_journal_follow(supervisor->config->journal, pid, true);
	if (is_new && source)
		report(supervisor, pid, source->open(source, pid, false));
}

/* Before they are in scope, so that their first calls find their probes and their mappings. */
static void adopt_members(struct weir_supervisor *supervisor, const struct weir_buffer *members)
{
	weir_for_each_item(pid_t, pid, members) {
		if (*pid && *pid != getpid() &&
		    weir_proc_number(*pid, "status", "PPid") != getpid())
			adopt(supervisor, *pid, *pid);
	}
}

/* Fills a set with the processes that it has found. */
static struct weir_error *seed(struct weir_supervisor *supervisor, struct weir_map *found)
{
	/* The first pass comes before any thread joins by itself, which would lack its command
	 * line. */
	WEIR_TRY(weir_seeding_add_scope(supervisor->parts, found));
	supervisor->parts->kernel->control->is_open = true;
	WEIR_TRY(weir_seeding_add_scope(supervisor->parts, found));
	weir_map_for_each(slot, found) {
		if (!is_whole_machine(supervisor))
			adopt(supervisor, (pid_t)slot->key, (pid_t)slot->key);
	}
	supervisor->parts->shown->processes_found = found->count;
	return NULL;
}

struct weir_error *weir_scope_start(struct weir_supervisor *supervisor)
{
	struct weir_event_source *source = supervisor->config->source;
	WEIR_AUTO_BUFFER struct weir_buffer members = {};
	struct weir_map found = {};

	weir_host_raise_descriptor_limit(supervisor);
	weir_scope_list(supervisor->config->scope, &members);
	weir_leave_out_readers(supervisor, &members);
	if (supervisor->config->journal && is_whole_machine(supervisor))
		weir_journal_follow_all(supervisor->config->journal);
	if (source)
		WEIR_TRY(source->open_scope(source));
	if (!is_whole_machine(supervisor)) {
		WEIR_TRY(name_cgroup(supervisor));
		adopt_members(supervisor, &members);
	}
	struct weir_error *error = seed(supervisor, &found);

	weir_map_release(&found, NULL);
	return error ?: weir_host_check_descriptors();
}

static void take_joiner(struct weir_supervisor *supervisor, pid_t tid)
{
	long pid = weir_proc_number(tid, "status", "Tgid");
	bool found;

	if (pid <= 0)
		return;
	bool has_siblings = !weir_map_get(&supervisor->adopted, pid) || pid == tid;

	adopt(supervisor, (pid_t)pid, tid);
	report(supervisor, (pid_t)pid,
	       weir_seeding_add(supervisor->parts, (pid_t)pid, has_siblings ? 0 : tid, weir_now(),
				&found));
}

void weir_scope_take_news(void *context, uint32_t news)
{
	struct weir_supervisor *supervisor = context;
	pid_t tid = (pid_t)(news % (1U << WEIR_NEWS_SHIFT));

	if (news >> WEIR_NEWS_SHIFT == WEIR_NEWS_JOINED) {
		take_joiner(supervisor, tid);
	} else if (news >> WEIR_NEWS_SHIFT == WEIR_NEWS_LEFT) {
		if (supervisor->ptracer)
			weir_ptracer_leave(supervisor->ptracer, tid);
	} else if (!supervisor->stop_wanted) {
		weir_queue_notice(supervisor->parts->queue, "cgroup %s has been removed",
				  supervisor->config->scope->path);
		weir_supervisor_stop(supervisor);
	}
}
