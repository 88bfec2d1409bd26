#include "output/spans/spans.h"

#include "decode/call.h"
#include "record/builder.h"

enum {
	MOST_OPEN_GATES_SIZE = 64 * 1024,
	GATE_NAME_SIZE = 256,
};

struct thread {
	struct weir_lane lane;
	struct weir_thread *known; /* NULL until it has a lane */
	bool in_syscall;
	bool is_lent;		   /* its lane goes on as another's `old_lane` */
	struct weir_lane old_lane; /* where it has begun the execve that made it the leader */
	struct weir_buffer gates;  /* the records that opened them */
	struct weir_wakeup wakeup; /* after which it has yet to run */
	uint64_t blocked;	   /* in the syscall that began at `blocked_call` */
	uint64_t blocked_call;
};

static void release_thread(void *state)
{
	weir_buffer_release(&((struct thread *)state)->gates);
}

void *weir_spans_add(struct weir_model *model, size_t size, struct weir_consumer functions,
		     const struct weir_spans_ops *ops)
{
	functions.slot_size = sizeof(struct thread);
	functions.release_slot = release_thread;
	struct weir_spans *spans = weir_model_add_consumer(model, size, functions);

	if (spans)
		spans->ops = ops;
	return spans;
}

void weir_spans_set_mode(struct weir_spans *spans, enum weir_spans_mode mode)
{
	spans->mode = mode;
	spans->consumer.model->wants_stretches |= mode != WEIR_SPANS_PLAIN;
}

/* NULL for a thread that has no lane. */
static struct thread *find_thread(const struct weir_spans *spans, struct weir_thread *known)
{
	struct thread *thread = known ? weir_thread_slot(known, spans->consumer.slot) : NULL;

	return thread && thread->known ? thread : NULL;
}

/* Gives the item's thread a lane if it has none, and keeps its name up to date. */
static inline struct thread *thread_of(struct weir_spans *spans, const struct weir_item *item)
{
	struct weir_thread *known = item->thread;
	struct thread *thread = weir_thread_slot(known, spans->consumer.slot);

	if (thread->known &&
	    (!known->tid || !memcmp(thread->lane.comm, known->comm, WEIR_COMM_SIZE)))
		return thread;
	const struct weir_lane *ended = &spans->ended[known->tid % WEIR_ENDED_THREADS];

	if (!thread->known && known->tid && !known->traced && ended->tid == known->tid)
		thread->lane = *ended;
	else if (!thread->known && known->tid)
		thread->lane = (struct weir_lane){ ++spans->last_serial, known->pid, known->tid };
	if (known->tid)
		memcpy(thread->lane.comm, known->comm, WEIR_COMM_SIZE);
	thread->known = known;
	if (spans->ops->lane_named)
		spans->ops->lane_named(spans, &thread->lane);
	return thread;
}

/* A span from `first` to `last`, either of which may be NULL. */
static inline __attribute__((always_inline)) struct weir_span
span_of(const struct weir_spans *spans, const struct thread *thread,
	const struct weir_record *first, const struct weir_record *last)
{
	struct weir_span span = {
		.lane = &thread->lane,
		.thread = thread->known,
		.start = (first ? first : last)->time,
		.end = last ? last->time : spans->now,
		.unfinished = !last,
		.stack = weir_record_stack(first ? first : last),
		.first = first,
		.last = last,
	};

	if (!span.stack.depth && first && last && first != last)
		span.stack = weir_record_stack(last);
	span.end = WEIR_MAX(span.start, span.end);
	return span;
}

static uint64_t earlier_by(const struct weir_spans *spans, uint64_t time, uint64_t duration)
{
	return time - WEIR_MIN(duration, weir_model_since_start(spans->consumer.model, time));
}

static void end_lane(struct weir_spans *spans, struct weir_lane *lane)
{
	spans->ended[lane->tid % WEIR_ENDED_THREADS] = *lane;
	if (spans->ops->lane_ended)
		spans->ops->lane_ended(spans, lane);
}

