/* The supervisor's thread: its start, its loop where no tree is held, and its end. */
#include <errno.h>
#include <poll.h>
#include <semaphore.h>
#include <sys/eventfd.h>

#include "base/clock.h"
#include "base/file.h"
#include "capture/supervisor/state.h"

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

static void serve_news(struct weir_supervisor *supervisor)
{
	for (uint32_t news; supervisor->news.consumer && weir_bell_take(&supervisor->news, &news);)
		weir_scope_take_news(supervisor, news);
}

static void arm(struct weir_waitlist *waitlist)
{
	struct weir_supervisor *supervisor =
		WEIR_CONTAINER_OF(waitlist, struct weir_supervisor, waitlist);

	serve_news(supervisor);
	weir_config_serve_stopped(supervisor->config);
}

/* A scope is served while it is empty. Its command, if it has one, only says for how long. */
static bool has_work(const struct weir_supervisor *supervisor)
{
	if (supervisor->stop_wanted || weir_now() >= supervisor->ends_at)
		return false;
	if (supervisor->config->scope)
		return supervisor->command || supervisor->command_fd < 0;
	return supervisor->command || has_live_threads(supervisor);
}

static void serve(struct weir_supervisor *supervisor)
{
	struct pollfd watched[] = {
		{ supervisor->wake_fd, POLLIN },
		{ supervisor->catchers ? weir_catchers_fd(supervisor->catchers) : -1, POLLIN },
		{ supervisor->command_fd, POLLIN },
		{ supervisor->parts->kernel->doorbell_fd, POLLIN },
	};
	struct pollfd *const wake = &watched[0], *const caught = &watched[1],
			     *const end = &watched[2];
	eventfd_t count;

	while (has_work(supervisor)) {
		uint64_t due = weir_waitlist_review(&supervisor->waitlist);

		due = WEIR_MIN(due, supervisor->ends_at);
		if (supervisor->command && end->fd < 0)
			due = WEIR_MIN(due, weir_now() + TIME_BETWEEN_REAPINGS);
		const struct timespec left = weir_timespec(weir_time_between(weir_now(), due));

		ppoll(watched, weir_poll_count(watched, WEIR_COUNT(watched)),
		      due == WEIR_NEVER ? NULL : &left, NULL);
		if (wake->revents)
			eventfd_read(wake->fd, &count);
		serve_news(supervisor);
		if (caught->revents) {
			serve_catchers(supervisor);
			caught->fd = weir_catchers_fd(supervisor->catchers);
		}
		if (end->revents)
			end->fd = -1;
		if (supervisor->command && end->fd < 0 && weir_spawn_reap(supervisor))
			supervisor->command = 0;
	}
}

static void serve_held(struct weir_supervisor *supervisor)
{
	const struct weir_service service = {
		supervisor->command,
		supervisor->ends_at,
		supervisor->config->scope ? weir_scope_take_news : NULL,
		supervisor,
	};

	weir_ptracer_serve(supervisor->ptracer, &service);
}

static void let_go(struct weir_supervisor *supervisor)
{
	struct weir_event_source *source = supervisor->config->source;
	struct weir_kernel *kernel = supervisor->parts->kernel;

	if (supervisor->config->scope ||
	    (supervisor->ptracer ? weir_ptracer_has_threads(supervisor->ptracer)
				 : has_live_threads(supervisor))) {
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
	const struct weir_target *target = launch->target;

	weir_host_prepare(supervisor, &launch->mask);
	if (supervisor->catchers)
		WEIR_TRY(weir_catchers_employ(supervisor->catchers, &supervisor->waitlist));
	if (supervisor->ptracer)
		WEIR_TRY(weir_ptracer_start(supervisor->ptracer, supervisor->children_vanish));
	if (!supervisor->ptracer && supervisor->parts->kernel->doorbell_fd >= 0 &&
	    !weir_bell_map(&supervisor->news, supervisor->parts->kernel->doorbell_fd,
			   WEIR_DOORBELL_SIZE))
		return weir_error_from_errno(errno, "cannot map the ring of threads that join");
	if (target->id_count)
		WEIR_TRY(weir_attach(supervisor, target));
	if (target->command && !target->before_exec)
		return weir_spawn(supervisor, target->command, &launch->mask);
	return supervisor->config->scope ? weir_scope_start(supervisor) : NULL;
}

static void *run(void *argument)
{
	struct launch *launch = argument;
	struct weir_supervisor *supervisor = launch->supervisor;

	launch->error = start(launch);
	bool started = !launch->error;

	supervisor->ends_at = supervisor->config->duration
				      ? weir_now() + supervisor->config->duration
				      : WEIR_NEVER;
	sem_post(&launch->finished);
	pthread_setname_np(pthread_self(), "weir-supervisor");
	if (started && supervisor->ptracer)
		serve_held(supervisor);
	else if (started)
		serve(supervisor);
	supervisor->parts->shown->time_is_up = weir_now() >= supervisor->ends_at;
	weir_spawn_report_failure(supervisor);
	let_go(supervisor);
	supervisor->parts->shown->done = true;
	weir_queue_wake(supervisor->parts->queue);
	return NULL;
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
		while (sem_wait(&launch.finished))
			;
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
	supervisor->waitlist.arm = arm;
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
	weir_bell_unmap(&supervisor->news);
	weir_map_release(&supervisor->adopted, free);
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
