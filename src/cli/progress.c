#include "cli/progress.h"

#include <inttypes.h>

#include "base/clock.h"

#define PATIENCE (500 * WEIR_MILLISECOND)
#define INTERVAL (100 * WEIR_MILLISECOND)
#define ERASE_LINE "\r\033[K"

struct progress progress_start(const char *name, uint64_t total)
{
	return (struct progress){ name, total, isatty(STDERR_FILENO) ? weir_now() + PATIENCE : 0 };
}

void progress_update(struct progress *progress, uint64_t done)
{
	if (!progress->due || weir_now() < progress->due)
		return;
	progress->due = weir_now() + INTERVAL;
	progress->shown = true;
	if (progress->total)
		dprintf(STDERR_FILENO, ERASE_LINE "weir: reading %s: %" PRIu64 "%%", progress->name,
			WEIR_MIN(done, progress->total) * 100 / progress->total);
	else
		dprintf(STDERR_FILENO, ERASE_LINE "weir: reading %s: %" PRIu64 " MiB",
			progress->name, done >> 20);
}

void progress_clear(struct progress *progress)
{
	if (progress->shown)
		dprintf(STDERR_FILENO, ERASE_LINE);
	progress->shown = false;
}