/* Ends the thread's syscall, if it is in one: by `exit`, or with NULL as unfinished. */
static struct weir_error *close_syscall(struct weir_spans *spans, struct thread *thread,
					const struct weir_exit *exit)
{
	if (!thread->in_syscall)
		return NULL;
	const struct weir_enter *enter = weir_thread_call(thread->known);
	struct weir_span span = span_of(spans, thread, &enter->header, (const void *)exit);
	char room[WEIR_CALL_NAME_SIZE];

	thread->in_syscall = false;
	span.kind = WEIR_SPAN_SYSCALL;
	span.name = thread->known->entry->name ?: weir_call_name(&enter->call, room);
	if (thread->old_lane.tid && thread->old_lane.tid == enter->header.tid)
		span.lane = &thread->old_lane;
	span.failed = exit && weir_exit_errno(exit);
	if (spans->mode == WEIR_SPANS_OFF_CPU)
		span.end = span.start +
			   (thread->blocked_call == enter->header.time ? thread->blocked : 0);
	return spans->ops->span(spans, &span);
}

/* For a function's return, or for UNRETURNED. */
static struct weir_error *close_function(struct weir_spans *spans, const struct thread *thread,
					 const struct weir_item *item)
{
	const struct weir_hit *first = item->call ? &item->call->start : NULL;
	const struct weir_hit *last = item->type == WEIR_RECORD_HIT ? (void *)item->record : NULL;
	const struct weir_hit *hit = (const void *)(first ? &first->header : item->record);
	struct weir_span span = span_of(spans, thread, (const void *)first, (const void *)last);

	span.kind = WEIR_SPAN_CALL;
	span.event = hit->event;
	span.name = item->event->symbol;
	span.overlaps = hit->flags & WEIR_HIT_GOROUTINE;
	if (last && last->other)
		span.start = earlier_by(spans, span.end, last->other);
	/* A call that an exec ends does so where the execve starts, so that the spans nest. */
	if (thread->in_syscall && !span.overlaps)
		span.end = WEIR_MAX(span.start, weir_thread_call(thread->known)->header.time);
	return spans->ops->span(spans, &span);
}

static struct weir_error *close_gate(struct weir_spans *spans, struct thread *thread,
				     const struct weir_record *first,
				     const struct weir_record *last)
{
	struct weir_record_text text = weir_record_text(first, WEIR_TEXT_NAME);
	struct weir_span span = span_of(spans, thread, first, last);
	char name[GATE_NAME_SIZE] = "gate";

	if (text.size)
		snprintf(name, sizeof(name), "%.*s", text.size, text.bytes);
	span.kind = WEIR_SPAN_GATE;
	span.event = ((const struct weir_gate_edge *)first)->gate;
	span.name = name;
	struct weir_error *error = spans->ops->span(spans, &span);
	weir_buffer_remove(&thread->gates, first, first->size);
	return error;
}

/* A gate's span is the time for which it is open, however deeply. */
static struct weir_error *on_gate(struct weir_spans *spans, struct thread *thread,
				  const struct weir_gate_edge *edge)
{
	struct thread *leader =
		find_thread(spans, weir_model_thread(spans->consumer.model, edge->header.pid));

	if (edge->per_process && leader)
		thread = leader;
	weir_for_each_record(first, &thread->gates) {
		if (((const struct weir_gate_edge *)first)->gate == edge->gate)
			return edge->depth ? NULL : close_gate(spans, thread, first, &edge->header);
	}
	if (edge->depth && thread->gates.size < MOST_OPEN_GATES_SIZE)
		weir_buffer_append(&thread->gates, edge, edge->header.size);
	return thread->gates.failed ? weir_error_no_memory() : NULL;
}

static struct weir_error *emit_mark(struct weir_spans *spans, const struct thread *thread,
				    enum weir_span_kind kind, const char *name,
				    const struct weir_record *record)
{
	struct weir_span span = span_of(spans, thread, record, record);

	span.kind = kind;
	span.name = name;
	if (kind == WEIR_SPAN_PARK)
		span.start =
			earlier_by(spans, span.end, ((const struct weir_park *)record)->duration);
	if (kind == WEIR_SPAN_LOST)
		span.event = ((const struct weir_lost *)record)->event;
	return spans->ops->span(spans, &span);
}

/* The thread shows that it runs, which is where the arrow of its wakeup ends. */
static struct weir_error *see_running(struct weir_spans *spans, struct thread *thread,
				      const struct weir_record *record)
{
	/* An ENTER that a condition has held back is older than the records before it. */
	if (!thread->wakeup.id || record->time < thread->wakeup.time)
		return NULL;
	const struct weir_span span = {
		.kind = WEIR_SPAN_WOKEN,
		.lane = &thread->lane,
		.thread = thread->known,
		.name = "woken",
		.start = record->time,
		.end = record->time,
		.wakeup = thread->wakeup,
		.first = record,
		.last = record,
	};
	thread->wakeup.id = 0;
	return spans->ops->span(spans, &span);
}

