/* The holds that are not parks, and the deadlines of repairs. */
#include "base/clock.h"
#include "capture/ptrace/state.h"

/* What a hold waits for never comes if the other thread was killed at the wrong moment. */
#define LONGEST_HOLD WEIR_SECOND

bool weir_watch_deadline(struct weir_ptracer *ptracer, struct tracee *tracee)
{
	ptracer->review_wanted = true;
	if (tracee->is_listed)
		return true;
	tracee->is_listed = weir_buffer_reserve(&ptracer->held, sizeof(tracee->tid));
	ptracer->held.failed = false;
	if (tracee->is_listed)
		weir_buffer_append(&ptracer->held, &tracee->tid, sizeof(tracee->tid));
	return tracee->is_listed;
}

static uint64_t find_deadline(const struct weir_ptracer *ptracer, const struct tracee *tracee)
{
	if (tracee->hold == NOT_HELD || tracee->hold == HELD_PARKED)
		return weir_repair_deadline(&tracee->repair) ?: WEIR_NEVER;
	if (ptracer->detaching ||
	    (tracee->hold == HELD_YIELDING && !weir_yield_is_pending(ptracer)))
		return 0;
	return tracee->hold == HELD_DELAYED ? tracee->delay_end : tracee->held_since + LONGEST_HOLD;
}

static void expire(struct weir_ptracer *ptracer, struct tracee *tracee)
{
	weir_tracee_announce(ptracer, tracee, NULL);
	if (tracee->hold == NOT_HELD)
		weir_repair_expire(&tracee->repair, tracee->tid);
	else if (tracee->hold == HELD_DELAYED)
		weir_tracee_resume(ptracer, tracee, tracee->delayed_signal);
	else
		weir_resume_with_held_signals(ptracer, tracee);
}

static void review_all(struct weir_ptracer *ptracer, uint64_t now)
{
	pid_t *kept = WEIR_BUFFER_ITEMS(&ptracer->held, pid_t);
	size_t count = 0;

	ptracer->review_due_at = WEIR_NEVER;
	ptracer->review_wanted = false;
	weir_for_each_item(pid_t, tid, &ptracer->held) {
		struct tracee *tracee = weir_tracee_find(ptracer, *tid);
		uint64_t deadline = tracee ? find_deadline(ptracer, tracee) : WEIR_NEVER;

		if (tracee)
			tracee->is_listed = deadline > now && deadline != WEIR_NEVER;
		if (deadline <= now) {
			expire(ptracer, tracee);
		} else if (deadline != WEIR_NEVER) {
			kept[count++] = *tid;
			ptracer->review_due_at = WEIR_MIN(ptracer->review_due_at, deadline);
			/* Any stop can end that hold. */
			ptracer->review_wanted |= tracee->hold == HELD_YIELDING;
		}
	}
	ptracer->held.size = count * sizeof(*kept);
}

void weir_review_held(struct weir_ptracer *ptracer)
{
	uint64_t alarm = weir_waitlist_review(ptracer->waitlist);

	if (ptracer->held.size) {
		uint64_t now = weir_now();

		if (ptracer->review_wanted || ptracer->detaching || now >= ptracer->review_due_at)
			review_all(ptracer, now);
		alarm = WEIR_MIN(alarm, ptracer->review_due_at);
	}
	/* The doorbell keeps only the earliest alarm, which may just have rung. */
	if (alarm != WEIR_NEVER)
		weir_doorbell_set_alarm(&ptracer->doorbell, alarm);
}
