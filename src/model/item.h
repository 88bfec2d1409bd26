/*
 * What the model hands on. An item is a record together with what the model knows about it: its
 * thread, and for an end the matching start. A consumer can rely on these rules:
 *
 * - Each ENTER is followed by one EXIT or UNFINISHED of the same thread, before its next ENTER.
 * - Each start of a function's call is followed by its return, or by UNRETURNED. An exec or the end
 *   of its thread, or in Go of its process, counts as a return that is UNWOUND.
 * - FORGET is the last item of each thread.
 * - A record that fits nothing, such as an EXIT whose ENTER was lost, has the type NAME.
 * - Switches are not handed on. The stretches that they end are, to those who ask.
 */
#pragma once

#include "model/events.h"
#include "model/thread.h"

/* Items that are no record. Their `record` is the one that has caused them. */
enum weir_item_type {
	WEIR_ITEM_UNFINISHED = 0x100, /* a syscall has ended without an EXIT */
	WEIR_ITEM_UNRETURNED,	      /* a function's call has ended without a return */
	WEIR_ITEM_FORGET,	      /* the thread is about to be freed */
	WEIR_ITEM_STRETCH,	      /* has ended; see model/stretch.h */
};

struct weir_item {
	unsigned int type; /* enum weir_record_type, or enum weir_item_type */
	bool renamed;	   /* the record has changed the thread's name */
	const struct weir_record *record;
	struct weir_thread *thread; /* for what concerns the whole run, one with the id 0 */

	/* HIT and UNRETURNED. `call` is set for a function whose start was recorded. */
	const struct weir_known_event *event;
	struct weir_function_call *call;
	/* THREAD: the parent. EXEC: the leader whose id `thread` has taken. Both may be NULL. */
	struct weir_thread *other;
	const struct weir_stretch *stretch;
};

/* Consumers form a chain. One that is not the last passes items on with weir_consumer_pass(). */
struct weir_consumer {
	struct weir_error *(*take)(struct weir_consumer *consumer, const struct weir_item *item);
	/* After the last item, from the first consumer to the last. May be NULL, like the next. */
	struct weir_error *(*finish)(struct weir_consumer *consumer);
	/* Releases what the consumer holds. The model frees the consumer itself. */
	void (*release)(struct weir_consumer *consumer);
	/* Its state in each thread, which starts as zeros. */
	size_t slot_size;
	void (*release_slot)(void *state);
	size_t slot; /* for weir_thread_slot(); the model sets it, like the rest */
	struct weir_consumer *next;
	struct weir_model *model;
};

static inline struct weir_error *weir_consumer_pass(const struct weir_consumer *consumer,
						    const struct weir_item *item)
{
	return consumer->next->take(consumer->next, item);
}

/* For a HIT. */
static inline bool weir_item_is_return(const struct weir_item *item)
{
	return item->event->traits->is_call &&
	       ((const struct weir_hit *)item->record)->flags & WEIR_HIT_RETURN;
}

/* For a HIT. Its types have no nodes unless they are known. */
static inline struct weir_values weir_item_values(const struct weir_item *item)
{
	return (struct weir_values){ &item->event->values, (const void *)item->record,
				     item->call && weir_item_is_return(item) ? &item->call->start
									     : NULL };
}

/* For a HIT: whether it is a return whose start has come, so that the call is counted already. */
static inline bool weir_item_follows_start(const struct weir_item *item)
{
	return item->call && !item->call->hidden && weir_item_is_return(item);
}
