#include "capture/process/family.h"

#include "base/map.h"
#include "capture/process/proc.h"

/* `listed` is a set. */
static void add_children(pid_t pid, struct weir_buffer *pids, struct weir_map *listed)
{
	WEIR_AUTO_BUFFER struct weir_buffer children = {};

	weir_proc_for_each_id(tid, WEIR_PROC_PATH(pid, "task"))
		weir_proc_children(tid, &children);
	weir_for_each_item(pid_t, child, &children) {
		if (*child != getpid() && !weir_map_get(listed, *child) &&
		    weir_map_put(listed, *child, pids))
			weir_buffer_append(pids, child, sizeof(*child));
	}
}

struct weir_error *weir_family_add_descendants(struct weir_buffer *pids)
{
	struct weir_map listed = {};

	if (access("/proc/thread-self/children", R_OK))
		return weir_error_create(
			"cannot list the children of a process: that takes /proc, and a kernel with CONFIG_PROC_CHILDREN");
	weir_for_each_item(pid_t, pid, pids)
		weir_map_put(&listed, *pid, pids);
	for (size_t i = 0; i < WEIR_BUFFER_COUNT(pids, pid_t); i++)
		add_children(WEIR_BUFFER_ITEMS(pids, pid_t)[i], pids, &listed);
	weir_map_release(&listed, NULL);
	return pids->failed ? weir_error_no_memory() : NULL;
}
