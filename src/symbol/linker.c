#include "symbol/linker.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "base/text.h"
#include "symbol/module_private.h"

enum {
	SECONDS_TO_ANSWER = 10
};

/* Those that bear on the search. Others would make the linker run code or write files. */
static const char *const variables[] = { "LD_PRELOAD", "LD_LIBRARY_PATH", "GLIBC_TUNABLES" };

const char *weir_environment_get(char *const *environment, const char *name)
{
	size_t length = strlen(name);

	for (; *environment; environment++) {
		if (!strncmp(*environment, name, length) && (*environment)[length] == '=')
			return *environment + length + 1;
	}
	return NULL;
}

/* Any other interpreter might not know --list, and run the program. */
static const char *linker_of(const struct weir_module *executable)
{
	const GElf_Phdr *segment = weir_module_segment(executable, PT_INTERP);
	const char *path =
		segment ? weir_module_bytes(executable, segment->p_vaddr, segment->p_filesz) : NULL;

	return path && memchr(path, 0, segment->p_filesz) && weir_starts_with(basename(path), "ld-")
		       ? path
		       : NULL;
}

static bool is_of_system(const char *linker)
{
	WEIR_AUTO_FREE char *path = realpath(linker, NULL);

	return WEIR_STARTS_WITH_ANY(path, "/lib", "/usr/lib");
}

/* The linker of a program that gains privileges does not trust the environment. */
static bool gains_privileges(const struct weir_module *executable, const struct weir_launch *launch)
{
	const struct stat *file = &executable->status;

	return (file->st_mode & S_ISUID &&
		file->st_uid != (launch->changes_user ? launch->uid : getuid())) ||
	       (file->st_mode & S_ISGID &&
		file->st_gid != (launch->changes_user ? launch->gid : getgid()));
}

static void run(const struct weir_launch *launch, const char *const *words,
		char *const *environment, int output)
{
	pid_t child = fork();

	if (!child) {
		if (dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 &&
		    (!launch->changes_user ||
		     (!syscall(SYS_setgroups, 0, NULL) &&
		      !syscall(SYS_setresgid, launch->gid, launch->gid, launch->gid) &&
		      !syscall(SYS_setresuid, launch->uid, launch->uid, launch->uid)))) {
			alarm(SECONDS_TO_ANSWER);
			execve(words[0], (char *const *)words, environment);
		}
		_exit(EXIT_FAILURE);
	}
	while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
		;
}

/* A line is "\tNAME => PATH (0xADDRESS)", or "\tPATH (0xADDRESS)". */
static void read_listing(FILE *listing, struct weir_buffer *paths)
{
	static const char arrow[] = " => ";
	WEIR_AUTO_FREE char *line = NULL;
	size_t capacity = 0;

	rewind(listing);
	while (getline(&line, &capacity, listing) > 0) {
		char *path = strstr(line, arrow) ? strstr(line, arrow) + strlen(arrow) : line + 1;
		char *address = strrchr(path, '(');

		if (*line != '\t' || !address || address == path)
			continue;
		address[-1] = '\0';
		if (!access(path, F_OK))
			weir_buffer_append(paths, path, strlen(path) + 1);
	}
}

bool weir_linker_list(const struct weir_module *executable, const struct weir_launch *launch,
		      const char *extra, struct weir_buffer *paths)
{
	WEIR_AUTO_FREE char *real_path = realpath(executable->path, NULL);
	const char *words[] = { linker_of(executable), "--list", real_path, NULL };
	struct weir_buffer settings[WEIR_COUNT(variables)] = { 0 };
	char *environment[WEIR_COUNT(variables) + 1] = { 0 };
	WEIR_CLEANUP(weir_cleanup_fclose)
	FILE *listing = fdopen(memfd_create("libraries", MFD_CLOEXEC), "r");

	if (!words[0] || !real_path || !listing || (launch->is_not_run && !is_of_system(words[0])))
		return false;
	for (size_t index = 0; index < WEIR_COUNT(variables); index++) {
		const char *value = weir_environment_get(launch->environment, variables[index]);

		if (gains_privileges(executable, launch))
			value = NULL;
		weir_buffer_printf(&settings[index], "%s=%s", variables[index],
				   (extra && !index ? extra : value) ?: "");
		environment[index] = settings[index].data;
	}
	run(launch, words, environment, fileno(listing));
	for (size_t index = 0; index < WEIR_COUNT(variables); index++)
		weir_buffer_release(&settings[index]);
	read_listing(listing, paths);
	return paths->size && !paths->failed;
}
