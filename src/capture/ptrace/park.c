/* Parking a thread of a held tree: at the stop that it has asked for, or for a full queue. */
#include "base/clock.h"
#include "capture/ptrace/state.h"

enum {
	DEFAULT_QUEUE_LIMIT = 2 << 20,
	/* An interruption can come late. A thread that has needed one is likely to park again soon.
	 */
	STEPS_AFTER_INTERRUPTION = 32,
	/* Most threads that block signals do so within this many calls of their start. */
	FIRST_STEPS = 256,
	MORE_THAN_A_PROBE_COPIES = 16 * 1024,
};

/* The reader holds as much again: the round that it is working on. */
bool weir_park_queue_is_full(const struct weir_ptracer *ptracer)
{
	return ptracer->queue->size > (ptracer->config->buffer_size / 2 ?: DEFAULT_QUEUE_LIMIT);
}

bool weir_park_is_allowed(const struct weir_ptracer *ptracer, const struct tracee *tracee)
{
	return !ptracer->config->drop && !ptracer->waitlist->suspended_at && !tracee->exempt;
}

static struct weir_ptracer *ptracer_of(struct weir_holder *holder)
{
	return WEIR_CONTAINER_OF(holder, struct weir_ptracer, holder);
}

static bool is_parked(struct weir_holder *holder, const struct weir_waiter *waiter)
{
	const struct tracee *tracee = weir_tracee_find(ptracer_of(holder), waiter->tid);

	return tracee && tracee->hold == HELD_PARKED && tracee->held_since == waiter->since;
}

static void kick(struct weir_holder *holder, const struct weir_waiter *waiter)
{
	struct weir_ptracer *ptracer = ptracer_of(holder);
	struct weir_mark *mark =
		ptracer->marks ? weir_marks_find(ptracer->marks, waiter->tid) : NULL;

	if (mark && weir_mark_step(mark, waiter->tid, WEIR_KICK))
		weir_mark_step(mark, waiter->tid, WEIR_RELEASE);
	weir_resume_with_held_signals(ptracer, weir_tracee_find(ptracer, waiter->tid));
}

static void exempt(struct weir_holder *holder, pid_t pid)
{
	weir_map_for_each(slot, &ptracer_of(holder)->tracees) {
		struct tracee *tracee = slot->value;

		tracee->exempt |= tracee->pid == pid;
	}
}

const struct weir_holder weir_park_holder = { is_parked, kick, exempt };

static void add_waiter(struct weir_ptracer *ptracer, struct tracee *tracee, uint32_t reasons,
		       uint64_t time)
{
	weir_waitlist_add(ptracer->waitlist,
			  &(struct weir_waiter){ tracee->tid, tracee->pid, reasons, tracee->exempt,
						 tracee->held_since, time });
}

void weir_park(struct weir_ptracer *ptracer, struct tracee *tracee, enum weir_park_reason reason,
	       uint64_t time)
{
	weir_tracee_hold(ptracer, tracee, HELD_PARKED);
	add_waiter(ptracer, tracee, 1U << reason, time);
}

/* For the collector an interruption is too late even once: the memory has changed by then. */
static bool collects_often(const struct weir_ptracer *ptracer)
{
	const struct weir_detail *detail = ptracer->config->detail;

	return ptracer->calls == WEIR_CALLS_FROM_BPF && !ptracer->config->drop &&
	       (detail->processes || detail->string_limit > MORE_THAN_A_PROBE_COPIES);
}

void weir_park_note_start(const struct weir_ptracer *ptracer, struct tracee *tracee)
{
	if (collects_often(ptracer))
		tracee->steps_left = FIRST_STEPS;
}

void weir_park_note_step(const struct weir_ptracer *ptracer, struct tracee *tracee)
{
	const uint64_t both = UINT64_C(1) << (SIGWINCH - 1) | UINT64_C(1) << (SIGURG - 1);
	uint64_t blocked = 0;

	if (tracee->steps_left == 1 && collects_often(ptracer))
		ptrace(PTRACE_GETSIGMASK, tracee->tid, sizeof(blocked), &blocked);
	tracee->steps_left -= tracee->steps_left && (blocked & both) != both;
}

struct weir_mark *weir_park_find_request(const struct weir_ptracer *ptracer, pid_t tid)
{
	struct weir_mark *mark = ptracer->marks ? weir_marks_find(ptracer->marks, tid) : NULL;

	return mark && weir_mark_state(mark, tid) <= WEIR_TAKING ? mark : NULL;
}

static void hold_for_mark(struct weir_ptracer *ptracer, struct tracee *tracee,
			  struct weir_mark *mark)
{
	/* It has run user code since its call, which may have changed what the collector wants. */
	if (mark->held_call && !weir_stop_is_in_call(tracee->tid))
		mark->held_call = 0;
	weir_mark_step(mark, tracee->tid, WEIR_CLAIM);
	weir_mark_step(mark, tracee->tid, WEIR_STOP);
	weir_mark_step(mark, tracee->tid, WEIR_LIST);
	weir_tracee_hold(ptracer, tracee, HELD_PARKED);
	if (!ptracer->detaching && !tracee->leaving)
		weir_requeue_held_signals(tracee);
	add_waiter(ptracer, tracee, mark->reasons, mark->time);
}

bool weir_park_serve(struct weir_ptracer *ptracer, struct tracee *tracee, enum park_stop stop)
{
	struct weir_mark *mark = weir_park_find_request(ptracer, tracee->tid);

	if (!mark || (mark->signal && stop != AT_PARK_SIGNAL))
		return false;
	/* Only the kernel's handling of signals can restart a call, so these two wait for a trap.
	 */
	if (stop == AT_CALL_EXIT &&
	    mark->reasons & (1U << WEIR_PARK_YIELD | 1U << WEIR_PARK_REPAIR))
		return false;
	if (!mark->signal && mark->reasons & ~WEIR_BRIEF_PARKS)
		tracee->steps_left = WEIR_MAX(tracee->steps_left, STEPS_AFTER_INTERRUPTION);
	if (mark->flags & WEIR_MARK_DISTURBED && !tracee->was_stopped)
		weir_suspect_call(ptracer, tracee);
	bool yields = mark->reasons & 1U << WEIR_PARK_YIELD && !ptracer->detaching &&
		      weir_yield(ptracer, tracee);

	if (!yields && mark->reasons & ~(1U << WEIR_PARK_YIELD | 1U << WEIR_PARK_REPAIR)) {
		hold_for_mark(ptracer, tracee, mark);
		return true;
	}
	weir_mark_step(mark, tracee->tid, WEIR_RELEASE);
	if (yields)
		weir_tracee_hold(ptracer, tracee, HELD_YIELDING);
	else
		weir_resume_with_held_signals(ptracer, tracee);
	return true;
}

void weir_park_answer_bell(struct weir_ptracer *ptracer)
{
	for (uint32_t number; ptracer->marks && weir_bell_take(&ptracer->bell, &number);) {
		if (number >> WEIR_NEWS_SHIFT) {
			ptracer->service.take_news(ptracer->service.context, number);
			continue;
		}
		struct weir_mark *mark = &ptracer->marks->slots[number % WEIR_MAX_MARKS];
		pid_t tid = (pid_t)weir_mark_tid(mark);

		if (!mark->signal && weir_mark_step(mark, tid, WEIR_CLAIM) &&
		    ptrace(PTRACE_INTERRUPT, tid, NULL, NULL))
			weir_mark_step(mark, tid, WEIR_RELEASE);
	}
}
