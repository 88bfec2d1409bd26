/* What the threads have done in the last interval, and what they are blocked in now: for `weir
 * top`. */
#pragma once

#include "analysis/table.h"
#include "model/model.h"

enum weir_activity_view {
	WEIR_VIEW_SYSCALL,
	WEIR_VIEW_FILE, /* and all else that is no socket */
	WEIR_VIEW_PEER,
	WEIR_VIEW_THREAD,
	WEIR_VIEWS,
};

enum weir_activity_order {
	WEIR_ORDER_CALLS,
	WEIR_ORDER_ERRORS,
	WEIR_ORDER_BYTES,
	WEIR_ORDER_TIME,
	WEIR_ORDER_P99,
	WEIR_ORDERS,
};

extern const char *const weir_activity_view_names[WEIR_VIEWS];
extern const char *const weir_activity_order_names[WEIR_ORDERS];

struct weir_interval {
	uint64_t start, end;
	uint64_t calls, errors; /* a call counts in the interval in which it returns */
	uint64_t threads;	/* at its end */
	uint64_t lost;		/* from the start of the run */
};

/* How many a second. */
static inline uint64_t weir_interval_rate(const struct weir_interval *interval, uint64_t count)
{
	return (2 * (unsigned __int128)count * WEIR_SECOND /
			((interval->end - interval->start) ?: 1) +
		1) /
	       2;
}

struct weir_activity;

/* It is freed with the model, and passes its items on if it has a consumer behind it. */
struct weir_error *weir_activity_add(struct weir_model *model, struct weir_activity **result);
/* Ends the interval that is being counted. The functions below are about that one from now on. */
void weir_activity_end_interval(struct weir_activity *activity, uint64_t now);

struct weir_interval weir_activity_interval(const struct weir_activity *activity);
struct weir_error *weir_activity_write(const struct weir_activity *activity,
				       enum weir_activity_view view, enum weir_activity_order order,
				       struct weir_table_writer *writer);
/* Writes nothing if no call is blocked. */
struct weir_error *weir_activity_write_blocked(const struct weir_activity *activity,
					       struct weir_table_writer *writer);
