/* strace's -D: the command takes weir's place as the child of whoever started it. */
#pragma once

#include "tracer/pipeline.h"

/* Each is one -D more. */
enum daemon_kind {
	DAEMON_NONE,
	DAEMON_GRANDCHILD,
	DAEMON_GROUP,	/* in a process group of its own */
	DAEMON_SESSION, /* in a session of its own */
};

/* Returns in a new process, which traces this one. This one execs the command, or exits. */
struct weir_error *daemon_start(struct weir_pipeline *pipeline, char **words,
				enum daemon_kind kind);
