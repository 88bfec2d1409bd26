#include "symbol/program.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/auxv.h>

#include "base/proc.h"
#include "base/suggest.h"
#include "base/text.h"
#include "symbol/library_path.h"
#include "symbol/maps.h"
#include "symbol/module_private.h"
#include "symbol/relocations.h"

enum {
	/* Both as in the kernel. */
	SCRIPT_LINE_SIZE = 256,
	MOST_INTERPRETERS = 5,
};

struct weir_program {
	struct weir_buffer modules; /* struct weir_module * */
	size_t mapped_count;	    /* the others may be loaded later, or never */
	struct weir_module *vdso;
	bool imports_read;
	bool may_handle_signals;
	bool downloads;
	weir_download_teller *tell;
	pid_t pid;
	struct weir_launch launch; /* of a command */
	char *library_path;	   /* its LD_LIBRARY_PATH, or NULL */
};

struct weir_module *weir_program_module(struct weir_program *program, size_t index)
{
	if (index >= WEIR_BUFFER_COUNT(&program->modules, struct weir_module *))
		return NULL;
	return WEIR_BUFFER_ITEMS(&program->modules, struct weir_module *)[index];
}

bool weir_program_surely_maps(struct weir_program *program, const struct weir_module *module)
{
	for (size_t index = 0; index < program->mapped_count; index++) {
		if (weir_program_module(program, index) == module)
			return true;
	}
	return module == program->vdso;
}

struct weir_module *weir_program_vdso(struct weir_program *program)
{
	const Elf64_Ehdr *own = (const void *)getauxval(AT_SYSINFO_EHDR);

	if (own && !program->vdso)
		weir_error_destroy(
			weir_module_of_image(own, own->e_shoff + own->e_shnum * sizeof(Elf64_Shdr),
					     "[vdso]", &program->vdso));
	return program->vdso;
}

bool weir_program_may_handle_signals(struct weir_program *program)
{
	static const char *const functions[] = {
		"sigaction",	  "__sigaction",  "signal",  "__sysv_signal",
		"sysv_signal",	  "bsd_signal",	  "ssignal", "sigset",
		"syscall",	  "dlopen",	  "dlmopen", "dlsym",
		"pthread_cancel", "__monstartup", "profil",  NULL
	};
	struct weir_module *module = weir_program_module(program, 0);

	if (program->imports_read)
		return program->may_handle_signals;
	program->imports_read = true;
	/* A static program has no imports, and Go makes its syscalls itself. */
	program->may_handle_signals = program->mapped_count < 2 || weir_module_is_go(module);
	for (size_t index = 0;
	     !program->may_handle_signals && (module = weir_program_module(program, index));
	     index++)
		program->may_handle_signals = weir_module_imports(module, functions);
	return program->may_handle_signals;
}

pid_t weir_program_pid(const struct weir_program *program)
{
	return program->pid;
}

void weir_program_download_debug_files(struct weir_program *program, weir_download_teller *tell)
{
	program->downloads = true;
	program->tell = tell;
	weir_module_download_debug_files(weir_program_module(program, 0), tell);
}

