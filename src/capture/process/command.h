/* A command to run: everything is looked up beforehand, so that only the exec itself is left. */
#pragma once

#include <signal.h>
#include <sys/types.h>

#include "base/error.h"

struct weir_command {
	char *path;
	char *const *words;
	char **renamed; /* the words, if the first has been replaced */
	char *const *environment;
	bool changes_user;
	uid_t uid;
	gid_t gid;
	gid_t *groups;
	int group_count;
};

/* `command` must be zeroed. `environment` and `user`, a name or UID:GID, may be NULL. */
struct weir_error *weir_command_prepare(struct weir_command *command, char *const *words,
					char *const *environment, const char *user);
/* The program is still the one that the first word has named. */
struct weir_error *weir_command_rename(struct weir_command *command, const char *name);
void weir_command_release(struct weir_command *command);
/* Returns only on failure, with the errno. Async-signal-safe. */
int weir_command_exec(const struct weir_command *command);
/* What waitid has said of an end, as waitpid says it. */
int weir_wait_status(const siginfo_t *report);
