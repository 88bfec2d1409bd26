/*
 * Turns items into what happened on each thread, from when to when. The pictures and profiles
 * are all made from these spans.
 */
#pragma once

#include "model/model.h"

enum weir_span_kind {
	WEIR_SPAN_SYSCALL,
	WEIR_SPAN_CALL, /* of a function */
	WEIR_SPAN_GATE,
	WEIR_SPAN_PARK,
	/* The rest take no time. */
	WEIR_SPAN_SAMPLE,
	WEIR_SPAN_HIT,	 /* of any other event */
	WEIR_SPAN_LIFE,	 /* a signal, a stop, an exec, or the end of the thread */
	WEIR_SPAN_WOKEN, /* the first sign of life after a wakeup */
	WEIR_SPAN_LOST,
	/* A stretch of model/stretch.h, which takes time. Only for those who ask. */
	WEIR_SPAN_STATE,
	WEIR_SPAN_KINDS,
};

/* A thread. Tids are reused, so it also has a serial number. */
struct weir_lane {
	uint32_t serial; /* 0 is the lane of what concerns the whole run */
	uint32_t pid;
	uint32_t tid;
	char comm[WEIR_COMM_SIZE + 1];
};

/* The two ends of a wakeup's arrow have the same id. */
struct weir_wakeup {
	uint64_t id; /* 0: none */
	uint64_t time;
	uint32_t waker; /* its serial */
};

struct weir_span {
	enum weir_span_kind kind;
	const struct weir_lane *lane;
	struct weir_thread *thread;
	const char *name; /* from outside: escape it */
	uint32_t event;
	uint64_t start;
	uint64_t end; /* never before the start */
	bool failed;
	bool unfinished; /* its end was not seen */
	bool overlaps;	 /* a goroutine's call, which need not nest with the others of its lane */
	struct weir_stack stack;
	struct weir_wakeup wakeup;
	const struct weir_stretch *stretch; /* of a STATE */
	/* The record that began it, and the one that ended it. One of the two may be NULL. */
	const struct weir_record *first;
	const struct weir_record *last;
};

enum weir_spans_mode {
	WEIR_SPANS_PLAIN,
	WEIR_SPANS_WITH_STATES,
	/* Only time spent blocked: a syscall lasts just that long, and the rest comes as STATE. */
	WEIR_SPANS_OFF_CPU,
};

struct weir_spans;

struct weir_spans_ops {
	/* Spans come when they end. The syscalls and calls of one lane nest. */
	struct weir_error *(*span)(struct weir_spans *spans, const struct weir_span *span);
	/* Before the lane's first span, and when it gets a new name. May be NULL, like the next. */
	void (*lane_named)(struct weir_spans *spans, const struct weir_lane *lane);
	void (*lane_ended)(struct weir_spans *spans, const struct weir_lane *lane);
};

/* The start of a consumer that takes spans. Its `take` passes each item to weir_spans_take(). */
struct weir_spans {
	struct weir_consumer consumer;
	const struct weir_spans_ops *ops;
	uint64_t now;
	enum weir_spans_mode mode;

	struct weir_lane ended[WEIR_ENDED_THREADS]; /* by tid, for the hits after a thread's end */
	uint32_t last_serial;
	uint64_t last_wakeup;
};

/* As weir_model_add_consumer(), for a struct that starts with a struct weir_spans. */
void *weir_spans_add(struct weir_model *model, size_t size, struct weir_consumer functions,
		     const struct weir_spans_ops *ops);
/* Before the first record. */
void weir_spans_set_mode(struct weir_spans *spans, enum weir_spans_mode mode);
struct weir_error *weir_spans_take(struct weir_consumer *consumer, const struct weir_item *item);

const char *weir_span_kind_name(enum weir_span_kind kind);

static inline bool weir_span_lasts(enum weir_span_kind kind)
{
	return kind < WEIR_SPAN_SAMPLE || kind == WEIR_SPAN_STATE;
}

/* Whether the span is an occurrence of its `event`, and so has a place in a profile. */
static inline bool weir_span_is_event(const struct weir_span *span)
{
	return span->kind == WEIR_SPAN_SYSCALL || span->kind == WEIR_SPAN_CALL ||
	       span->kind == WEIR_SPAN_SAMPLE || span->kind == WEIR_SPAN_HIT;
}

static inline bool weir_spans_counts(const struct weir_spans *spans, const struct weir_span *span)
{
	if (spans->mode != WEIR_SPANS_OFF_CPU)
		return weir_span_is_event(span);
	return (span->kind == WEIR_SPAN_SYSCALL || span->kind == WEIR_SPAN_STATE) &&
	       span->end > span->start;
}
