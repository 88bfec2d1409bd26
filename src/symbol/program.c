#include "symbol/program.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>

#include "base/suggest.h"
#include "symbol/library_path.h"
#include "symbol/maps.h"
#include "symbol/module_private.h"

enum {
	/* Both as in the kernel. */
	SCRIPT_LINE_SIZE = 256,
	MOST_INTERPRETERS = 5,
};

struct weir_program {
	struct weir_buffer modules; /* struct weir_module * */
	pid_t pid;
};

struct weir_module *weir_program_module(struct weir_program *program, size_t index)
{
	if (index >= WEIR_BUFFER_COUNT(&program->modules, struct weir_module *))
		return NULL;
	return WEIR_BUFFER_ITEMS(&program->modules, struct weir_module *)[index];
}

pid_t weir_program_pid(const struct weir_program *program)
{
	return program->pid;
}

void weir_program_destroy(struct weir_program *program)
{
	struct weir_module *module;

	if (!program)
		return;
	for (size_t index = 0; (module = weir_program_module(program, index)); index++)
		weir_module_destroy(module);
	weir_buffer_release(&program->modules);
	free(program);
}

/* Takes over `module`, which may be NULL. Returns the program's module for the same file. */
static struct weir_module *add_module(struct weir_program *program, struct weir_module *module)
{
	struct weir_module *known;

	if (!module)
		return NULL;
	for (size_t index = 0; (known = weir_program_module(program, index)); index++) {
		if (weir_module_is_file(known, &module->status))
			break;
	}
	if (!known)
		weir_buffer_append(&program->modules, &module, sizeof(module));
	if (!known && !program->modules.failed)
		return module;
	weir_module_destroy(module);
	return known;
}

static struct weir_module *find_loaded(struct weir_program *program, const char *name)
{
	struct weir_module *module;

	for (size_t index = 0; (module = weir_program_module(program, index)); index++) {
		const char *soname = weir_module_next_dynamic(module, DT_SONAME, &(size_t){ 0 });

		if (!strcmp(module->path, name) ||
		    weir_library_is_called(weir_module_name(module), name) ||
		    (soname && weir_library_is_called(soname, name)))
			break;
	}
	return module;
}

static struct weir_module *load_library(struct weir_program *program, const char *name,
					const struct weir_module *user)
{
	struct weir_module *module = find_loaded(program, name);

	if (module)
		return module;
	return add_module(program, weir_library_open(name, user, weir_program_module(program, 0)));
}

static void load_dependencies(struct weir_program *program)
{
	WEIR_AUTO_FREE char *preloads = strdup(getenv("LD_PRELOAD") ?: "");
	struct weir_module *user = weir_program_module(program, 0);
	const char *name;

	for (char *rest = preloads; user && (name = strsep(&rest, ": "));) {
		if (*name && weir_module_segment(user, PT_INTERP))
			load_library(program, name, user);
	}
	for (size_t index = 0; (user = weir_program_module(program, index)); index++) {
		for (size_t entry = 0; (name = weir_module_next_dynamic(user, DT_NEEDED, &entry));)
			load_library(program, name, user);
	}
}

static void search_path(const char *name, char path[PATH_MAX])
{
	WEIR_AUTO_FREE char *directories = strdup(getenv("PATH") ?: "");
	const char *directory;

	for (char *rest = directories; !strchr(name, '/') && (directory = strsep(&rest, ":"));) {
		snprintf(path, PATH_MAX, "%s/%s", *directory ? directory : ".", name);
		if (!access(path, X_OK))
			return;
	}
	snprintf(path, PATH_MAX, "%s", name);
}

