#include "tracer/target.h"

#include <sys/stat.h>

#include "base/map.h"
#include "base/proc.h"
#include "capture/process/family.h"

struct weir_error *weir_target_prepare(struct weir_settings *settings,
				       const struct weir_target *target)
{
	struct weir_capture_config *config = &settings->capture;

	if (settings->events.everywhere)
		WEIR_TRY(weir_scope_set(&settings->scope, "all", "all"));
	if (settings->scope.kind && (target->id_count || config->children))
		return weir_error_create(
			"give either a process or a cgroup, a unit, a container or --all, but not both");
	WEIR_TRY(weir_scope_resolve(&settings->scope));
	config->scope = settings->scope.kind ? &settings->scope : NULL;
	config->follow |= config->scope || config->children;
	config->drop |= settings->events.everywhere;
	return NULL;
}

/* Processes with one executable and one mount namespace count as one program. */
static void add_distinct(const struct weir_buffer *pids, size_t first, struct weir_buffer *ids)
{
	const uint64_t odd = 0x9e3779b97f4a7c15;
	struct weir_map seen = {};
	struct stat program;
	struct stat mounts;

	for (size_t i = first; i < WEIR_BUFFER_COUNT(pids, pid_t); i++) {
		pid_t pid = WEIR_BUFFER_ITEMS(pids, pid_t)[i];

		if (pid == getpid() || stat(WEIR_PROC_PATH(pid, "exe"), &program) ||
		    stat(WEIR_PROC_PATH(pid, "ns/mnt"), &mounts))
			continue;
		uint64_t key = (program.st_ino * odd + program.st_dev) * odd + mounts.st_ino;

		if (!weir_map_get(&seen, key) && weir_map_put(&seen, key, ids))
			weir_buffer_append(ids, &pid, sizeof(pid));
	}
	weir_map_release(&seen, NULL);
}

struct weir_error *weir_target_list_programs(const struct weir_settings *settings,
					     const struct weir_target *target,
					     struct weir_buffer *ids)
{
	WEIR_AUTO_BUFFER struct weir_buffer pids = {};
	bool is_needed = false;

	weir_for_each_spec(spec, &settings->events)
		is_needed |= weir_spec_needs_program(spec);
	if (!is_needed)
		return NULL;
	if (target->id_count) {
		weir_buffer_append(ids, target->ids, target->id_count * sizeof(*target->ids));
		weir_buffer_append(&pids, ids->data, ids->size);
	}
	if (settings->capture.children)
		WEIR_TRY(weir_family_add_descendants(&pids));
	if (settings->capture.scope)
		weir_scope_list(settings->capture.scope, &pids);
	add_distinct(&pids, target->id_count, ids);
	return ids->failed || pids.failed ? weir_error_no_memory() : NULL;
}
