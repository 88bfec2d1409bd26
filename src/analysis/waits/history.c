#include "analysis/waits/history.h"

/* A shorter run inside a syscall counts as plain running, which keeps the history small. */
#define SHORTEST_RUN (50 * WEIR_MICROSECOND)

uint32_t weir_life_number(const struct weir_wait_history *history, struct weir_thread *thread)
{
	return *(uint32_t *)weir_thread_slot(thread, history->consumer.slot);
}

struct weir_life *weir_life_at(const struct weir_wait_history *history, uint32_t number)
{
	return &WEIR_BUFFER_ITEMS(&history->lives, struct weir_life)[number];
}

size_t weir_life_find(const struct weir_life *life, uint64_t time)
{
	const struct weir_period *periods = WEIR_BUFFER_ITEMS(&life->periods, struct weir_period);

	return WEIR_COUNT_LEADING(index, WEIR_BUFFER_COUNT(&life->periods, struct weir_period),
				  periods[index].end <= time);
}

/* Keeps the life's id and name up to date. NULL without memory. */
static struct weir_life *obtain_life(struct weir_wait_history *history,
				     const struct weir_item *item)
{
	struct weir_thread *thread = item->thread;
	uint32_t *number = weir_thread_slot(thread, history->consumer.slot);
	uint32_t wanted = *number ?: WEIR_BUFFER_COUNT(&history->lives, struct weir_life) ?: 1;
	struct weir_life *life = weir_buffer_item(&history->lives, wanted, sizeof(*life));

	if (!life)
		return NULL;
	if (!*number)
		life->start = item->stretch ? item->stretch->start : thread->stretch.start;
	if (!*number || item->renamed)
		life->comm = weir_interner_add_text(&history->causes.texts, thread->comm);
	*number = wanted;
	if (life->tid != thread->tid &&
	    !weir_map_put(&history->by_tid, thread->tid, (void *)(uintptr_t)wanted))
		return NULL;
	life->tid = thread->tid;
	return life;
}

static struct weir_error *add_period(struct weir_wait_history *history, struct weir_life *life,
				     uint64_t start, uint64_t end, struct weir_cause cause)
{
	const struct weir_period period = { start, end, weir_causes_add(&history->causes, &cause) };

	weir_buffer_append(&life->periods, &period, sizeof(period));
	return period.cause && !life->periods.failed ? NULL : weir_error_no_memory();
}

/* The thread has been running from `start` to `end`. */
static struct weir_error *add_run(struct weir_wait_history *history, struct weir_life *life,
				  struct weir_thread *thread, uint64_t start, uint64_t end)
{
	if (!thread->in_call)
		return NULL;
	start = WEIR_MAX(start, weir_thread_call(thread)->header.time);
	if (weir_time_between(start, end) < SHORTEST_RUN)
		return NULL;
	return add_period(history, life, start, end,
			  weir_cause_of_call(&history->causes, history->consumer.model, thread));
}

static struct weir_error *add_stretch(struct weir_wait_history *history, struct weir_life *life,
				      const struct weir_item *item)
{
	const struct weir_stretch *stretch = item->stretch;

	life->end = stretch->end;
	if (stretch->state == WEIR_STATE_RUNNING)
		return add_run(history, life, item->thread, stretch->start, stretch->end);
	struct weir_cause cause =
		weir_cause_of_stretch(&history->causes, history->consumer.model, item);

	if (stretch->waker_flags & WEIR_WAKER_IS_TRACED)
		cause.waker_life = (uintptr_t)weir_map_get(&history->by_tid, stretch->other);
	return add_period(history, life, stretch->start, stretch->end, cause);
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct weir_wait_history *history = (struct weir_wait_history *)consumer;
	struct weir_thread *thread = item->thread;

	if (!thread->stretch.start || item->type == WEIR_ITEM_FORGET)
		return weir_consumer_pass(consumer, item);
	struct weir_life *life = obtain_life(history, item);

	if (!life)
		return weir_error_no_memory();
	if (item->type == WEIR_ITEM_STRETCH)
		WEIR_TRY(add_stretch(history, life, item));
	else if (item->type == WEIR_RECORD_EXIT && thread->stretch.state == WEIR_STATE_RUNNING)
		WEIR_TRY(add_run(history, life, thread, thread->stretch.start, item->record->time));
	return weir_consumer_pass(consumer, item);
}

static void release(struct weir_consumer *consumer)
{
	struct weir_wait_history *history = (struct weir_wait_history *)consumer;

	weir_for_each_item(struct weir_life, life, &history->lives)
		weir_buffer_release(&life->periods);
	weir_buffer_release(&history->lives);
	weir_map_release(&history->by_tid, NULL);
	weir_causes_release(&history->causes);
}

struct weir_error *weir_wait_history_add(struct weir_model *model,
					 struct weir_wait_history **history)
{
	*history = weir_model_add_consumer(
		model, sizeof(**history),
		(struct weir_consumer){ take, NULL, release, sizeof(uint32_t) });
	if (!*history)
		return weir_error_no_memory();
	model->last_unfiltered = &(*history)->consumer;
	model->wants_stretches = true;
	return NULL;
}
