/* The events that a stream has announced, by number, for every writer that names them. */
#pragma once

#include "base/map.h"
#include "event/kinds.h"
#include "model/values.h"

/* The texts come from outside: escape them. */
struct weir_known_event {
	struct weir_event_info info; /* without its pieces; `kind` may be any number */
	const struct weir_event_traits *traits;
	const char *name;    /* never NULL */
	const char *symbol;  /* the function or watched expression, or else the name */
	size_t short_length; /* of `symbol`, less the parameter types of C++ where arguments are
				known */
	const char *format;  /* of a tracepoint, or NULL */
	struct weir_hit_shape shape;
	struct weir_value_types values;
	uint64_t count; /* of its occurrences so far; a call counts once */
};

/* All zeros is an empty table. */
struct weir_events {
	struct weir_map by_number;
};

void weir_events_release(struct weir_events *events);
/* Takes any record, and keeps those of type EVENT. The first definition of a number stands. */
struct weir_error *weir_events_note(struct weir_events *events, const struct weir_record *record);
/* Valid until the release; NULL for a number that was never announced. */
const struct weir_known_event *weir_events_get(const struct weir_events *events, uint64_t number);
/* Never NULL: an event that was not announced has no fields. */
const struct weir_known_event *weir_events_of_hit(const struct weir_events *events,
						  const struct weir_hit *hit);
/* Never NULL. */
const char *weir_events_name(const struct weir_events *events, uint64_t number);

static inline void weir_events_count(const struct weir_known_event *event)
{
	/* One that was not announced is a constant. */
	if (event->info.header.size)
		((struct weir_known_event *)event)->count++;
}

static inline bool weir_event_is_sampled(const struct weir_known_event *event)
{
	return event->traits->content == WEIR_CONTENT_PERIOD;
}

/* Whether it is a counter of nanoseconds. */
bool weir_event_is_clock(const struct weir_known_event *event);