void weir_program_destroy(struct weir_program *program)
{
	if (!program)
		return;
	weir_for_each_item(struct weir_module *, module, &program->modules)
		weir_module_destroy(*module);
	weir_module_destroy(program->vdso);
	weir_buffer_release(&program->modules);
	free(program->library_path);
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

static struct weir_module *add_file(struct weir_program *program, const char *path)
{
	struct weir_module *module = NULL;

	weir_error_destroy(weir_module_open(path, &module));
	return add_module(program, module);
}

/* With a `name`, adds only that library, and returns it. */
static struct weir_module *ask_linker(struct weir_program *program, const char *name)
{
	WEIR_AUTO_BUFFER struct weir_buffer paths = { 0 };

	if (program->pid ||
	    !weir_linker_list(weir_program_module(program, 0), &program->launch, name, &paths))
		return NULL;
	weir_for_each_text(path, &paths) {
		if (!name)
			add_file(program, path);
		else if (!strcmp(basename(path), name))
			return add_file(program, path);
	}
	return NULL;
}

/* One that is not linked. The linker knows best, but only by its full name. */
static struct weir_module *load_library(struct weir_program *program, const char *name)
{
	struct weir_module *executable = weir_program_module(program, 0);
	struct weir_module *guess = weir_library_open(name, executable, program->library_path);
	struct weir_module *told =
		strchr(name, '/') ? NULL
				  : ask_linker(program, guess ? weir_module_name(guess) : name);

	if (!told)
		return add_module(program, guess);
	weir_module_destroy(guess);
	return told;
}

static void search_path(const char *name, char *const *environment, char path[PATH_MAX])
{
	WEIR_AUTO_FREE char *directories = strdup(weir_environment_get(environment, "PATH") ?: "");
	const char *directory;

	for (char *rest = directories; !strchr(name, '/') && (directory = strsep(&rest, ":"));) {
		snprintf(path, PATH_MAX, "%s/%s", *directory ? directory : ".", name);
		if (!access(path, X_OK))
			return;
	}
	snprintf(path, PATH_MAX, "%s", name);
}

/* If `path` is a script, replaces it with what runs the script in the end. */
static bool follow_script(char path[PATH_MAX], char *const *environment)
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
		search_path(word, environment, path);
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

struct weir_error *weir_program_of_command(const struct weir_launch *launch,
					   struct weir_program **program)
{
	const char *library_path = weir_environment_get(launch->environment, "LD_LIBRARY_PATH");
	struct weir_module *executable;
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s", launch->path);
	for (int depth = 0; depth < MOST_INTERPRETERS && follow_script(path, launch->environment);
	     depth++)
		;
	WEIR_TRY(weir_module_open(path, &executable));
	WEIR_TRY(create_with(executable, 0, program));
	(*program)->launch = *launch;
	(*program)->library_path = library_path ? strdup(library_path) : NULL;
	ask_linker(*program, NULL);
	(*program)->mapped_count = WEIR_BUFFER_COUNT(&(*program)->modules, struct weir_module *);
	return NULL;
}

static char *library_path_of(pid_t pid)
{
	WEIR_AUTO_BUFFER struct weir_buffer all = { 0 };

	weir_proc_read(weir_live_thread(pid), "environ", &all);
	weir_for_each_text(variable, &all) {
		if (weir_starts_with(variable, "LD_LIBRARY_PATH="))
			return strdup(strchr(variable, '=') + 1);
	}
	return NULL;
}

static struct weir_error *open_executable(pid_t pid, struct weir_module **module)
{
	const char *link = WEIR_PROC_PATH(weir_live_thread(pid), "exe");
	char path[PATH_MAX] = "";
	struct weir_region region;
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
	for (size_t index = 0; (executable = weir_program_module(*program, index)); index++)
		weir_module_find_debug_files(executable, pid);
	/* The kernel hands out addresses downwards, so this is the order of loading. */
	reverse_libraries(*program);
	(*program)->mapped_count = WEIR_BUFFER_COUNT(&(*program)->modules, struct weir_module *);
	(*program)->library_path = library_path_of(pid);
	return NULL;
}

struct weir_error *weir_program_find_library(struct weir_program *program, const char *name,
					     struct weir_module **module)
{
	struct weir_module *executable = weir_program_module(program, 0);
	struct weir_suggestion suggestion = { .wanted = name };
	struct weir_module *known;

	*module = find_loaded(program, name) ?: load_library(program, name);
	/* A plugin in the working directory, which the program may load by its path. */
	if (!*module && (strchr(name, '/') || !access(name, F_OK))) {
		WEIR_TRY(weir_module_open(name, &known));
		*module = add_module(program, known);
	}
	if (*module && program->downloads)
		weir_module_download_debug_files(*module, program->tell);
	if (*module)
		return NULL;
	for (size_t index = 0; (known = weir_program_module(program, index)); index++)
		weir_suggestion_offer(&suggestion, weir_module_name(known));
	if (suggestion.best)
		return weir_error_with_errno(ENOENT,
					     "cannot find the library '%s'; did you mean '%s'?",
					     name, suggestion.best);
	return weir_error_with_errno(ENOENT, "cannot find the library '%s' for %s; give its path",
				     name, weir_module_name(executable));
}
