#include "capture/parking/waitlist.h"

#include <bpf/bpf.h>

#include "base/clock.h"
#include "capture/loading/kernel.h"
#include "capture/parking/output_reader.h"
#include "capture/stream/queue.h"
#include "record/builder.h"

/* After this long, a park may be a deadlock. */
#define SUSPICIOUS_PARK (250 * WEIR_MILLISECOND)

void weir_waitlist_init(struct weir_waitlist *waitlist, const struct weir_parts *parts)
{
	waitlist->parts = parts;
	waitlist->kick_wanted_at = waitlist->review_due_at = WEIR_NEVER;
}

void weir_waitlist_release(struct weir_waitlist *waitlist)
{
	weir_buffer_release(&waitlist->waiters);
}

static void kick(struct weir_waitlist *waitlist, const struct weir_waiter *waiter, uint64_t now)
{
	const struct weir_parts *parts = waitlist->parts;
	struct {
		struct weir_park body;
		struct weir_piece reason;
	} park = {
		{ { sizeof(park), WEIR_RECORD_PARK, sizeof(park.body) / sizeof(__u64),
		    WEIR_CPU_UNKNOWN, .pid = waiter->pid, .tid = waiter->tid },
		  weir_time_between(waiter->since, now) },
		{ .kind = WEIR_PIECE_REASON, .key = __builtin_ctz(waiter->reasons) },
	};

	if (!waitlist->holder->is_parked(waitlist->holder, waiter))
		return;
	parts->shown->parks++;
	parts->shown->parked_time += park.body.duration;
	weir_queue_push(parts->queue, &park.body.header);
	waitlist->holder->kick(waitlist->holder, waiter);
}

/* A thread that makes way for a tracer waits too, or it would try again and again at once. */
static bool waits_for_reader(const struct weir_waiter *waiter)
{
	return waiter->reasons & ~(WEIR_BRIEF_PARKS | 1U << WEIR_PARK_REPAIR);
}

void weir_waitlist_add(struct weir_waitlist *waitlist, const struct weir_waiter *waiter)
{
	if (waiter->reasons & WEIR_BRIEF_PARKS)
		waitlist->arm(waitlist);
	if (!waits_for_reader(waiter) ||
	    !weir_buffer_reserve(&waitlist->waiters, sizeof(*waiter))) {
		waitlist->waiters.failed = false;
		kick(waitlist, waiter, weir_now());
		return;
	}
	weir_buffer_append(&waitlist->waiters, waiter, sizeof(*waiter));
	waitlist->ration.crowded = true;
	/* A park that joins others changes no deadline, since the oldest sets them all. */
	if (waiter->is_exempt || waitlist->suspended_at || waitlist->kick_wanted_at == WEIR_NEVER)
		waitlist->review_due_at = 0;
	waitlist->kick_wanted_at = WEIR_MIN(waitlist->kick_wanted_at, waiter->last_time);
	if (waitlist->drained_until <= waiter->last_time)
		weir_queue_wake(waitlist->parts->queue);
}

static void suspend_parking(struct weir_waitlist *waitlist, uint64_t since)
{
	waitlist->suspended_at = since;
	if (waitlist->parts->kernel)
		waitlist->parts->kernel->control->parking_suspended = !!since;
}

static void exempt(struct weir_waitlist *waitlist, pid_t pid)
{
	const struct weir_parts *parts = waitlist->parts;
	const __u32 never = WEIR_NEVER_PARKED;

	if (parts->kernel)
		bpf_map_update_elem(parts->kernel->exempt_fd, &pid, &never, BPF_ANY);
	weir_for_each_item(struct weir_waiter, waiter, &waitlist->waiters)
		waiter->is_exempt |= waiter->pid == pid;
	if (waitlist->holder->exempt)
		waitlist->holder->exempt(waitlist->holder, pid);
	parts->shown->gave_up = true;
	weir_queue_notice(parts->queue,
			  "process %d reads this trace, so holding it would be a deadlock; "
			  "its events are now dropped and counted when there is no room",
			  pid);
}

static void look_for_output_readers(struct weir_waitlist *waitlist, uint64_t now)
{
	pid_t checked = 0;

	waitlist->readers_checked_at = now;
	weir_for_each_item(struct weir_waiter, waiter, &waitlist->waiters) {
		if (waiter->is_exempt || waiter->pid == checked)
			continue;
		checked = waiter->pid;
		if (weir_reads_output(waiter->tid, waitlist->parts->config->output_fd))
			exempt(waitlist, waiter->pid);
	}
}