/* If `path` is a script, replaces it with what runs the script in the end. */
static bool follow_script(char path[PATH_MAX])
{
	static const char blanks[] = " \t";
	WEIR_AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	char line[SCRIPT_LINE_SIZE] = "";
	char *rest;

	if (fd < 0 || read(fd, line, sizeof(line) - 1) < 0 || strncmp(line, "#!", 2) != 0)
		return false;
	line[strcspn(line, "\n")] = '\0';
	const char *word = strtok_r(line + 2, blanks, &rest);
	if (word && !strcmp(basename(word), "env")) {
		do
			word = strtok_r(NULL, blanks, &rest);
		while (word && (*word == '-' || strchr(word, '=')));
	}
	if (word)
		search_path(word, path);
	return word;
}

static struct weir_error *create_with(struct weir_module *executable, pid_t pid,
				      struct weir_program **result)
{
	struct weir_program *program = calloc(1, sizeof(*program));

	if (!program)
		weir_module_destroy(executable);
	if (!program || !add_module(program, executable)) {
		weir_program_destroy(program);
		return weir_error_no_memory();
	}
	program->pid = pid;
	*result = program;
	return NULL;
}

struct weir_error *weir_program_of_command(const char *command, struct weir_program **program)
{
	struct weir_module *executable;
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s", command);
	for (int depth = 0; depth < MOST_INTERPRETERS && follow_script(path); depth++)
		;
	WEIR_TRY(weir_module_open(path, &executable));
	WEIR_TRY(create_with(executable, 0, program));
	load_dependencies(*program);
	return NULL;
}

static struct weir_error *open_executable(pid_t pid, struct weir_module **module)
{
	char link[PATH_MAX], path[PATH_MAX] = "";
	struct weir_region region;

	snprintf(link, sizeof(link), "/proc/%d/exe", weir_live_thread(pid));
	int fd = readlink(link, path, sizeof(path) - 1) < 0 ? -1 : open(link, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return weir_error_from_errno(errno == ENOENT ? ESRCH : errno,
					     "cannot read the program of process %d", pid);
	weir_region_set_path(&region, path);
	return weir_module_adopt(fd, region.path, module);
}

static void reverse_libraries(struct weir_program *program)
{
	struct weir_module **modules = WEIR_BUFFER_ITEMS(&program->modules, struct weir_module *);
	size_t last = WEIR_BUFFER_COUNT(&program->modules, struct weir_module *) - 1;

	for (size_t first = 1; first < last; first++, last--) {
		struct weir_module *swapped = modules[first];

		modules[first] = modules[last];
		modules[last] = swapped;
	}
}

struct weir_error *weir_program_of_process(pid_t pid, struct weir_program **program)
{
	WEIR_CLEANUP(weir_maps_close) struct weir_maps maps = weir_maps_open(pid);
	struct weir_module *executable = NULL;
	struct weir_region region;

	WEIR_TRY(open_executable(pid, &executable));
	WEIR_TRY(create_with(executable, pid, program));
	while (weir_maps_next_code(&maps, &region)) {
		struct weir_module *module = NULL;
		int fd = weir_region_open(&region, pid);

		if (fd >= 0)
			weir_error_destroy(weir_module_adopt(fd, region.path, &module));
		add_module(*program, module);
	}
	/* The kernel hands out addresses downwards, so this is the order of loading. */
	reverse_libraries(*program);
	return NULL;
}

struct weir_error *weir_program_find_library(struct weir_program *program, const char *name,
					     struct weir_module **module)
{
	struct weir_module *executable = weir_program_module(program, 0);
	struct weir_suggestion suggestion = { .wanted = name };
	struct weir_module *known;

	*module = load_library(program, name, executable);
	/* A plugin in the working directory, which the program may load by its path. */
	if (!*module && (strchr(name, '/') || !access(name, F_OK))) {
		WEIR_TRY(weir_module_open(name, &known));
		*module = add_module(program, known);
	}
	if (*module)
		return NULL;
	for (size_t index = 0; (known = weir_program_module(program, index)); index++)
		weir_suggestion_offer(&suggestion, weir_module_name(known));
	if (suggestion.best)
		return weir_error_create("cannot find the library '%s'; did you mean '%s'?", name,
					 suggestion.best);
	return weir_error_create("cannot find the library '%s' for %s; give its path", name,
				 weir_module_name(executable));
}
