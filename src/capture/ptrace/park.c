/* Holding threads until the reader has caught up, and what bounds that wait. */
#include <bpf/bpf.h>

#include "base/clock.h"
#include "capture/ptrace/state.h"

#define NEVER UINT64_MAX
/* After this long, a park may be a deadlock. */
#define SUSPICIOUS_PARK (250 * WEIR_MILLISECOND)
/* What another hold waits for never comes if the other thread was killed at the wrong moment. */
#define LONGEST_HOLD WEIR_SECOND

enum {
	DEFAULT_QUEUE_LIMIT = 2 << 20
};

/* The reader holds as much again: the round that it is working on. */
bool weir_park_queue_is_full(const struct weir_supervisor *supervisor)
{
	return supervisor->queue->size >
	       (supervisor->config->buffer_size / 2 ?: DEFAULT_QUEUE_LIMIT);
}

bool weir_park_is_allowed(const struct weir_supervisor *supervisor, const struct tracee *tracee)
{
	return !supervisor->suspended_at && !tracee->exempt;
}

static void kick(struct weir_supervisor *supervisor, struct tracee *tracee, uint64_t now)
{
	struct weir_park park = { weir_tracee_header(tracee, WEIR_RECORD_PARK),
				  now - tracee->held_since };

	supervisor->shown.parks++;
	supervisor->shown.parked_time += park.duration;
	weir_queue_push_body(supervisor->queue, &park.header, sizeof(park));
	weir_resume_with_held_signals(supervisor, tracee);
}

void weir_park(struct weir_supervisor *supervisor, struct tracee *tracee, uint64_t time)
{
	tracee->waits_for = time;
	supervisor->ration.crowded = true;
	weir_tracee_hold(supervisor, tracee, HELD_PARKED);
	supervisor->kick_wanted_at = WEIR_MIN(supervisor->kick_wanted_at, time);
	if (supervisor->drained_until <= time)
		weir_queue_wake(supervisor->queue);
}

static void suspend_parking(struct weir_supervisor *supervisor, uint64_t since)
{
	supervisor->suspended_at = since;
	if (supervisor->kernel)
		supervisor->kernel->control->parking_suspended = !!since;
}

static void exempt(struct weir_supervisor *supervisor, pid_t pid)
{
	const __u32 yes = true;

	if (supervisor->kernel)
		bpf_map_update_elem(supervisor->kernel->exempt_fd, &pid, &yes, BPF_ANY);
	weir_map_for_each(slot, &supervisor->tracees) {
		struct tracee *tracee = slot->value;

		tracee->exempt |= tracee->pid == pid;
	}
	supervisor->shown.gave_up = true;
	weir_queue_notice(supervisor->queue,
			  "process %d reads this trace, so holding it would be a deadlock; "
			  "its events are now dropped and counted when there is no room",
			  pid);
}

static void look_for_output_readers(struct weir_supervisor *supervisor, uint64_t now)
{
	pid_t checked = 0;

	supervisor->readers_checked_at = now;
	weir_for_each_item(pid_t, tid, &supervisor->held) {
		const struct tracee *tracee = weir_tracee_find(supervisor, *tid);

		if (!tracee || tracee->hold != HELD_PARKED || tracee->exempt ||
		    tracee->pid == checked)
			continue;
		checked = tracee->pid;
		if (weir_reads_output(tracee->tid, supervisor->config->output_fd))
			exempt(supervisor, tracee->pid);
	}
}

/* Acts on a park that has lasted too long, and returns when to look again. */
static uint64_t watch_longest_park(struct weir_supervisor *supervisor, uint64_t now)
{
	const struct weir_capture_config *config = supervisor->config;
	uint64_t oldest = NEVER;

	weir_for_each_item(pid_t, tid, &supervisor->held) {
		const struct tracee *tracee = weir_tracee_find(supervisor, *tid);

		if (tracee && tracee->hold == HELD_PARKED &&
		    tracee->waits_for >= supervisor->drained_until)
			oldest = WEIR_MIN(oldest, tracee->held_since);
	}
	if (oldest == NEVER)
		return NEVER;
	uint64_t limit = config->max_park ? oldest + config->max_park : NEVER;
	uint64_t check = WEIR_MAX(oldest, supervisor->readers_checked_at) + SUSPICIOUS_PARK;

	if (now >= limit) {
		suspend_parking(supervisor, now);
		return NEVER;
	}
	if (config->output_fd < 0)
		return limit;
	if (now >= check) {
		look_for_output_readers(supervisor, now);
		check = now + SUSPICIOUS_PARK;
	}
	return WEIR_MIN(limit, check);
}

