/* The supervisor's thread: its start, its loop over waitid, and detaching. */
#include <bpf/bpf.h>
#include <errno.h>
#include <semaphore.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "capture/ptrace/state.h"

enum {
	FEWEST_STOPS_BETWEEN_SWEEPS = 16,
	/* A sweep that finds one in this many threads stopped is cheaper than waiting for any. */
	WORTHWHILE_SHARE = 16,
	/* After one that is not, the next waits so long that it adds this few calls to each stop.
	 */
	MOST_IDLE_ASKED_PER_STOP = 2,
};

/* How long detaching waits for parks that are on their way. */
#define DETACH_PATIENCE WEIR_SECOND
/* One that takes longer is taken to wait for an exec. */
#define LONGEST_SEIZE (50 * WEIR_MILLISECOND)

struct launch {
	struct weir_supervisor *supervisor;
	const struct weir_target *target;
	sigset_t mask;
	struct weir_error *error;
	sem_t finished;
};

static struct weir_error *start_guardian(struct weir_supervisor *supervisor)
{
	bool parks = supervisor->kernel && !supervisor->config->drop;

	return weir_guardian_start(&supervisor->guardian,
				   parks ? supervisor->kernel->parks_fd : -1);
}

static void answer_guardian(struct weir_supervisor *supervisor, const siginfo_t *report)
{
	if (weir_guardian_answer(&supervisor->guardian, report))
		return;
	WEIR_CLEANUP(weir_error_destroy_at) struct weir_error *error = start_guardian(supervisor);

	if (error) {
		weir_queue_notice(supervisor->queue, "%s; detaching", weir_error_message(error));
		supervisor->stop_wanted = true;
	}
}

/* Handles what is not a ptrace stop, and else returns the thread that has stopped. */
static struct tracee *sort_report(struct weir_supervisor *supervisor, const siginfo_t *report)
{
	pid_t tid = report->si_pid;

	if (tid == supervisor->guardian.pid) {
		answer_guardian(supervisor, report);
	} else if (report->si_code == CLD_STOPPED) {
		weir_tracee_consume_stop(tid);
	} else if (report->si_code != CLD_TRAPPED) {
		weir_handle_end(supervisor, report);
	} else {
		struct tracee *tracee = weir_tracee_find(supervisor, tid)
						?: weir_tracee_discover(supervisor, tid, NULL);

		if (!tracee) {
			supervisor->shown.gave_up = true;
			ptrace(PTRACE_DETACH, tid, NULL, NULL);
		}
		return tracee;
	}
	return NULL;
}

/* Returns whether there was something to report. */
static bool serve_one(struct weir_supervisor *supervisor, pid_t tid, int flags)
{
	siginfo_t report;

	if (!weir_wait_peek(supervisor, tid, &report, flags))
		return false;
	struct tracee *tracee = sort_report(supervisor, &report);

	if (tracee)
		weir_handle_stop(supervisor, tracee, report.si_status);
	return true;
}

/*
 * Waiting for any thread walks the kernel's list of them, and favours those at its head. Asking
 * for each by its id is fair, and takes constant time. Returns how many were served.
 */
static size_t sweep(struct weir_supervisor *supervisor)
{
	struct weir_buffer *ids = &supervisor->swept;
	size_t served = 0;

	ids->size = 0;
	weir_map_for_each(slot, &supervisor->tracees) {
		const struct tracee *tracee = slot->value;

		if (tracee->hold != HELD_PARKED)
			weir_buffer_append(ids, &tracee->tid, sizeof(tracee->tid));
	}
	ids->failed = false;
	weir_for_each_item(pid_t, tid, ids)
		served += serve_one(supervisor, *tid, WNOHANG);
	return served;
}

/* A child of a thread that was killed in its fork is known only by its own first stop. */
static bool has_work(struct weir_supervisor *supervisor)
{
	siginfo_t report;

	return supervisor->tracees.count || (supervisor->command && !supervisor->children_vanish) ||
	       weir_wait_peek(supervisor, 0, &report, WNOHANG);
}

static void serve(struct weir_supervisor *supervisor)
{
	for (size_t stops = 0; !supervisor->stop_wanted && has_work(supervisor); stops++) {
		size_t threads = supervisor->tracees.count;
		size_t many = FEWEST_STOPS_BETWEEN_SWEEPS + threads / WORTHWHILE_SHARE;
		bool is_due =
			stops >= FEWEST_STOPS_BETWEEN_SWEEPS + threads / MOST_IDLE_ASKED_PER_STOP;

		if (!serve_one(supervisor, 0, 0) && errno != EINTR)
			break;
		if (threads > 1 && is_due && sweep(supervisor) < many)
			stops = 0;
		weir_review_held(supervisor);
		weir_vanish_review(supervisor);
	}
}

static bool any_park_in_flight(const struct weir_supervisor *supervisor)
{
	pid_t tid;

	for (void *after = NULL;
	     supervisor->kernel && !bpf_map_get_next_key(supervisor->kernel->parks_fd, after, &tid);
	     after = &tid) {
		if (weir_tracee_find(supervisor, tid))
			return true;
	}
	return false;
}