/* Acts on a park that has lasted too long, and returns when to look again. */
static uint64_t watch_longest_park(struct weir_waitlist *waitlist, uint64_t now)
{
	const struct weir_capture_config *config = waitlist->parts->config;
	uint64_t oldest = WEIR_NEVER;

	weir_for_each_item(struct weir_waiter, waiter, &waitlist->waiters) {
		if (waiter->last_time >= waitlist->drained_until && waiter->since < oldest &&
		    waitlist->holder->is_parked(waitlist->holder, waiter))
			oldest = waiter->since;
	}
	if (oldest == WEIR_NEVER)
		return WEIR_NEVER;
	uint64_t limit = config->max_park ? oldest + config->max_park : WEIR_NEVER;
	uint64_t check = WEIR_MAX(oldest, waitlist->readers_checked_at) + SUSPICIOUS_PARK;

	if (now >= limit) {
		suspend_parking(waitlist, now);
		return WEIR_NEVER;
	}
	if (config->output_fd < 0)
		return limit;
	if (now >= check) {
		look_for_output_readers(waitlist, now);
		check = now + SUSPICIOUS_PARK;
	}
	return WEIR_MIN(limit, check);
}

static size_t count_kicks(struct weir_waitlist *waitlist, uint64_t now)
{
	uint64_t drained = waitlist->drained_until;
	struct weir_parked parked = {};

	if (waitlist->is_closing || waitlist->parts->config->max_park)
		return SIZE_MAX;
	weir_for_each_item(struct weir_waiter, waiter, &waitlist->waiters)
		*(waiter->last_time < drained ? &parked.ready : &parked.waiting) += 1;
	return weir_ration_take(&waitlist->ration, parked, now);
}

struct review {
	uint64_t now;
	uint64_t first_wanted;
	size_t kicks_left;
	bool deferred; /* a thread could go, but has to wait for its batch */
};

static bool may_go(struct weir_waitlist *waitlist, const struct weir_waiter *waiter,
		   struct review *review)
{
	if (waiter->is_exempt)
		return true;
	if (waiter->last_time >= waitlist->drained_until) {
		if (waitlist->is_closing || waitlist->suspended_at)
			return true;
		review->first_wanted = WEIR_MIN(review->first_wanted, waiter->last_time);
		return false;
	}
	review->deferred |= !review->kicks_left;
	return review->kicks_left && review->kicks_left--;
}

static void review_all(struct weir_waitlist *waitlist)
{
	struct review review = { .now = weir_now(), .first_wanted = WEIR_NEVER };
	struct weir_waiter *kept = WEIR_BUFFER_ITEMS(&waitlist->waiters, struct weir_waiter);
	size_t count = 0;

	if (waitlist->suspended_at && waitlist->drained_until > waitlist->suspended_at)
		suspend_parking(waitlist, 0);
	waitlist->review_due_at = watch_longest_park(waitlist, review.now);
	review.kicks_left = count_kicks(waitlist, review.now);
	weir_for_each_item(struct weir_waiter, waiter, &waitlist->waiters) {
		if (may_go(waitlist, waiter, &review))
			kick(waitlist, waiter, review.now);
		else
			kept[count++] = *waiter;
	}
	waitlist->waiters.size = count * sizeof(*kept);
	if (review.deferred && review.first_wanted == WEIR_NEVER)
		waitlist->review_due_at = WEIR_MIN(waitlist->review_due_at,
						   WEIR_MAX(waitlist->ration.next_at, review.now));
	waitlist->kick_wanted_at = waitlist->suspended_at ?: review.first_wanted;
}

uint64_t weir_waitlist_review(struct weir_waitlist *waitlist)
{
	if (waitlist->is_closing ||
	    (waitlist->review_due_at != WEIR_NEVER && weir_now() >= waitlist->review_due_at))
		review_all(waitlist);
	/* The reader stores its time and then loads ours, so one of the two sees the other's. */
	while (waitlist->drained_until > waitlist->kick_wanted_at)
		review_all(waitlist);
	return waitlist->review_due_at;
}

bool weir_waitlist_note_drained(struct weir_waitlist *waitlist, uint64_t time)
{
	waitlist->drained_until = time;
	return waitlist->kick_wanted_at < time;
}
