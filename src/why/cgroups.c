#include "why/cgroups.h"

#include <fcntl.h>

#include "base/file.h"
#include "capture/process/proc.h"
#include "scope/hierarchy.h"

static bool has_controller(const char *list, const char *controller)
{
	WEIR_AUTO_FREE char *copy = strdup(list);

	for (char *rest = copy, *word; (word = strsep(&rest, ","));) {
		if (!strcmp(word, controller))
			return true;
	}
	return false;
}

/* The lines are "4:cpu,cpuacct:/path", and for version 2 "0::/path". */
bool weir_why_find_cgroup(struct weir_why *why, struct weir_why_cgroup *cgroup,
			  const char *controller)
{
	WEIR_AUTO_BUFFER struct weir_buffer lines = {};
	char *rest = weir_proc_read(cgroup->tid, "cgroup", &lines) ? lines.data : NULL;

	for (char *line; (line = strsep(&rest, "\n"));) {
		strsep(&line, ":");
		const char *controllers = strsep(&line, ":");

		if (!line || !strcmp(line, "/") || !has_controller(controllers, controller ?: ""))
			continue;
		if (!controller && !why->cgroup_root)
			weir_error_destroy(weir_hierarchy_find(&why->cgroup_root));
		if (!controller && !why->cgroup_root)
			return false;
		cgroup->folder.size = 0;
		weir_buffer_printf(&cgroup->folder, "%s%s",
				   controller ? "/sys/fs/cgroup/" : why->cgroup_root, controllers);
		cgroup->root_size = cgroup->folder.size;
		weir_buffer_printf(&cgroup->folder, "%s", line);
		return !cgroup->folder.failed;
	}
	return false;
}

void weir_why_release_cgroup(struct weir_why_cgroup *cgroup)
{
	weir_buffer_release(&cgroup->folder);
}

bool weir_why_read_cgroup(const char *folder, const char *name, struct weir_buffer *content)
{
	WEIR_AUTO_CLOSE int directory = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
	WEIR_AUTO_CLOSE int fd = openat(directory, name, O_RDONLY | O_CLOEXEC);

	content->size = 0;
	return fd >= 0 && !weir_file_read_rest(fd, content);
}

bool weir_why_leave_cgroup(struct weir_why_cgroup *cgroup)
{
	char *slash = strrchr(cgroup->folder.data, '/');

	*slash = '\0';
	cgroup->folder.size = slash - cgroup->folder.data;
	return cgroup->folder.size > cgroup->root_size;
}
