/* Making the file for a recording: private, and without destroying the one before. */
#pragma once

#include "base/stream.h"

#define WEIR_DEFAULT_RECORDING "trace.weir"

/* All zeros has nothing to close. */
struct weir_recording_file {
	struct weir_stream stream;
	char *made; /* the path, if the file is new */
	char *old;  /* where the one before has gone, or NULL */
};

/* Creates `path`, which is not copied, with mode 0600. A file that is there becomes PATH.old. */
struct weir_error *weir_recording_file_create(struct weir_recording_file *file, const char *path);
/* A file that nothing was written to goes again, and the one before comes back. */
void weir_recording_file_close(struct weir_recording_file *file);
