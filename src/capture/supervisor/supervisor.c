/* The supervisor's thread: its start, its loop where no tree is held, and its end. */
#include <errno.h>
#include <poll.h>
#include <semaphore.h>
#include <sys/eventfd.h>

#include "base/clock.h"
#include "capture/supervisor/state.h"

/* One that takes longer is taken to wait for an exec. */
#define LONGEST_SEIZE (50 * WEIR_MILLISECOND)
#define TIME_BETWEEN_REAPINGS WEIR_MILLISECOND

struct launch {
	struct weir_supervisor *supervisor;
	const struct weir_target *target;
	sigset_t mask;
	struct weir_error *error;
	sem_t finished;
};

static bool has_live_threads(const struct weir_supervisor *supervisor)
{
	const struct weir_kernel *kernel = supervisor->parts->kernel;

	return kernel && kernel->control->live_threads > 0;
}

static void serve_catchers(struct weir_supervisor *supervisor)
{
	WEIR_CLEANUP(weir_error_destroy_at)
	struct weir_error *error = weir_catchers_serve(supervisor->catchers);

	if (error) {
		weir_queue_notice(supervisor->parts->queue, "%s; detaching",
				  weir_error_message(error));
		supervisor->stop_wanted = true;
	}
}

static void serve(struct weir_supervisor *supervisor)
{
	struct pollfd watched[] = {
		{ supervisor->wake_fd, POLLIN },
		{ supervisor->catchers ? weir_catchers_fd(supervisor->catchers) : -1, POLLIN },
		{ supervisor->command_fd, POLLIN },
	};
	struct pollfd *const wake = &watched[0], *const news = &watched[1],
			     *const end = &watched[2];
	eventfd_t count;

	while (!supervisor->stop_wanted && (supervisor->command || has_live_threads(supervisor))) {
		uint64_t due = weir_waitlist_review(&supervisor->waitlist);

		if (supervisor->command && end->fd < 0)
			due = WEIR_MIN(due, weir_now() + TIME_BETWEEN_REAPINGS);
		const struct timespec left = weir_timespec(weir_time_between(weir_now(), due));

		ppoll(watched, WEIR_COUNT(watched), due == WEIR_NEVER ? NULL : &left, NULL);
		if (wake->revents)
			eventfd_read(wake->fd, &count);
		if (news->revents) {
			serve_catchers(supervisor);
			news->fd = weir_catchers_fd(supervisor->catchers);
		}
		if (end->revents)
			end->fd = -1;
		if (supervisor->command && end->fd < 0 && weir_spawn_reap(supervisor))
			supervisor->command = 0;
	}
}

static void let_go(struct weir_supervisor *supervisor)
{
	struct weir_event_source *source = supervisor->config->source;
	struct weir_kernel *kernel = supervisor->parts->kernel;

	if (supervisor->ptracer ? weir_ptracer_has_threads(supervisor->ptracer)
				: has_live_threads(supervisor)) {
		/* First, or perf would count hits that the programs no longer take, as lost. */
		if (source)
			source->close(source);
		if (kernel)
			weir_kernel_close(kernel);
	}
	if (supervisor->ptracer)
		weir_ptracer_let_go(supervisor->ptracer);
	if (supervisor->catchers)
		weir_catchers_let_go(supervisor->catchers);
}

static struct weir_error *start(struct launch *launch)
{
	struct weir_supervisor *supervisor = launch->supervisor;

	weir_host_prepare(supervisor, &launch->mask);
	if (supervisor->catchers)
		WEIR_TRY(weir_catchers_employ(supervisor->catchers, &supervisor->waitlist));
	if (supervisor->ptracer)
		WEIR_TRY(weir_ptracer_start(supervisor->ptracer, supervisor->children_vanish));
	if (!launch->target->id_count)
		return weir_spawn(supervisor, launch->target->command, &launch->mask);
	return weir_attach(supervisor, launch->target);
}