static struct weir_error *close_lane(struct weir_spans *spans, struct thread *thread)
{
	while (thread->gates.size)
		WEIR_TRY(close_gate(spans, thread, (const void *)thread->gates.data, NULL));
	if (thread->old_lane.tid)
		end_lane(spans, &thread->old_lane);
	if (!thread->is_lent)
		end_lane(spans, &thread->lane);
	return NULL;
}

/* A wakeup or a switch is recorded when either of its two threads is traced. */
static struct weir_error *on_scheduler(struct weir_spans *spans, const struct weir_item *item,
				       struct weir_span *span, bool is_wakeup)
{
	const struct weir_hit *hit = (const void *)item->record;
	struct thread *actor = find_thread(spans, item->thread);
	struct thread *subject =
		find_thread(spans, weir_model_thread(spans->consumer.model, hit->value));
	bool acts = actor && hit->header.tid &&
		    !(is_wakeup && (hit->flags & (WEIR_HIT_INTERRUPT | WEIR_HIT_BY_WEIR)));

	if (acts || !subject)
		actor = thread_of(spans, item);
	span->lane = acts || !subject ? &actor->lane : &subject->lane;
	if (subject && !is_wakeup)
		WEIR_TRY(see_running(spans, subject, &hit->header));
	if (acts && is_wakeup) {
		WEIR_TRY(see_running(spans, actor, &hit->header));
		if (subject && subject != actor) {
			subject->wakeup = (struct weir_wakeup){ ++spans->last_wakeup, span->start,
								actor->lane.serial };
			span->wakeup = subject->wakeup;
		}
	}
	return spans->ops->span(spans, span);
}

static struct weir_error *on_hit(struct weir_spans *spans, const struct weir_item *item)
{
	const struct weir_hit *hit = (const void *)item->record;
	struct weir_span span = {
		.kind = weir_event_is_sampled(item->event) ? WEIR_SPAN_SAMPLE : WEIR_SPAN_HIT,
		.thread = item->thread,
		.name = item->event->name,
		.event = hit->event,
		.start = hit->header.time,
		.end = hit->header.time,
		.stack = weir_record_stack(&hit->header),
		.first = &hit->header,
		.last = &hit->header,
	};

	if (strcmp(span.name, "sched:sched_waking") == 0)
		return on_scheduler(spans, item, &span, true);
	if (strcmp(span.name, "sched:sched_switch") == 0)
		return on_scheduler(spans, item, &span, false);
	struct thread *thread = thread_of(spans, item);

	WEIR_TRY(see_running(spans, thread, &hit->header));
	span.lane = &thread->lane;
	if (!item->event->traits->is_call)
		return spans->ops->span(spans, &span);
	/* The thread is in user space again, so the EXIT of an open syscall was lost. */
	if (!(hit->flags & WEIR_HIT_UNWOUND))
		WEIR_TRY(close_syscall(spans, thread, NULL));
	return weir_item_is_return(item) ? close_function(spans, thread, item) : NULL;
}

/* The filter may decide on a syscall only at its end, so the time blocked in it waits for that. */
static struct weir_error *on_stretch(struct weir_spans *spans, const struct weir_item *item)
{
	const struct weir_stretch *stretch = item->stretch;
	bool is_off_cpu = spans->mode == WEIR_SPANS_OFF_CPU;

	if (!spans->mode || (is_off_cpu && stretch->state != WEIR_STATE_BLOCKED))
		return NULL;
	struct thread *thread = thread_of(spans, item);

	if (is_off_cpu && stretch->call_is_recorded) {
		uint64_t call = weir_thread_call(item->thread)->header.time;

		thread->blocked = (thread->blocked_call == call ? thread->blocked : 0) +
				  stretch->end - stretch->start;
		thread->blocked_call = call;
		return NULL;
	}
	const struct weir_span span = {
		.kind = WEIR_SPAN_STATE,
		.lane = &thread->lane,
		.thread = item->thread,
		.name = weir_thread_state_name(stretch->state),
		.start = stretch->start,
		.end = stretch->end,
		.stretch = stretch,
		.last = item->record,
	};
	return spans->ops->span(spans, &span);
}

