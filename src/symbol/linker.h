/* Asks a command's own dynamic linker which libraries it will load, as ldd does. */
#pragma once

#include "base/buffer.h"
#include "symbol/module.h"

/* How a command will be run. */
struct weir_launch {
	const char *path;	  /* after the search of PATH */
	char *const *environment; /* ends with NULL */
	bool changes_user;
	uid_t uid;
	gid_t gid;
	bool is_not_run; /* it is only looked at, so only a linker of the system is trusted */
};

/* The value of a variable in an environment, or NULL. */
const char *weir_environment_get(char *const *environment, const char *name);

/*
 * Appends the paths, each with its NUL, in the order in which symbols are searched. `extra` may
 * name one more library to look for. Returns false if the linker gives no answer. No code of the
 * program or its libraries runs.
 */
bool weir_linker_list(const struct weir_module *executable, const struct weir_launch *launch,
		      const char *extra, struct weir_buffer *paths);
