/* What the commands that read recordings share: opening one, and passing its records on. */
#pragma once

#include "cli/progress.h"
#include "model/model.h"
#include "store/recording.h"

struct reading {
	const char *name; /* for messages */
	int fd;
	uint64_t size; /* or 0 */
	struct weir_recording *recording;
	const struct weir_record *run; /* valid until reading_run() */
	struct progress progress;
};

/* "-" is standard input. Close it also after a failure. */
struct weir_error *reading_open(struct reading *reading, const char *path);
/* For a command that takes several recordings. The list ends with NULL. */
struct weir_error *reading_check_paths(char *const *paths);
void reading_close(struct reading *reading);

/* Passes all records to `sink`, which ends in `model`, and finishes it. Then says the caveats. */
struct weir_error *reading_run(struct reading *reading, struct weir_sink *sink,
			       struct weir_model *model, bool shows_progress);
/* The same for one of several recordings, whose notices and losses are told under its name. */
struct weir_error *reading_run_among_others(struct reading *reading, struct weir_model *model);

/* As fail(), but if the reader of the output has seen enough, as head has, dies of SIGPIPE. */
int fail_after_output(struct weir_error *error);
