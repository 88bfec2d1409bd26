/* Making the file for a recording: private, and without destroying the one before. */
#pragma once

#include "base/error.h"

/* Creates `path` with mode 0600. A file that is there already becomes PATH.old. */
struct weir_error *weir_recording_file_create(const char *path, int *fd);
