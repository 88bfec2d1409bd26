#include "cli/interval.h"

#include <errno.h>
#include <string.h>
#include <sys/timerfd.h>

#include "base/clock.h"
#include "base/units.h"

#define SHORTEST_INTERVAL (10 * WEIR_MILLISECOND)

struct weir_error *interval_parse(const char *text, uint64_t *nanoseconds)
{
	WEIR_TRY(weir_parse_time(text, nanoseconds));
	if (!strpbrk(text, "smSM"))
		*nanoseconds /= WEIR_SECOND / WEIR_MILLISECOND;
	if (*nanoseconds < SHORTEST_INTERVAL)
		return weir_error_create(
			"'%s' is less than 10ms; a bare number is milliseconds, so write 1000 or 1s",
			text);
	return NULL;
}

struct weir_error *interval_start(uint64_t nanoseconds, int *fd)
{
	const struct itimerspec times = { weir_timespec(nanoseconds), weir_timespec(nanoseconds) };

	*fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
	if (*fd < 0 || timerfd_settime(*fd, 0, &times, NULL))
		return weir_error_from_errno(errno, "cannot make a timer");
	return NULL;
}

bool interval_is_over(int fd)
{
	uint64_t count;

	return read(fd, &count, sizeof(count)) == sizeof(count);
}
