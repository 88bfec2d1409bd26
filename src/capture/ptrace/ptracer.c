/* The loop over waitid, and detaching. */
#include <errno.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "capture/ptrace/state.h"

enum {
	FEWEST_STOPS_BETWEEN_SWEEPS = 16,
	/* A sweep that finds one in this many threads stopped is cheaper than waiting for any. */
	WORTHWHILE_SHARE = 16,
	/* A sweep that is not worthwhile is put off until it costs each stop at most this many
	 * calls. */
	MOST_IDLE_ASKED_PER_STOP = 2,
};

/* How long detaching waits for parks that are on their way. */
#define DETACH_PATIENCE WEIR_SECOND

struct weir_error *weir_ptracer_create(const struct weir_parts *parts,
				       struct weir_waitlist *waitlist,
				       struct weir_ptracer **created)
{
	struct weir_ptracer *ptracer = *created = malloc(sizeof(*ptracer));

	if (!ptracer)
		return weir_error_no_memory();
	*ptracer = (struct weir_ptracer){
		weir_park_holder,
		parts,
		parts->config,
		parts->calls,
		parts->kernel,
		parts->queue,
		parts->shown,
		waitlist,
		parts->kernel ? parts->kernel->marks : NULL,
		.collector.walker = parts->config->walker,
	};
	waitlist->holder = &ptracer->holder;
	if (ptracer->marks &&
	    !weir_bell_map(&ptracer->bell, parts->kernel->doorbell_fd, WEIR_DOORBELL_SIZE))
		return weir_error_from_errno(errno, "cannot map the ring of requests to park");
	return NULL;
}

void weir_ptracer_destroy(struct weir_ptracer *ptracer)
{
	if (!ptracer)
		return;
	/* A join returns a moment before the kernel has detached the threads. */
	while (ptracer->tracees.count && !tgkill(getpid(), ptracer->tid, 0))
		sched_yield();
	weir_bell_unmap(&ptracer->bell);
	weir_map_release(&ptracer->tracees, weir_tracee_destroy);
	weir_buffer_release(&ptracer->held);
	weir_buffer_release(&ptracer->spared);
	weir_buffer_release(&ptracer->swept);
	weir_buffer_release(&ptracer->record);
	weir_collector_release(&ptracer->collector);
	free(ptracer);
}

static struct weir_error *start_doorbell(struct weir_ptracer *ptracer)
{
	return weir_doorbell_start(&ptracer->doorbell,
				   ptracer->kernel ? ptracer->kernel->doorbell_fd : -1);
}

struct weir_error *weir_ptracer_start(struct weir_ptracer *ptracer, bool children_vanish)
{
	ptracer->tid = gettid();
	ptracer->children_vanish = children_vanish;
	return start_doorbell(ptracer);
}

static void answer_doorbell(struct weir_ptracer *ptracer, const siginfo_t *report)
{
	if (weir_doorbell_answer(&ptracer->doorbell, report))
		return;
	WEIR_CLEANUP(weir_error_destroy_at) struct weir_error *error = start_doorbell(ptracer);

	if (error) {
		weir_queue_notice(ptracer->queue, "%s; detaching", weir_error_message(error));
		ptracer->stop_wanted = true;
	}
}

/* CLONE_PTRACE hands a child to weir even without -f. An exec gives a known thread a new id. */
static bool is_uninvited(const struct weir_ptracer *ptracer, const siginfo_t *report)
{
	return !ptracer->config->follow && !weir_tracee_find(ptracer, report->si_pid) &&
	       report->si_status >> 8 != PTRACE_EVENT_EXEC;
}

/* Handles what is not a ptrace stop, and else returns the thread that has stopped. */
static struct tracee *sort_report(struct weir_ptracer *ptracer, const siginfo_t *report)
{
	pid_t tid = report->si_pid;

	if (tid == ptracer->doorbell.pid) {
		answer_doorbell(ptracer, report);
	} else if (report->si_code == CLD_STOPPED) {
		weir_tracee_consume_stop(tid);
	} else if (report->si_code != CLD_TRAPPED) {
		weir_handle_end(ptracer, report);
	} else if (is_uninvited(ptracer, report)) {
		ptrace(PTRACE_DETACH, tid, NULL, NULL);
	} else {
		struct tracee *tracee =
			weir_tracee_find(ptracer, tid) ?: weir_tracee_discover(ptracer, tid, NULL);

		if (!tracee) {
			ptracer->shown->gave_up = true;
			ptrace(PTRACE_DETACH, tid, NULL, NULL);
		}
		return tracee;
	}
	return NULL;
}

/* Returns whether there was something to report. */
static bool serve_one(struct weir_ptracer *ptracer, pid_t tid, int flags)
{
	siginfo_t report;

	if (!weir_wait_peek(ptracer, tid, &report, flags))
		return false;
	struct tracee *tracee = sort_report(ptracer, &report);

	if (tracee)
		weir_handle_stop(ptracer, tracee, report.si_status);
	return true;
}