/* The thread that has taken the leader's id goes on in its lane, after the execve. */
static void swap_lanes(struct weir_spans *spans, const struct weir_item *item)
{
	struct thread *thread = weir_thread_slot(item->thread, spans->consumer.slot);
	struct thread *leader = weir_thread_slot(item->other, spans->consumer.slot);
	const struct thread caller = *thread;

	*thread = *leader;
	*leader = caller;
	thread->known = thread->known ? item->thread : NULL;
	leader->known = leader->known ? item->other : NULL;
	thread->in_syscall = caller.in_syscall;
	if (thread->old_lane.tid)
		end_lane(spans, &thread->old_lane);
	thread->old_lane = caller.lane;
	leader->is_lent = true;
}

static struct weir_error *on_thread_item(struct weir_spans *spans, const struct weir_item *item)
{
	const struct weir_record *record = item->record;
	struct thread *thread = thread_of(spans, item);

	WEIR_TRY(see_running(spans, thread, record));
	switch (item->type) {
	case WEIR_RECORD_ENTER:
		thread->in_syscall = true;
		return NULL;
	case WEIR_RECORD_EXIT:
		return close_syscall(spans, thread, (const void *)record);
	case WEIR_RECORD_GATE:
		return on_gate(spans, thread, (const void *)record);
	case WEIR_RECORD_PARK:
		return emit_mark(spans, thread, WEIR_SPAN_PARK, "parked", record);
	case WEIR_RECORD_LOST:
		return emit_mark(spans, thread, WEIR_SPAN_LOST, "lost", record);
	case WEIR_RECORD_SIGNAL:
		return emit_mark(spans, thread, WEIR_SPAN_LIFE, "signal", record);
	case WEIR_RECORD_STOP:
		return emit_mark(spans, thread, WEIR_SPAN_LIFE, "stop", record);
	case WEIR_RECORD_EXEC:
		return emit_mark(spans, thread, WEIR_SPAN_LIFE, "exec", record);
	case WEIR_RECORD_THREAD_END:
		return emit_mark(spans, thread, WEIR_SPAN_LIFE, "exit", record);
	case WEIR_RECORD_DETACH:
		return emit_mark(spans, thread, WEIR_SPAN_LIFE, "detach", record);
	default:
		return NULL;
	}
}

struct weir_error *weir_spans_take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct weir_spans *spans = (struct weir_spans *)consumer;
	struct thread *thread = weir_thread_slot(item->thread, spans->consumer.slot);

	switch (item->type) {
	case WEIR_RECORD_EVENT:
	case WEIR_RECORD_FRAME:
	case WEIR_RECORD_LEDGER:
	case WEIR_RECORD_TICK:
	case WEIR_RECORD_NOTICE:
	case WEIR_RECORD_MAPPING:
		return NULL;
	case WEIR_ITEM_STRETCH:
		return on_stretch(spans, item);
	case WEIR_ITEM_FORGET:
		return thread->known ? close_lane(spans, thread) : NULL;
	default:
		spans->now = item->record->time;
	}
	switch (item->type) {
	case WEIR_RECORD_RUN:
		return NULL;
	case WEIR_RECORD_HIT:
		return on_hit(spans, item);
	case WEIR_ITEM_UNFINISHED:
		return close_syscall(spans, thread, NULL);
	case WEIR_ITEM_UNRETURNED:
		return close_function(spans, thread_of(spans, item), item);
	case WEIR_RECORD_EXEC:
		if (item->other)
			swap_lanes(spans, item);
		break;
	case WEIR_RECORD_GATE:
		/* A filter keeps the edges that close gates for longer than their threads. */
		if (!thread->known && !((const struct weir_gate_edge *)item->record)->depth)
			return NULL;
	}
	return on_thread_item(spans, item);
}

const char *weir_span_kind_name(enum weir_span_kind kind)
{
	static const char *const names[WEIR_SPAN_KINDS] = {
		[WEIR_SPAN_SYSCALL] = "syscall", [WEIR_SPAN_CALL] = "call",
		[WEIR_SPAN_GATE] = "gate",	 [WEIR_SPAN_PARK] = "park",
		[WEIR_SPAN_SAMPLE] = "sample",	 [WEIR_SPAN_HIT] = "event",
		[WEIR_SPAN_LIFE] = "thread",	 [WEIR_SPAN_WOKEN] = "wakeup",
		[WEIR_SPAN_LOST] = "lost",	 [WEIR_SPAN_STATE] = "state",
	};

	return names[kind];
}
