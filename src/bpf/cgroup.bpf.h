/* What happens to the cgroup that is the scope: tasks move in, it is removed, it is made anew. */
#pragma once

#include "bpf/membership.bpf.h"

/* Those of version 1 come through the same tracepoints. */
static __always_inline bool is_unified(struct cgroup *cgroup)
{
	return !BPF_CORE_READ(cgroup, root, hierarchy_id);
}

/* A thread that sleeps, or makes no calls, would not join by itself. */
PROGRAM_WITH_SPARES("tp_btf/cgroup_attach_task", on_move, struct cgroup *cgroup, const char *path,
		    struct task_struct *task)
{
	if (is_unified(cgroup) && is_in_cgroup(task) && !find_thread(task) && may_join(task))
		tell_supervisor(WEIR_NEWS_JOINED, visible_id(task));
	return 0;
}

PROGRAM_WITH_SPARES("tp_btf/cgroup_rmdir", on_removal, struct cgroup *cgroup)
{
	if (is_unified(cgroup) && id_of_cgroup(cgroup) == control.cgroup_id)
		tell_supervisor(WEIR_NEWS_REMOVED, 0);
	return 0;
}

/* The path of a unit's cgroup, from a cgroup that stays. User space sets it. */
struct weir_unit_path unit_path SEC(".data.unit");

struct name_search {
	struct cgroup *cgroup;
	bool differs;
};

static long compare_name(__u32 index, struct name_search *search)
{
	__u64 name[WEIR_UNIT_NAME_SIZE / sizeof(__u64)] = {};
	const __u64 *wanted = (const __u64 *)unit_path.names[index % WEIR_DEEPEST_UNIT];
	__u64 difference = 0;

	bpf_probe_read_kernel_str(name, sizeof(name), name_of_cgroup(search->cgroup));
	for (__u32 word = 0; word < sizeof(name) / sizeof(*name); word++)
		difference |= name[word] ^ wanted[word];
	search->differs = difference;
	search->cgroup = parent_of(search->cgroup);
	return search->differs;
}

/* It runs before any task can be moved there, so a unit is seen from its first call. */
PROGRAM_WITH_SPARES("tp_btf/cgroup_mkdir", on_new_cgroup, struct cgroup *cgroup)
{
	struct name_search search = { cgroup, true };

	if (!is_unified(cgroup))
		return 0;
	bpf_loop(unit_path.depth, compare_name, &search, 0);
	if (search.differs || id_of_cgroup(search.cgroup) != unit_path.start)
		return 0;
	control.cgroup_level = level_of_cgroup(cgroup);
	control.cgroup_id = id_of_cgroup(cgroup);
	return 0;
}