static void *run(void *argument)
{
	struct launch *launch = argument;
	struct weir_supervisor *supervisor = launch->supervisor;

	launch->error = start(launch);
	bool started = !launch->error;

	sem_post(&launch->finished);
	pthread_setname_np(pthread_self(), "weir-supervisor");
	if (started && supervisor->ptracer)
		weir_ptracer_serve(supervisor->ptracer, supervisor->command);
	else if (started)
		serve(supervisor);
	weir_spawn_report_failure(supervisor);
	let_go(supervisor);
	supervisor->parts->shown->done = true;
	weir_queue_wake(supervisor->parts->queue);
	return NULL;
}

static void await_start(struct launch *launch)
{
	for (;;) {
		const struct timespec limit = weir_timespec(weir_now() + LONGEST_SEIZE);

		if (!sem_clockwait(&launch->finished, CLOCK_MONOTONIC, &limit))
			return;
		if (launch->supervisor->ptracer)
			weir_ptracer_watch_seizing(launch->supervisor->ptracer);
	}
}

static struct weir_error *launch_thread(struct weir_supervisor *supervisor,
					const struct weir_target *target)
{
	struct launch launch = { supervisor, target };
	pthread_t thread;
	sigset_t all;

	sem_init(&launch.finished, 0, 0);
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &launch.mask);
	int failure = pthread_create(&thread, NULL, run, &launch);

	if (!failure) {
		supervisor->thread = thread;
		await_start(&launch);
	}
	pthread_sigmask(SIG_SETMASK, &launch.mask, NULL);
	return failure ? weir_error_from_errno(failure, "cannot start the supervisor's thread")
		       : launch.error;
}

WEIR_DEFINE_CLEANUP(struct weir_supervisor, weir_supervisor_destroy)

struct weir_error *weir_supervisor_create(const struct weir_parts *parts,
					  struct weir_catchers *catchers,
					  const struct weir_target *target,
					  struct weir_supervisor **created)
{
	WEIR_CLEANUP(weir_supervisor_destroy_at)
	struct weir_supervisor *supervisor = calloc(1, sizeof(*supervisor));

	if (!supervisor)
		return weir_error_no_memory();
	supervisor->parts = parts;
	supervisor->config = parts->config;
	supervisor->catchers = catchers;
	supervisor->wake_fd = supervisor->command_fd = supervisor->exec_failure = -1;
	weir_waitlist_init(&supervisor->waitlist, parts);
	if (parts->way == WEIR_WAY_HELD)
		WEIR_TRY(weir_ptracer_create(parts, &supervisor->waitlist, &supervisor->ptracer));
	else if ((supervisor->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) < 0)
		return weir_error_from_errno(errno, "cannot start the supervisor's thread");
	WEIR_TRY(launch_thread(supervisor, target));
	*created = WEIR_TAKE(supervisor);
	return NULL;
}

void weir_supervisor_destroy(struct weir_supervisor *supervisor)
{
	if (!supervisor)
		return;
	if (supervisor->thread) {
		weir_supervisor_stop(supervisor);
		pthread_join(supervisor->thread, NULL);
	}
	weir_ptracer_destroy(supervisor->ptracer);
	weir_waitlist_release(&supervisor->waitlist);
	weir_cleanup_close(&supervisor->wake_fd);
	weir_cleanup_close(&supervisor->command_fd);
	weir_cleanup_close(&supervisor->exec_failure);
	free(supervisor);
}

void weir_supervisor_note_drained(struct weir_supervisor *supervisor, uint64_t time)
{
	bool kick_is_due = weir_waitlist_note_drained(&supervisor->waitlist, time);

	if (supervisor->ptracer && kick_is_due)
		weir_ptracer_wake(supervisor->ptracer);
	/* The end of the last thread wakes only the reader. */
	else if (!supervisor->ptracer && (kick_is_due || !has_live_threads(supervisor)))
		eventfd_write(supervisor->wake_fd, 1);
}

void weir_supervisor_stop(struct weir_supervisor *supervisor)
{
	supervisor->stop_wanted = true;
	if (supervisor->ptracer)
		weir_ptracer_stop(supervisor->ptracer);
	else
		eventfd_write(supervisor->wake_fd, 1);
}
