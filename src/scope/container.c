#include "scope/container.h"

#include <errno.h>

#include "scope/hierarchy.h"
#include "scope/inquiry.h"

#define HEX_DIGITS "0123456789abcdef"

enum {
	ID_LENGTH = 64,
	/* As the runtimes print it. Anything shorter is more likely a name. */
	SHORT_ID_LENGTH = 12,
};

/* Docker's cgroup is docker-ID.scope or ID, Podman's libpod-ID.scope, and so on. */
static const char *find_id(const char *name)
{
	/* The monitor of a container has a cgroup with its id too. */
	if (strstr(name, "conmon-"))
		return NULL;
	for (size_t run; *name; name += run ?: 1) {
		run = strspn(name, HEX_DIGITS);
		if (run == ID_LENGTH)
			return name;
	}
	return NULL;
}

struct search {
	const char *wanted;
	struct weir_choices paths; /* of those whose id starts so */
	struct weir_choices ids;
	struct weir_choices named; /* containerd takes any word for an id */
	struct weir_choices all_ids;
};

static void release_search(struct search *search)
{
	weir_choices_release(&search->paths);
	weir_choices_release(&search->ids);
	weir_choices_release(&search->named);
	weir_choices_release(&search->all_ids);
}

static bool look_at(void *context, const char *path, const char *name)
{
	struct search *search = context;
	const char *id = find_id(name);
	const char *last_word = strrchr(name, ':');
	char shown[ID_LENGTH + 1];

	if (!id) {
		if (strchr(path + 1, '/') &&
		    !strcmp(last_word ? last_word + 1 : name, search->wanted))
			weir_choices_add(&search->named, path);
		return true;
	}
	snprintf(shown, sizeof(shown), "%.*s", ID_LENGTH, id);
	bool matches = !strncmp(shown, search->wanted, strlen(search->wanted));

	if (matches) {
		weir_choices_add(&search->paths, path);
		weir_choices_add(&search->ids, shown);
	}
	shown[SHORT_ID_LENGTH] = '\0';
	weir_choices_add(&search->all_ids, shown);
	return !matches;
}

/* The name as a regular expression that matches nothing else. */
static void quote(struct weir_buffer *pattern, const char *name)
{
	weir_buffer_append_text(pattern, "--name=^");
	for (; *name; name++)
		weir_buffer_printf(pattern, "\\x{%x}", (unsigned char)*name);
	weir_buffer_printf(pattern, "$");
}

/* Adds the ids that the runtimes have for a name. */
static void ask_runtimes(const char *name, struct weir_choices *ids)
{
	WEIR_AUTO_BUFFER struct weir_buffer pattern = {};
	WEIR_AUTO_BUFFER struct weir_buffer answer = {};

	quote(&pattern, name);
	const char *const *const questions[] = {
		(const char *[]){ "docker", "container", "inspect", "--format={{.Id}}", "--", name,
				  NULL },
		(const char *[]){ "podman", "container", "inspect", "--format={{.Id}}", "--", name,
				  NULL },
		(const char *[]){ "nerdctl", "container", "inspect", "--format={{.ID}}", "--", name,
				  NULL },
		(const char *[]){ "crictl", "ps", "--quiet", "--no-trunc", pattern.data, NULL },
	};

	for (size_t i = 0; !pattern.failed && i < WEIR_COUNT(questions); i++) {
		char *rest = weir_inquire(questions[i], &answer) ? answer.data : NULL;

		for (char *line; (line = strsep(&rest, "\r\n"));) {
			/* The command docker may be Podman's. */
			if (strlen(line) == ID_LENGTH && find_id(line) &&
			    !memmem(ids->texts.data ?: "", ids->texts.size, line, ID_LENGTH))
				weir_choices_add(ids, line);
		}
	}
}

static struct weir_error *choose(const char *name, struct weir_choices *paths,
				 struct weir_choices *shown, char **path)
{
	if (paths->count > 1)
		return weir_error_create("'%s' fits several containers: %s", name,
					 weir_choices_join(shown));
	*path = strdup(paths->texts.data);
	return *path ? NULL : weir_error_no_memory();
}

static struct weir_error *locate_by_ids(const char *root, const char *name,
					const struct weir_choices *ids, char **path)
{
	WEIR_CLEANUP(release_search) struct search search = { ids->texts.data };

	for (size_t i = 0; i < ids->count; i++, search.wanted += ID_LENGTH + 1)
		weir_hierarchy_walk(root, "/", look_at, &search);
	if (!search.paths.count)
		return weir_error_with_errno(
			ESRCH,
			"container '%s' (%.*s) is not running, or has no cgroup v2 of its own",
			name, SHORT_ID_LENGTH, ids->texts.data);
	return choose(name, &search.paths, &search.ids, path);
}

struct weir_error *weir_container_locate(const char *root, const char *name, char **path)
{
	WEIR_CLEANUP(release_search) struct search search = { name };
	WEIR_CLEANUP(weir_choices_release) struct weir_choices ids = {};

	weir_hierarchy_walk(root, "/", look_at, &search);
	if (!search.paths.count || strlen(name) < SHORT_ID_LENGTH)
		ask_runtimes(name, &ids);
	/* A runtime takes the start of an id too, but knows only its own. */
	if (ids.count && strncmp(ids.texts.data, name, strlen(name)) != 0)
		return locate_by_ids(root, name, &ids, path);
	if (search.paths.count)
		return choose(name, &search.paths, &search.ids, path);
	if (ids.count)
		return locate_by_ids(root, name, &ids, path);
	if (search.named.count)
		return choose(name, &search.named, &search.named, path);
	return weir_error_with_errno(ENOENT, "there is no container '%s'; those that run are: %s",
				     name, weir_choices_join(&search.all_ids));
}
