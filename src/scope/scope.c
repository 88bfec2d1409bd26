#include "scope/scope.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>

#include "base/file.h"
#include "base/proc.h"
#include "scope/container.h"
#include "scope/hierarchy.h"
#include "scope/unit.h"

static void forget_cgroup(struct weir_scope *scope)
{
	free(WEIR_TAKE(scope->root));
	free(WEIR_TAKE(scope->path));
}

void weir_scope_release(struct weir_scope *scope)
{
	forget_cgroup(scope);
	free(scope->name);
	*scope = (struct weir_scope){};
}

/* What has been pasted, or has come from another command, may have blanks around it. */
static char *trim(const char *text)
{
	while (isspace((unsigned char)*text))
		text++;
	size_t length = strlen(text);

	while (length && isspace((unsigned char)text[length - 1]))
		length--;
	return strndup(text, length);
}

struct weir_error *weir_scope_set(struct weir_scope *scope, const char *option, const char *name)
{
	static const char *const options[] = { [WEIR_SCOPE_CGROUP] = "cgroup",
					       [WEIR_SCOPE_UNIT] = "unit",
					       [WEIR_SCOPE_CONTAINER] = "container",
					       [WEIR_SCOPE_ALL] = "all" };
	WEIR_AUTO_FREE char *trimmed = trim(name);
	enum weir_scope_kind kind = WEIR_SCOPE_CGROUP;

	while (strcmp(options[kind], option) != 0) {
		if (++kind == WEIR_COUNT(options))
			return weir_error_create("there is no option '%s'", option);
	}
	if (!trimmed)
		return weir_error_no_memory();
	if (!*trimmed)
		return weir_error_create("the name is empty");
	if (scope->kind && (scope->kind != kind || strcmp(scope->name, trimmed) != 0))
		return weir_error_create(
			"give only one of --cgroup, --unit, --container and --all");
	weir_scope_release(scope);
	*scope = (struct weir_scope){ kind, WEIR_TAKE(trimmed) };
	return NULL;
}

struct weir_error *weir_scope_resolve(struct weir_scope *scope)
{
	if (!scope->kind || scope->kind == WEIR_SCOPE_ALL || scope->path)
		return NULL;
	forget_cgroup(scope);
	WEIR_TRY(weir_hierarchy_find(&scope->root));
	if (scope->kind == WEIR_SCOPE_UNIT)
		return weir_unit_locate(scope->root, scope->name, &scope->path);
	if (scope->kind == WEIR_SCOPE_CONTAINER)
		return weir_container_locate(scope->root, scope->name, &scope->path);
	return weir_hierarchy_locate(scope->root, scope->name, &scope->path);
}

int weir_scope_open(const struct weir_scope *scope, bool or_above)
{
	WEIR_AUTO_BUFFER struct weir_buffer folder = {};

	weir_buffer_printf(&folder, "%s%s", scope->root, scope->path);
	if (folder.failed) {
		errno = ENOMEM;
		return -1;
	}
	/* Each restart of a unit makes a new one. */
	for (bool goes_up = or_above && scope->kind == WEIR_SCOPE_UNIT;; goes_up = true) {
		if (goes_up)
			*strrchr(folder.data, '/') = '\0';
		int fd = open(folder.data, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

		if (fd >= 0 || !or_above || strlen(folder.data) <= strlen(scope->root))
			return fd;
	}
}

struct listing {
	const char *root;
	struct weir_buffer *pids;
};

static bool add_processes(void *context, const char *path, const char *name)
{
	const struct listing *listing = context;
	WEIR_AUTO_BUFFER struct weir_buffer file = {};
	WEIR_AUTO_BUFFER struct weir_buffer numbers = {};

	weir_buffer_printf(&file, "%s%s/cgroup.procs", listing->root, path);
	/* A process of another pid namespace is listed as 0. */
	if (!file.failed && weir_file_load(file.data, &numbers))
		weir_proc_parse_ids(numbers.data, listing->pids);
	return true;
}

void weir_scope_list(const struct weir_scope *scope, struct weir_buffer *pids)
{
	if (scope->kind != WEIR_SCOPE_ALL) {
		weir_hierarchy_walk(scope->root, scope->path, add_processes,
				    &(struct listing){ scope->root, pids });
		return;
	}
	weir_proc_for_each_id(pid, "/proc")
		weir_buffer_append(pids, &pid, sizeof(pid));
}