/* When a hold other than a park is over. */
static uint64_t end_of_hold(const struct weir_supervisor *supervisor, const struct tracee *tracee)
{
	if (supervisor->detaching ||
	    (tracee->hold == HELD_YIELDING && !weir_yield_is_pending(supervisor)))
		return 0;
	return tracee->hold == HELD_DELAYED ? tracee->waits_for : tracee->held_since + LONGEST_HOLD;
}

struct review {
	uint64_t now;
	uint64_t alarm;
	uint64_t first_wanted;
	size_t kicks_left;
	bool deferred; /* a thread could go, but has to wait for its batch */
	bool yielding; /* any stop can end that hold */
};

/* Returns whether the thread is still held. */
static bool review_one(struct weir_supervisor *supervisor, struct tracee *tracee,
		       struct review *review)
{
	if (tracee->hold != HELD_PARKED) {
		uint64_t end = end_of_hold(supervisor, tracee);

		if (end > review->now) {
			review->alarm = WEIR_MIN(review->alarm, end);
			review->yielding |= tracee->hold == HELD_YIELDING;
			return true;
		}
		weir_tracee_announce(supervisor, tracee, NULL);
		if (tracee->hold == HELD_DELAYED)
			weir_tracee_resume(supervisor, tracee, tracee->delayed_signal);
		else
			weir_resume_with_held_signals(supervisor, tracee);
		return false;
	}
	if (tracee->waits_for >= supervisor->drained_until) {
		if (!supervisor->detaching && !supervisor->suspended_at && !tracee->exempt) {
			review->first_wanted = WEIR_MIN(review->first_wanted, tracee->waits_for);
			return true;
		}
		supervisor->shown.released_at = review->now;
	} else if (review->kicks_left) {
		review->kicks_left--;
	} else if (!tracee->exempt) {
		review->deferred = true;
		return true;
	}
	kick(supervisor, tracee, review->now);
	return false;
}

static size_t count_kicks(struct weir_supervisor *supervisor, uint64_t now)
{
	uint64_t drained = supervisor->drained_until;
	struct weir_parked parked = {};

	if (supervisor->detaching || supervisor->config->max_park)
		return SIZE_MAX;
	weir_for_each_item(pid_t, tid, &supervisor->held) {
		const struct tracee *tracee = weir_tracee_find(supervisor, *tid);

		if (tracee && tracee->hold == HELD_PARKED)
			*(tracee->waits_for < drained ? &parked.ready : &parked.waiting) += 1;
	}
	return weir_ration_take(&supervisor->ration, parked, now);
}

static struct review review_all(struct weir_supervisor *supervisor)
{
	struct review review = { .now = weir_now(), .first_wanted = NEVER };
	pid_t *kept = WEIR_BUFFER_ITEMS(&supervisor->held, pid_t);
	size_t count = 0;

	if (supervisor->suspended_at && supervisor->drained_until > supervisor->suspended_at)
		suspend_parking(supervisor, 0);
	review.alarm = watch_longest_park(supervisor, review.now);
	review.kicks_left = count_kicks(supervisor, review.now);
	weir_for_each_item(pid_t, tid, &supervisor->held) {
		struct tracee *tracee = weir_tracee_find(supervisor, *tid);

		if (tracee && tracee->hold && review_one(supervisor, tracee, &review))
			kept[count++] = *tid;
	}
	supervisor->held.size = count * sizeof(*kept);
	if (review.deferred && review.first_wanted == NEVER)
		review.alarm =
			WEIR_MIN(review.alarm, WEIR_MAX(supervisor->ration.next_at, review.now));
	if (supervisor->suspended_at)
		review.first_wanted = supervisor->suspended_at;
	return review;
}

static bool review_is_due(const struct weir_supervisor *supervisor)
{
	return supervisor->review_wanted || supervisor->detaching ||
	       supervisor->drained_until > supervisor->kick_wanted_at ||
	       weir_now() >= supervisor->review_due_at;
}

void weir_review_held(struct weir_supervisor *supervisor)
{
	if (!supervisor->held.size && supervisor->kick_wanted_at == NEVER)
		return;
	/* The reader stores its time and then loads ours, so one of the two sees the other's. */
	for (bool due = review_is_due(supervisor); due;) {
		struct review review = review_all(supervisor);

		supervisor->kick_wanted_at = review.first_wanted;
		supervisor->review_due_at = review.alarm;
		supervisor->review_wanted = review.yielding;
		due = supervisor->drained_until > review.first_wanted;
	}
	/* The guardian keeps only the earliest alarm, which may just have rung. */
	if (supervisor->review_due_at != NEVER)
		weir_guardian_set_alarm(&supervisor->guardian, supervisor->review_due_at);
}
