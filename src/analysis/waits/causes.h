/* Why a thread has waited: each distinct cause gets an id, and a list of them is a table. */
#pragma once

#include "analysis/table.h"
#include "base/interner.h"
#include "model/model.h"

/* Texts are ids in the `texts` of struct weir_causes, and 0 where there is none. */
struct weir_cause {
	uint32_t state; /* enum weir_thread_state */
	uint32_t syscall, object;
	uint32_t other, other_comm; /* as in struct weir_stretch */
	uint32_t waker_flags;
	uint32_t waker_life; /* the number of a traced waker in a history, or 0 */
};

/* All zeros is an empty table. */
struct weir_causes {
	struct weir_interner texts;
	struct weir_interner by_id;
	struct weir_buffer name;
};

void weir_causes_release(struct weir_causes *causes);
/* These two need the model to follow descriptors. The second is for a thread that is in a call. */
struct weir_cause weir_cause_of_stretch(struct weir_causes *causes, const struct weir_model *model,
					const struct weir_item *item);
struct weir_cause weir_cause_of_call(struct weir_causes *causes, const struct weir_model *model,
				     struct weir_thread *thread);
/* Returns 0 once memory has run out. */
uint32_t weir_causes_add(struct weir_causes *causes, const struct weir_cause *cause);
const struct weir_cause *weir_causes_get(const struct weir_causes *causes, uint32_t id);

/* The time that one cause has taken. */
struct weir_cause_row {
	uint32_t cause;
	uint64_t duration, count;
	/* In a chain: the thread that this row is about. `comm` is a text. */
	uint32_t tid, comm;
	/* The rows of its chain, which are in a table of their own. */
	size_t first_link, link_count;
};

/* For qsort: the longest comes first. */
int weir_cause_rows_compare(const void *left, const void *right);

struct weir_cause_table {
	struct weir_table table;
	const struct weir_table *links; /* or NULL */
};

/* `rows` holds struct weir_cause_row. The first is for a list of causes, the second for chains. */
struct weir_cause_table weir_cause_table(const struct weir_causes *causes,
					 const struct weir_buffer *rows,
					 const struct weir_table *links);
struct weir_cause_table weir_chain_table(const struct weir_causes *causes,
					 const struct weir_buffer *rows);

/* How a thread has spent its life, or one call. */
struct weir_thread_time {
	const char *name; /* of the call, or NULL; lives as long as the model */
	uint32_t pid, tid, life;
	char comm[WEIR_COMM_SIZE + 1];
	uint64_t start, duration;
	uint64_t times[WEIR_STATE_COUNT];
	struct weir_map causes; /* struct weir_cause_row, by cause, while they are added up */
	size_t first_cause, cause_count; /* in the report */
};

/* The columns of a table of those. */
enum {
	WEIR_TIME_NAME,
	WEIR_TIME_START,
	WEIR_TIME_SECONDS,
	WEIR_TIME_DURATION,
	WEIR_TIME_PID,
	WEIR_TIME_TID,
	WEIR_TIME_COMM,
	WEIR_TIME_STATES,
	WEIR_TIME_CAUSES = WEIR_TIME_STATES + WEIR_STATE_COUNT,
	WEIR_TIME_COLUMNS
};

struct weir_time_context {
	const struct weir_model *model;
	struct weir_cause_table causes;
};

void weir_thread_time_fill(const struct weir_table *table, size_t index, struct weir_cell *cells);
