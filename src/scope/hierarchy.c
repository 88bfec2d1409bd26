#include "scope/hierarchy.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <limits.h>
#include <linux/magic.h>
#include <mntent.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include "base/proc.h"

enum {
	MOST_CANDIDATES = 12,
};

#define UNIFIED_PREFIX "0::"

static bool is_of_type(const char *folder, long magic)
{
	struct statfs system;

	return !statfs(folder, &system) && system.f_type == magic;
}

struct weir_error *weir_hierarchy_find(char **root)
{
	FILE *mounts = setmntent("/proc/self/mounts", "re");
	char line[2 * PATH_MAX];
	struct mntent mount;

	*root = NULL;
	/* A mount can lie under a later one. */
	while (mounts && !*root && getmntent_r(mounts, &mount, line, sizeof(line))) {
		if (!strcmp(mount.mnt_type, "cgroup2") &&
		    is_of_type(mount.mnt_dir, CGROUP2_SUPER_MAGIC))
			*root = strdup(mount.mnt_dir);
	}
	if (mounts)
		endmntent(mounts);
	return *root ? NULL
		     : weir_error_with_errno(
			       ENOENT,
			       "no cgroup v2 is mounted; mount one with 'mount -t cgroup2 none FOLDER'");
}

/* The part of an absolute path that lies in the file system where it ends. */
static const char *below_mount(char *folder)
{
	struct stat inner;
	struct stat outer;
	char *end = folder + strlen(folder);

	if (stat(folder, &inner))
		return "";
	for (char *slash; (slash = memrchr(folder, '/', end - folder)) && slash > folder;
	     end = slash) {
		*slash = '\0';
		bool is_outside = stat(folder, &outer) || outer.st_dev != inner.st_dev;

		*slash = '/';
		if (is_outside)
			break;
	}
	return end;
}

static char *find_below(const char *root, const char *path)
{
	WEIR_AUTO_FREE char *joined = NULL;

	if (asprintf(&joined, "%s/%s/.", root, path) < 0)
		return joined = NULL;
	WEIR_AUTO_FREE char *folder = realpath(joined, NULL);

	if (!folder || !is_of_type(folder, CGROUP2_SUPER_MAGIC))
		return NULL;
	const char *found = below_mount(folder);

	return strdup(*found ? found : "/");
}

struct neighbours {
	struct weir_choices candidates;
	const char *parent;
};

static bool add_child(void *context, const char *path, const char *name)
{
	struct neighbours *neighbours = context;

	if (!strcmp(path, neighbours->parent))
		return true;
	weir_choices_add(&neighbours->candidates, name);
	return false;
}

static struct weir_error *explain_absence(const char *root, const char *name, const char *path)
{
	WEIR_CLEANUP(weir_choices_release) struct weir_choices shown = {};
	WEIR_AUTO_FREE char *rest = strdup(path);
	WEIR_AUTO_FREE char *parent = NULL;

	for (char *slash; rest && !parent && *rest; parent = find_below(root, rest))
		*((slash = strrchr(rest, '/')) ? slash : rest) = '\0';
	struct neighbours neighbours = { .parent = parent ?: "/" };

	weir_hierarchy_walk(root, neighbours.parent, add_child, &neighbours);
	shown = neighbours.candidates;
	return weir_error_with_errno(ENOENT, "there is no cgroup '%s' in %s; %s has %s", name, root,
				     neighbours.parent, weir_choices_join(&shown));
}

struct weir_error *weir_hierarchy_locate(const char *root, const char *name, char **path)
{
	WEIR_AUTO_FREE char *folder = realpath(name, NULL);
	const char *wanted = name;

	if (folder &&
	    (is_of_type(folder, CGROUP2_SUPER_MAGIC) || is_of_type(folder, CGROUP_SUPER_MAGIC)))
		wanted = below_mount(folder);
	else if (!strncmp(name, UNIFIED_PREFIX, strlen(UNIFIED_PREFIX)))
		wanted += strlen(UNIFIED_PREFIX);
	else if (!strncmp(name, root, strlen(root)) && strchr("/", name[strlen(root)]))
		wanted += strlen(root);
	*path = find_below(root, wanted);
	return *path ? NULL : explain_absence(root, name, wanted);
}

static int compare_names(const FTSENT **one, const FTSENT **other)
{
	return strcmp((*one)->fts_name, (*other)->fts_name);
}

void weir_hierarchy_walk(const char *root, const char *path, weir_hierarchy_visitor *visit,
			 void *context)
{
	WEIR_AUTO_FREE char *start = NULL;

	if (asprintf(&start, "%s%s", root, strcmp(path, "/") ? path : "") < 0) {
		start = NULL;
		return;
	}
	FTS *tree = fts_open((char *[]){ start, NULL },
			     FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT | FTS_XDEV, compare_names);

	for (FTSENT *entry; tree && (entry = fts_read(tree));) {
		const char *below = entry->fts_path + strlen(root);

		if (entry->fts_info == FTS_D &&
		    !visit(context, *below ? below : "/", entry->fts_name))
			fts_set(tree, entry, FTS_SKIP);
	}
	if (tree)
		fts_close(tree);
}

void weir_choices_add(struct weir_choices *candidates, const char *text)
{
	weir_buffer_append(&candidates->texts, text, strlen(text) + 1);
	candidates->count += !candidates->texts.failed;
}

void weir_choices_release(struct weir_choices *candidates)
{
	weir_buffer_release(&candidates->texts);
}

const char *weir_choices_join(struct weir_choices *candidates)
{
	struct weir_buffer joined = {};
	const char *text = candidates->texts.data;

	for (size_t i = 0; i < WEIR_MIN(candidates->count, MOST_CANDIDATES); i++) {
		weir_buffer_printf(&joined, "%s%s", i ? ", " : "", text);
		text += strlen(text) + 1;
	}
	if (candidates->count > MOST_CANDIDATES)
		weir_buffer_printf(&joined, " and %zu more", candidates->count - MOST_CANDIDATES);
	/* Whoever makes a cgroup chooses its name, which goes to a terminal here. */
	weir_for_each_item(char, byte, &joined)
		*byte = *byte >= ' ' && *byte <= '~' ? *byte : '?';
	weir_buffer_release(&candidates->texts);
	candidates->texts = joined;
	return joined.size && !joined.failed ? joined.data : "none";
}

char *weir_hierarchy_cgroup_of(pid_t tid)
{
	WEIR_AUTO_BUFFER struct weir_buffer lines = {};

	for (char *rest = weir_proc_read(tid, "cgroup", &lines) ? lines.data : NULL, *line;
	     (line = strsep(&rest, "\n"));) {
		if (!strncmp(line, UNIFIED_PREFIX, strlen(UNIFIED_PREFIX)))
			return strdup(line + strlen(UNIFIED_PREFIX));
	}
	return NULL;
}