/* Each must stop once more, to get its siginfo back. */
static bool any_signal_in_flight(const struct weir_supervisor *supervisor)
{
	weir_map_for_each(slot, &supervisor->tracees) {
		if (((const struct tracee *)slot->value)->resent_signals.size)
			return true;
	}
	return false;
}

/*
 * Takes back the parks. The kernel detaches the threads when this one ends, which unlike
 * PTRACE_DETACH does not need them stopped, and so interrupts no call.
 */
static void let_go(struct weir_supervisor *supervisor)
{
	const struct timespec pause = weir_timespec(200 * WEIR_MICROSECOND);

	if (!supervisor->tracees.count)
		return;
	/* First, or perf would count hits that the programs no longer take, and they would be lost.
	 */
	if (supervisor->config->source)
		supervisor->config->source->close(supervisor->config->source);
	if (supervisor->kernel)
		weir_kernel_close(supervisor->kernel);
	supervisor->detaching = true;
	uint64_t deadline = weir_now() + DETACH_PATIENCE;

	weir_review_held(supervisor);
	while ((any_park_in_flight(supervisor) || any_signal_in_flight(supervisor)) &&
	       weir_now() < deadline) {
		serve_one(supervisor, 0, WNOHANG);
		sweep(supervisor);
		weir_review_held(supervisor);
		nanosleep(&pause, NULL);
	}
}

static struct weir_error *start(struct launch *launch)
{
	struct weir_supervisor *supervisor = launch->supervisor;

	supervisor->tid = gettid();
	weir_host_prepare(supervisor, &launch->mask);
	WEIR_TRY(start_guardian(supervisor));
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
	if (started)
		serve(supervisor);
	let_go(supervisor);
	weir_guardian_end(&supervisor->guardian);
	supervisor->shown.done = true;
	weir_queue_wake(supervisor->queue);
	return NULL;
}

static void await_start(struct launch *launch)
{
	for (pid_t before = 0;;) {
		const struct timespec limit = weir_timespec(weir_now() + LONGEST_SEIZE);

		if (!sem_clockwait(&launch->finished, CLOCK_MONOTONIC, &limit))
			return;
		pid_t seizing = launch->supervisor->seizing_tid;

		if (seizing && seizing == before)
			weir_vanish_let_exec_pass(launch->supervisor->seizing_pid);
		before = seizing;
	}
}

struct weir_error *weir_supervisor_create(const struct weir_capture_config *config,
					  enum weir_calls_from calls, struct weir_kernel *kernel,
					  struct weir_queue *queue,
					  const struct weir_target *target,
					  struct weir_supervisor **created)
{
	struct weir_supervisor *supervisor = calloc(1, sizeof(*supervisor));
	struct launch launch = { supervisor, target };
	sigset_t all;

	if (!supervisor)
		return weir_error_no_memory();
	supervisor->config = config;
	supervisor->calls = calls;
	supervisor->kernel = kernel;
	supervisor->queue = queue;
	supervisor->kick_wanted_at = UINT64_MAX;
	supervisor->exec_failure = -1;
	supervisor->collector.walker = config->walker;
	sem_init(&launch.finished, 0, 0);
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &launch.mask);
	int failure = pthread_create(&supervisor->thread, NULL, run, &launch);

	if (!failure)
		await_start(&launch);
	pthread_sigmask(SIG_SETMASK, &launch.mask, NULL);
	if (failure) {
		free(supervisor);
		return weir_error_from_errno(failure, "cannot start the supervisor's thread");
	}
	if (launch.error)
		weir_supervisor_destroy(supervisor);
	else
		*created = supervisor;
	return launch.error;
}

void weir_supervisor_destroy(struct weir_supervisor *supervisor)
{
	if (!supervisor)
		return;
	weir_supervisor_stop(supervisor);
	pthread_join(supervisor->thread, NULL);
	/* The join returns a moment before the kernel has detached the threads. */
	while (supervisor->tracees.count && !tgkill(getpid(), supervisor->tid, 0))
		sched_yield();
	weir_map_release(&supervisor->tracees, weir_tracee_destroy);
	weir_buffer_release(&supervisor->held);
	weir_buffer_release(&supervisor->spared);
	weir_buffer_release(&supervisor->swept);
	weir_buffer_release(&supervisor->record);
	weir_collector_release(&supervisor->collector);
	weir_cleanup_close(&supervisor->exec_failure);
	free(supervisor);
}

const struct weir_supervision *weir_supervisor_state(const struct weir_supervisor *supervisor)
{
	return &supervisor->shown;
}

void weir_supervisor_note_drained(struct weir_supervisor *supervisor, uint64_t time)
{
	supervisor->drained_until = time;
	if (supervisor->kick_wanted_at < time)
		weir_guardian_ring(&supervisor->guardian);
}

void weir_supervisor_stop(struct weir_supervisor *supervisor)
{
	supervisor->stop_wanted = true;
	weir_guardian_ring(&supervisor->guardian);
}
