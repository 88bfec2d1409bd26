#include "capture/process/command.h"

#include <errno.h>
#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "base/buffer.h"
#include "base/units.h"
#include "capture/process/proc_mount.h"

static bool is_program(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISREG(status.st_mode) &&
	       status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH);
}

static struct weir_error *find_program(struct weir_command *command, const char *name)
{
	const char *directory = getenv("PATH") ?: "/usr/local/bin:/usr/bin:/bin";
	struct stat status;

	if (strchr(name, '/')) {
		if (stat(name, &status))
			return weir_error_from_errno(errno, "cannot run '%s'", name);
		command->path = strdup(name);
		return command->path ? NULL : weir_error_no_memory();
	}
	for (int length;; directory += length + 1) {
		WEIR_AUTO_BUFFER struct weir_buffer path = {};

		length = (int)strcspn(directory, ":");
		weir_buffer_printf(&path, "%.*s/%s", length ?: 1, length ? directory : ".", name);
		if (path.failed)
			return weir_error_no_memory();
		if (is_program(path.data)) {
			command->path = WEIR_TAKE(path.data);
			return NULL;
		}
		if (!directory[length])
			return weir_error_with_errno(
				ENOENT,
				"cannot run '%s': there is no such command in PATH; give its path",
				name);
	}
}

static struct weir_error *parse_ids(struct weir_command *command, const char *user)
{
	WEIR_AUTO_FREE char *first = strndup(user, strcspn(user, ":"));
	uint64_t uid;
	uint64_t gid;

	if (!first)
		return weir_error_no_memory();
	WEIR_TRY(weir_parse_count(first, 0, UINT32_MAX - 1, &uid));
	WEIR_TRY(weir_parse_count(strchr(user, ':') + 1, 0, UINT32_MAX - 1, &gid));
	command->uid = uid;
	command->gid = gid;
	return NULL;
}

static struct weir_error *find_user(struct weir_command *command, const char *user)
{
	enum {
		ENTRY_SIZE = 16 * 1024
	};
	char strings[ENTRY_SIZE];
	struct passwd entry;
	struct passwd *found = NULL;

	if (geteuid())
		return weir_error_create("cannot run the command as %s: only root can", user);
	command->changes_user = true;
	if (strchr(user, ':'))
		return parse_ids(command, user);
	getpwnam_r(user, &entry, strings, sizeof(strings), &found);
	if (!found)
		return weir_error_in_strace(
			weir_error_create("there is no user '%s'; give a name or UID:GID", user),
			"Cannot find user '%s'", user);
	command->uid = entry.pw_uid;
	command->gid = entry.pw_gid;
	command->group_count = NGROUPS_MAX;
	command->groups = calloc(NGROUPS_MAX, sizeof(gid_t));
	if (!command->groups ||
	    getgrouplist(user, entry.pw_gid, command->groups, &command->group_count) < 0)
		return weir_error_no_memory();
	return NULL;
}

struct weir_error *weir_command_prepare(struct weir_command *command, char *const *words,
					char *const *environment, const char *user)
{
	command->words = words;
	command->environment = environment ?: environ;
	struct weir_error *error = find_program(command, words[0]);

	if (error)
		return weir_error_in_strace(error, "Can't stat '%s': %s", words[0],
					    strerrordesc_np(weir_error_errno(error)));
	return user ? find_user(command, user) : NULL;
}

struct weir_error *weir_command_rename(struct weir_command *command, const char *name)
{
	size_t count = 1;

	while (command->words[count])
		count++;
	command->renamed = calloc(count + 1, sizeof(char *));
	if (!command->renamed)
		return weir_error_no_memory();
	command->words = memcpy(command->renamed, command->words, count * sizeof(char *));
	command->renamed[0] = (char *)name;
	return NULL;
}

void weir_command_release(struct weir_command *command)
{
	free(command->path);
	free(command->groups);
	free(command->renamed);
}

int weir_command_exec(const struct weir_command *command)
{
	if (!weir_proc_mount_leave())
		return errno;
	/* The C library's versions would try to reach the other threads of the parent. */
	if (!command->changes_user ||
	    (!syscall(SYS_setgroups, command->group_count, command->groups) &&
	     !syscall(SYS_setresgid, command->gid, command->gid, command->gid) &&
	     !syscall(SYS_setresuid, command->uid, command->uid, command->uid)))
		execve(command->path, command->words, command->environment);
	return errno;
}

int weir_wait_status(const siginfo_t *report)
{
	if (report->si_code == CLD_EXITED)
		return W_EXITCODE(report->si_status, 0);
	return report->si_status | (report->si_code == CLD_DUMPED ? WCOREFLAG : 0);
}
