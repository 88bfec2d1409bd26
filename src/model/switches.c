#include "model/switches.h"

#include "model/lives.h"

static bool makes_stretches(const struct weir_model *model)
{
	return model->wants_stretches && model->run->flags & WEIR_RUN_WAITS;
}

/* A new thread waits for a CPU. If one that is attached sleeps, a SWITCH_OUT follows at once. */
void weir_model_begin_stretches(const struct weir_model *model, const struct weir_item *item)
{
	const struct weir_thread_start *start = (const void *)item->record;

	if (makes_stretches(model))
		item->thread->stretch = (struct weir_open_stretch){
			start->header.time,
			start->parent_tid ? WEIR_STATE_RUNNABLE : WEIR_STATE_RUNNING,
		};
}

/* Ends the open stretch at stretch->end, and fills in the rest of `stretch`. */
static struct weir_error *hand_on(struct weir_model *model, struct weir_thread *thread,
				  const struct weir_record *cause, struct weir_stretch *stretch)
{
	struct weir_open_stretch *open = &thread->stretch;

	if (!open->start || stretch->end <= open->start)
		return NULL;
	stretch->state = open->state;
	stretch->start = open->start;
	open->start = stretch->end;
	if (open->state == WEIR_STATE_BLOCKED) {
		stretch->is_stopped = open->is_stopped;
		stretch->call_is_recorded = thread->in_call && open->call.number >= 0;
		if (stretch->call_is_recorded)
			stretch->call = thread->entry;
		else if (open->call.number >= 0 && open->call.abi < WEIR_ABI_COUNT)
			stretch->call = weir_syscall_entry(open->call.abi, open->call.number);
	}
	return weir_model_hand_on(model, &(struct weir_item){ WEIR_ITEM_STRETCH, false, cause,
							      thread, .stretch = stretch });
}

struct weir_error *weir_model_cut_stretch(struct weir_model *model, struct weir_thread *thread,
					  const struct weir_record *cause)
{
	return hand_on(model, thread, cause, &(struct weir_stretch){ .end = cause->time });
}

static struct weir_error *switch_out(struct weir_model *model, struct weir_thread *thread,
				     const struct weir_switch_out *out)
{
	struct weir_open_stretch *open = &thread->stretch;

	/* Whatever was thought before, as of a thread that woke while it was being attached. */
	open->state = WEIR_STATE_RUNNING;
	WEIR_TRY(weir_model_cut_stretch(model, thread, &out->header));
	open->state = out->state < WEIR_STATE_COUNT ? out->state : WEIR_STATE_BLOCKED;
	open->is_stopped = out->flags & WEIR_SWITCH_STOPPED;
	open->call = out->call;
	return NULL;
}

static struct weir_error *switch_in(struct weir_model *model, struct weir_thread *thread,
				    const struct weir_switch_in *in)
{
	struct weir_open_stretch *open = &thread->stretch;
	struct weir_stretch asleep = { .end = WEIR_MIN(in->woken_at, in->header.time) };
	struct weir_stretch queued = { .end = in->header.time, .other = in->ahead };

	/* It was off its CPU when it was attached, or its SWITCH_OUT has been lost. */
	if (open->state == WEIR_STATE_RUNNING)
		*open = (struct weir_open_stretch){ open->start, WEIR_STATE_BLOCKED,
						    .call.number = -1 };
	if (open->state == WEIR_STATE_BLOCKED) {
		asleep.other = in->waker;
		asleep.waker_flags = in->flags;
		memcpy(asleep.other_comm, in->waker_comm, WEIR_COMM_SIZE);
	}
	/* A catcher preempts the thread, which then has no wakeup. */
	if (open->state == WEIR_STATE_PARKED && in->woken_at <= open->start)
		asleep.end = in->header.time;
	if (open->state != WEIR_STATE_RUNNABLE)
		WEIR_TRY(hand_on(model, thread, &in->header, &asleep));
	open->state = WEIR_STATE_RUNNABLE;
	memcpy(queued.other_comm, in->ahead_comm, WEIR_COMM_SIZE);
	WEIR_TRY(hand_on(model, thread, &in->header, &queued));
	open->state = WEIR_STATE_RUNNING;
	return NULL;
}

struct weir_error *weir_model_take_switch(struct weir_model *model, const struct weir_item *item)
{
	const struct weir_record *record = item->record;
	struct weir_thread *thread = item->thread;

	if (!makes_stretches(model) || !thread->tid)
		return NULL;
	thread->traced = true;
	if (!thread->stretch.start || weir_record_find(record, WEIR_PIECE_GAP, 0))
		thread->stretch.start = record->time;
	return record->type == WEIR_RECORD_SWITCH_OUT
		       ? switch_out(model, thread, (const void *)record)
		       : switch_in(model, thread, (const void *)record);
}
