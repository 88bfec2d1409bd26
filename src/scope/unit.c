#include "scope/unit.h"

#include <errno.h>

#include "base/suggest.h"
#include "scope/hierarchy.h"
#include "scope/inquiry.h"

/* The kinds of unit that have a cgroup. */
static const char *const suffixes[] = {
	".service", ".scope", ".slice", ".socket", ".mount", ".swap"
};

static bool has_suffix(const char *name, const char *suffix)
{
	const char *dot = strrchr(name, '.');

	return dot && !strcmp(dot, suffix);
}

static bool is_unit(const char *name)
{
	for (size_t i = 0; i < WEIR_COUNT(suffixes); i++) {
		if (has_suffix(name, suffixes[i]))
			return true;
	}
	return false;
}

struct search {
	const char *unit;
	struct weir_choices of_system;
	struct weir_choices nested; /* of a user's manager, or of one in a container */
	struct weir_choices others;
};

static void release_search(struct search *search)
{
	weir_choices_release(&search->of_system);
	weir_choices_release(&search->nested);
	weir_choices_release(&search->others);
}

static bool look_at(void *context, const char *path, const char *name)
{
	struct search *search = context;

	if (!strcmp(name, search->unit))
		weir_choices_add(strstr(path, ".service/") || strstr(path, ".scope/")
					 ? &search->nested
					 : &search->of_system,
				 path);
	else if (has_suffix(name, ".service") || has_suffix(name, ".scope"))
		weir_choices_add(&search->others, name);
	return true;
}

static char *property(const struct weir_buffer *answer, const char *key)
{
	for (const char *line = answer->data; *line; line += *line == '\n') {
		size_t size = strcspn(line, "\n");

		if (!strncmp(line, key, strlen(key)) && size > strlen(key))
			return strndup(line + strlen(key), size - strlen(key));
		line += size;
	}
	return NULL;
}

/* The slice a-b.slice lies in a.slice, and -.slice is the root. */
static void append_slice(struct weir_buffer *path, const char *slice)
{
	size_t stem = strlen(slice) - strlen(".slice");

	for (size_t end = 1; *slice != '-' && end <= stem; end++) {
		if (end == stem || slice[end] == '-')
			weir_buffer_printf(path, "/%.*s.slice", (int)end, slice);
	}
}

/* systemd also knows the units that are not running, and their other names. */
static char *ask_systemd(const char *unit)
{
	const char *const words[] = {
		"systemctl", "show", "--property=Id,LoadState,ControlGroup,Slice", "--", unit, NULL
	};
	WEIR_AUTO_BUFFER struct weir_buffer answer = {};
	WEIR_AUTO_BUFFER struct weir_buffer path = {};

	if (!weir_inquire(words, &answer))
		return NULL;
	WEIR_AUTO_FREE char *state = property(&answer, "LoadState=");
	WEIR_AUTO_FREE char *slice = property(&answer, "Slice=");
	WEIR_AUTO_FREE char *id = property(&answer, "Id=");
	char *running = property(&answer, "ControlGroup=");

	if (running || !state || strcmp(state, "loaded") != 0 || !id || !slice ||
	    !has_suffix(slice, ".slice"))
		return running;
	append_slice(&path, slice);
	weir_buffer_printf(&path, "/%s", id);
	return path.failed ? NULL : strdup(path.data);
}

static struct weir_error *explain_absence(struct search *search)
{
	struct weir_suggestion suggestion = { search->unit };
	const char *other = search->others.texts.data;

	for (size_t i = 0; i < search->others.count; i++, other += strlen(other) + 1)
		weir_suggestion_offer(&suggestion, other);
	WEIR_CLEANUP(weir_choices_release) struct weir_choices near = {};

	if (!suggestion.best)
		return weir_error_with_errno(ENOENT, "there is no unit %s; those that run are: %s",
					     search->unit, weir_choices_join(&search->others));
	weir_choices_add(&near, suggestion.best);
	return weir_error_with_errno(ENOENT, "there is no unit %s; did you mean %s?", search->unit,
				     weir_choices_join(&near));
}

struct weir_error *weir_unit_locate(const char *root, const char *name, char **path)
{
	WEIR_AUTO_BUFFER struct weir_buffer unit = {};

	weir_buffer_printf(&unit, "%s%s", name, is_unit(name) ? "" : ".service");
	if (unit.failed)
		return weir_error_no_memory();
	WEIR_CLEANUP(release_search) struct search search = { unit.data };

	weir_hierarchy_walk(root, "/", look_at, &search);
	/* systemctl would take a name with one of these for a pattern. */
	*path = search.of_system.count || strpbrk(name, "*?[") ? NULL : ask_systemd(unit.data);
	if (*path)
		return NULL;
	struct weir_choices *found = search.of_system.count ? &search.of_system : &search.nested;

	if (!found->count)
		return explain_absence(&search);
	if (found->count > 1)
		return weir_error_create(
			"there are several units %s; give one of these to --cgroup: %s", unit.data,
			weir_choices_join(found));
	*path = strdup(found->texts.data);
	return *path ? NULL : weir_error_no_memory();
}
