/* One line on the terminal that says how far a long job has got, and leaves no trace. */
#pragma once

#include "base/macros.h"

struct progress {
	const char *name;
	uint64_t total; /* in bytes, or 0 if that is not known */
	uint64_t due;	/* the time of the next update, or 0 for never */
	bool shown;
};

/* Does nothing unless standard error is a terminal. */
struct progress progress_start(const char *name, uint64_t total);
void progress_update(struct progress *progress, uint64_t done);
/* Before anything else goes to the terminal. The next update brings it back. */
void progress_clear(struct progress *progress);
