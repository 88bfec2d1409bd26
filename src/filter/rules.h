/* The matcher's specs, and what they come to for each event that a stream announces. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/map.h"
#include "model/item.h"
#include "record/condition.h"

/* All zeros has no specs. */
struct weir_rules {
	struct weir_buffer specs;
	struct weir_map by_event;
	struct weir_buffer names; /* of the events, for a message */
};

/* What is asked of one event. */
struct weir_event_rules {
	struct weir_event_info info;
	unsigned uses;	    /* enum weir_fact_group */
	bool has_all_facts; /* that the required conditions use */
	bool needs_name;    /* only the events that a spec names can match */
	struct weir_buffer rules;
};

void weir_rules_release(struct weir_rules *rules);
/* A `required` spec is a bare condition, which must hold besides one of the others. */
struct weir_error *weir_rules_add(struct weir_rules *rules, const char *text, bool required);
/* Compiles the specs for an event. */
struct weir_error *weir_rules_announce(struct weir_rules *rules,
				       const struct weir_known_event *known);
/* Once the events have been announced: fails if a spec fits none of them. */
struct weir_error *weir_rules_check(struct weir_rules *rules);

/* `call` is NULL unless the event is a syscall. A rule that uses a `missing` group is false. */
bool weir_event_rules_hold(const struct weir_event_rules *event, const struct weir_item *item,
			   const struct weir_call_id *call, struct weir_facts *facts,
			   const struct weir_texts *texts, unsigned missing);
/* Whether a rule for this call, or for this event, needs to know how it ended. */
bool weir_event_rules_wait(const struct weir_event_rules *event, const struct weir_call_id *call);
