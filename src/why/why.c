/* Follows the waits from the threads that it is given, until no more threads turn up. */

#include "base/text.h"
#include "why/graph.h"
#include "why/sockets.h"
#include "why/stacks.h"
#include "why/threads.h"
#include "why/wait.h"

enum {
	/* A server that is only a peer of the target would otherwise lead to all of its clients. */
	MOST_FOLLOWED_PEERS = 8
};

void weir_why_note(struct weir_why *why, const char *format, ...)
{
	WEIR_AUTO_FREE char *text = WEIR_FORMAT_ARGUMENTS(format);

	if (text)
		weir_interner_add_text(&why->notices, text);
}

static void queue_thread(struct weir_why *why, struct weir_why_thread *thread)
{
	if (!thread || thread->is_queued)
		return;
	thread->is_queued = true;
	weir_why_append(why, &why->examined, thread);
}

static void queue_process(struct weir_why *why, struct weir_why_process *process)
{
	if (!process || process->is_queued)
		return;
	process->is_queued = true;
	weir_why_for_each_thread(thread, &process->threads)
		queue_thread(why, *thread);
}

static void follow(struct weir_why *why, const struct weir_why_thread *thread, bool is_target)
{
	const struct weir_why_wait *wait = thread->wait;

	if (!is_target && wait->kind == WEIR_WHY_POLL && (wait->is_open || thread->has_timeout) &&
	    WEIR_BUFFER_COUNT(&wait->holders, struct weir_why_holder) > MOST_FOLLOWED_PEERS)
		return;
	weir_for_each_item(const struct weir_why_holder, holder, &wait->holders) {
		if (holder->is_process)
			queue_process(why, weir_why_process(why, holder->pid));
		else if (!holder->has_ended)
			queue_thread(why, weir_why_thread(why, holder->tid));
	}
}

static size_t count_examined(const struct weir_why *why)
{
	return WEIR_BUFFER_COUNT(&why->examined, struct weir_why_thread *);
}

static void explore(struct weir_why *why, const struct weir_buffer *pids)
{
	bool is_one = pids->size == sizeof(pid_t);

	weir_for_each_item(const pid_t, pid, pids) {
		struct weir_why_process *process = weir_why_process(why, *pid);

		/* The kernel has hundreds of threads that wait for work. */
		if (process && process->is_kernel && !is_one &&
		    WEIR_BUFFER_ITEMS(&process->threads, struct weir_why_thread *)[0]->look.state !=
			    'D')
			continue;
		queue_process(why, process);
	}
	size_t targets = count_examined(why);

	for (size_t i = 0; i < count_examined(why) && !why->failed; i++) {
		struct weir_why_thread *thread =
			WEIR_BUFFER_ITEMS(&why->examined, struct weir_why_thread *)[i];

		weir_why_examine(why, thread);
		why->has_seen_target |= i < targets && thread->wait->kind != WEIR_WHY_UNKNOWN;
		follow(why, thread, i < targets);
	}
}

struct weir_error *weir_why_look(const struct weir_buffer *pids, struct weir_why **result)
{
	WEIR_CLEANUP(weir_why_destroy_at) struct weir_why *why = calloc(1, sizeof(*why));

	if (!why)
		return weir_error_no_memory();
	WEIR_TRY(weir_why_create_stacks(why));
	explore(why, pids);
	if (!why->failed)
		weir_why_find_throttled(why);
	if (!why->failed)
		weir_why_solve(why);
	weir_for_each_item(struct weir_why_wait *, wait, &why->waits)
		why->failed |=
			(*wait)->text.failed || (*wait)->object.failed || (*wait)->holders.failed;
	if (why->failed)
		return weir_error_no_memory();
	if (!why->examined.size)
		return weir_error_create(
			"there is no process to look at: it has ended, or is weir itself");
	*result = WEIR_TAKE(why);
	return NULL;
}

void weir_why_destroy(struct weir_why *why)
{
	if (!why)
		return;
	weir_why_release_graph(why);
	weir_why_release_waits(why);
	weir_why_release_threads(why);
	weir_why_release_openers(why);
	weir_why_release_networks(why);
	weir_enricher_destroy(why->stacks);
	weir_collector_release(&why->collector);
	weir_frames_release(&why->frames);
	weir_map_release(&why->clocks, free);
	weir_interner_release(&why->notices);
	weir_buffer_release(&why->examined);
	free(why->cgroup_root);
	free(why);
}

bool weir_why_has_deadlock(const struct weir_why *why)
{
	return why->deadlocks;
}

bool weir_why_has_seen_any(const struct weir_why *why)
{
	return why->has_seen_target;
}

const char *weir_why_notice(const struct weir_why *why, size_t index)
{
	return index < why->notices.count ? weir_interner_text(&why->notices, index + 1) : NULL;
}
