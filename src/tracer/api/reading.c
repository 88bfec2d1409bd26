/* Moving from record to record, and the descriptor that says when there is one. */
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>

#include "base/clock.h"
#include "tracer/api/state.h"

static bool watch(const struct weir_tracer *tracer, int fd)
{
	return !epoll_ctl(tracer->fd, EPOLL_CTL_ADD, fd, &(struct epoll_event){ EPOLLIN });
}

/* The pipeline's descriptor knows nothing of the records that have been drained already. */
static void update_bell(struct weir_tracer *tracer)
{
	bool ring = tracer->has_target && (!tracer->caught_up || tracer->bell_stuck);
	eventfd_t count;

	if (tracer->fd < 0 || ring == tracer->ringing)
		return;
	if (ring)
		eventfd_write(tracer->bell, 1);
	else
		eventfd_read(tracer->bell, &count);
	tracer->ringing = ring;
}

static bool watch_pipeline(const struct weir_tracer *tracer)
{
	return !tracer->has_target || tracer->recording ||
	       watch(tracer, weir_capture_fd(tracer->pipeline->capture));
}

void weir_api_watch_target(struct weir_tracer *tracer)
{
	tracer->has_target = true;
	update_bell(tracer);
	/* The target runs already. With the bell stuck, the caller spins but misses nothing. */
	if (tracer->fd >= 0 && !watch_pipeline(tracer))
		tracer->bell_stuck = true;
}

int weir_tracer_fd(struct weir_tracer *tracer)
{
	if (!tracer)
		return -ENOMEM;
	if (tracer->fd >= 0)
		return tracer->fd;
	if ((tracer->fd = epoll_create1(EPOLL_CLOEXEC)) < 0 ||
	    (tracer->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) < 0 ||
	    !watch(tracer, tracer->bell) || !watch_pipeline(tracer)) {
		struct weir_error *error = weir_error_from_errno(errno, "cannot make a descriptor");

		weir_cleanup_close(&tracer->fd);
		weir_cleanup_close(&tracer->bell);
		return weir_api_result(tracer, error);
	}
	update_bell(tracer);
	return tracer->fd;
}

/* Puts one more record into the lines, unless the tracer has caught up with the target. */
static struct weir_error *fetch(struct weir_tracer *tracer)
{
	const struct weir_record *record;

	WEIR_TRY(tracer->recording ? weir_recording_next(tracer->recording, &record)
				   : weir_pipeline_next(tracer->pipeline, &record));
	tracer->over = tracer->recording ? !record : record && record->type == WEIR_RECORD_LEDGER;
	tracer->caught_up = !record && !tracer->over;
	return tracer->caught_up ? NULL : weir_lines_put(&tracer->lines, record);
}

/* Returns false once the deadline has passed. */
static bool wait_for_target(const struct weir_tracer *tracer, int timeout, uint64_t *deadline)
{
	uint64_t now = weir_now();

	*deadline = *deadline ?: now + timeout * WEIR_MILLISECOND;
	if (timeout >= 0 && now >= *deadline)
		return false;
	const struct timespec left = weir_timespec(*deadline - now);

	ppoll(&(struct pollfd){ weir_capture_fd(tracer->pipeline->capture), POLLIN }, 1,
	      timeout < 0 ? NULL : &left, NULL);
	return true;
}

static int give_up(struct weir_tracer *tracer, struct weir_error *error)
{
	weir_tracer_stop(tracer);
	weir_lines_clear(&tracer->lines);
	tracer->over = true;
	tracer->caught_up = false;
	return weir_api_result(tracer, error);
}

static int advance(struct weir_tracer *tracer, int timeout)
{
	/* What is left of the last round does not count as having looked. */
	bool looked = tracer->caught_up;
	struct weir_error *error = NULL;
	uint64_t deadline = 0;

	if (tracer->recording && tracer->stop_wanted)
		return give_up(tracer, NULL);
	while (!weir_lines_next(&tracer->lines)) {
		if (tracer->over)
			return 0;
		if ((error = fetch(tracer)))
			return give_up(tracer, error);
		if (!tracer->caught_up)
			continue;
		if (!wait_for_target(tracer, timeout, &deadline) && looked)
			return weir_api_fail_safely(tracer, EAGAIN, "there is no record yet");
		looked = true;
	}
	tracer->has_ledger |= !strcmp(tracer->lines.type, "ledger");
	return 1;
}

int weir_tracer_next(struct weir_tracer *tracer, int timeout)
{
	if (!tracer)
		return -ENOMEM;
	if (!tracer->has_target)
		return weir_api_fail(
			tracer, EBADFD,
			"cannot read before there is a target; spawn, attach or open one");
	weir_api_hide_thread(tracer, 1);
	int result = advance(tracer, timeout);

	update_bell(tracer);
	weir_api_hide_thread(tracer, -1);
	return result;
}
