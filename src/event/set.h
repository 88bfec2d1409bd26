/* All the events and gates of one run, from the options that name them. All zeros is empty. */
#pragma once

#include "event/spec.h"
#include "symbol/download.h"

struct weir_gate {
	char *name;
	bool per_process;
	bool manual;		    /* the traced program moves it itself */
	bool inverted;		    /* a manual one that is open while its counter is 0 */
	bool selective;		    /* it guards only the specs that have chosen it */
	struct weir_buffer guarded; /* char *: names of events; with none, it guards all */
};

struct weir_event_set {
	struct weir_buffer specs; /* struct weir_spec * */
	struct weir_gate gates[WEIR_MAX_GATES];
	unsigned gate_count;
	bool gates_per_process; /* for gates that are still to come */

	int signal;
	uint64_t limit;
	uint64_t period; /* of counters that have none of their own; 0 for the default */
	bool period_is_frequency;
	bool everywhere; /* samples and tracepoints come from all processes */
	bool fast_returns;
	bool counts_only;			/* hits are counted, and not recorded */
	weir_download_teller *tell_of_download; /* or NULL */
	/* Those of -P, each with a NUL, if calls on other files are to stay in the kernel; or NULL.
	 */
	const struct weir_buffer *paths;

	/* Set by weir_event_set_resolve. */
	unsigned syscall_guards;	/* of the syscalls that are selected without an event */
	unsigned event_count;		/* one more than the highest number */
	struct weir_buffer named_specs; /* what `specs` was before its patterns were expanded */
	struct weir_buffer programs;	/* struct weir_program *, one for each target */
	struct weir_tracefs *tracefs;
};

void weir_event_set_release(struct weir_event_set *set);

static inline size_t weir_event_set_size(const struct weir_event_set *set)
{
	return WEIR_BUFFER_COUNT(&set->specs, struct weir_spec *);
}

static inline bool weir_event_set_is_empty(const struct weir_event_set *set)
{
	return !set->specs.size && !set->gate_count && !set->signal && !set->limit;
}

static inline struct weir_spec *weir_event_set_at(const struct weir_event_set *set, size_t index)
{
	return WEIR_BUFFER_ITEMS(&set->specs, struct weir_spec *)[index];
}

/* Whether `spec` is, or stands in for, one of those that were added from `first` to before `end`.
 */
bool weir_event_set_is_among(const struct weir_event_set *set, const struct weir_spec *spec,
			     size_t first, size_t end);

#define weir_for_each_spec(spec, set)                                                  \
	for (struct weir_spec * (spec), **spec##_next = (void *)(set)->specs.data;     \
	     (char *)spec##_next - (set)->specs.data < (ptrdiff_t)(set)->specs.size && \
	     ((spec) = *spec##_next++);)

/* How many are not there for a gate. */
size_t weir_event_set_count_outputs(const struct weir_event_set *set);
void weir_event_set_remove(struct weir_event_set *set, size_t index);
/* Removes what has been added since there were this many specs and gates. */
void weir_event_set_roll_back(struct weir_event_set *set, size_t spec_count, unsigned gate_count);

bool weir_event_set_has_option(const char *name);
/* Options go by their long names: event, inside, from, to, guard and so on. */
struct weir_error *weir_event_set_option(struct weir_event_set *set, const char *name,
					 const char *value);
/* Adds a gate that the traced program moves itself. Its number is the old gate_count. */
struct weir_error *weir_event_set_add_manual_gate(struct weir_event_set *set, const char *name);

/* Opens set->tracefs, unless it is open. */
struct weir_error *weir_event_set_need_tracefs(struct weir_event_set *set);

/* Where names are looked up: in a command that is about to run, or else in running processes. */
struct weir_event_target {
	const struct weir_launch *command; /* or NULL */
	const pid_t *ids;
	size_t id_count;
};

struct weir_error *weir_event_set_resolve(struct weir_event_set *set,
					  const struct weir_event_target *target);
/* Releases all that was looked up. */
void weir_event_set_forget(struct weir_event_set *set);

/* set_patterns.c, for the two above. The first needs the programs, and the second undoes it. */
struct weir_error *weir_event_set_expand(struct weir_event_set *set);
void weir_event_set_contract(struct weir_event_set *set);