/*
 * Waiting for any thread walks the kernel's list of them, and favours those at its head. Asking
 * for each by its id is fair, and takes constant time. Returns how many were served.
 */
static size_t sweep(struct weir_ptracer *ptracer)
{
	struct weir_buffer *ids = &ptracer->swept;
	size_t served = 0;

	ids->size = 0;
	weir_map_for_each(slot, &ptracer->tracees) {
		const struct tracee *tracee = slot->value;

		if (tracee->hold != HELD_PARKED)
			weir_buffer_append(ids, &tracee->tid, sizeof(tracee->tid));
	}
	ids->failed = false;
	weir_for_each_item(pid_t, tid, ids)
		served += serve_one(ptracer, *tid, WNOHANG);
	return served;
}

/* A child of a thread that was killed in its fork is known only by its own first stop. */
static bool has_work(struct weir_ptracer *ptracer)
{
	const struct weir_service *service = &ptracer->service;
	siginfo_t report;

	if (service->ends_at != WEIR_NEVER) {
		if (weir_now() >= service->ends_at)
			return false;
		weir_doorbell_set_alarm(&ptracer->doorbell, service->ends_at);
	}
	if (service->take_news)
		return !service->command || ptracer->command;
	return ptracer->tracees.count || (ptracer->command && !ptracer->children_vanish) ||
	       weir_wait_peek(ptracer, 0, &report, WNOHANG);
}

void weir_ptracer_serve(struct weir_ptracer *ptracer, const struct weir_service *service)
{
	ptracer->service = *service;
	ptracer->command = service->command;
	for (size_t stops = 0; !ptracer->stop_wanted && has_work(ptracer); stops++) {
		size_t threads = ptracer->tracees.count;
		size_t many = FEWEST_STOPS_BETWEEN_SWEEPS + threads / WORTHWHILE_SHARE;
		bool is_due =
			stops >= FEWEST_STOPS_BETWEEN_SWEEPS + threads / MOST_IDLE_ASKED_PER_STOP;

		if (!serve_one(ptracer, 0, 0) && errno != EINTR)
			break;
		if (threads > 1 && is_due && sweep(ptracer) < many)
			stops = 0;
		weir_park_answer_bell(ptracer);
		weir_review_held(ptracer);
		weir_vanish_review(ptracer);
	}
}

bool weir_ptracer_keep(const struct weir_ptracer *ptracer, pid_t tid)
{
	struct tracee *tracee = weir_tracee_find(ptracer, tid);

	if (tracee)
		tracee->leaving = false;
	return tracee;
}

void weir_ptracer_leave(struct weir_ptracer *ptracer, pid_t tid)
{
	struct tracee *tracee = weir_tracee_find(ptracer, tid);

	if (!tracee)
		return;
	tracee->leaving = true;
	if (!tracee->hold)
		ptrace(PTRACE_INTERRUPT, tid, NULL, NULL);
}

bool weir_ptracer_has_threads(const struct weir_ptracer *ptracer)
{
	return ptracer->tracees.count;
}

/* A thread must stop once more for its park, for the siginfo of a signal, or to end a repair. */
static bool await_stops(struct weir_ptracer *ptracer)
{
	bool found = false;

	weir_map_for_each(slot, &ptracer->tracees) {
		const struct tracee *tracee = slot->value;
		const struct weir_mark *request = weir_park_find_request(ptracer, tracee->tid);

		if (tracee->repair.phase)
			ptrace(PTRACE_INTERRUPT, tracee->tid, NULL, NULL);
		found |= tracee->repair.phase || tracee->resent_signals.size ||
			 (request && weir_mark_state(request, tracee->tid) == WEIR_TAKING);
	}
	return found;
}

void weir_ptracer_let_go(struct weir_ptracer *ptracer)
{
	const struct timespec pause = weir_timespec(200 * WEIR_MICROSECOND);
	uint64_t deadline = weir_now() + DETACH_PATIENCE;

	ptracer->detaching = ptracer->waitlist->is_closing = true;
	weir_review_held(ptracer);
	while (await_stops(ptracer) && weir_now() < deadline) {
		serve_one(ptracer, 0, WNOHANG);
		sweep(ptracer);
		weir_review_held(ptracer);
		nanosleep(&pause, NULL);
	}
	weir_doorbell_end(&ptracer->doorbell);
}

void weir_ptracer_expect_filter(struct weir_ptracer *ptracer)
{
	ptracer->is_filtered = true;
}

void weir_ptracer_wake(struct weir_ptracer *ptracer)
{
	weir_doorbell_ring(&ptracer->doorbell);
}

void weir_ptracer_stop(struct weir_ptracer *ptracer)
{
	ptracer->stop_wanted = true;
	weir_ptracer_wake(ptracer);
}
