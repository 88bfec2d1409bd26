/*
 * What every thread has waited for, and when. It is kept in front of the filter, since the waker of
 * a thread that is shown need not be shown itself.
 */
#pragma once

#include "analysis/waits/causes.h"

/* A wait, or a long run inside a syscall. Between two periods the thread was running. */
struct weir_period {
	uint64_t start, end;
	uint32_t cause;
};

/* One thread. Ids are reused, so lives are numbered, from 1. */
struct weir_life {
	uint32_t tid;
	uint32_t comm; /* a text of the causes */
	uint64_t start, end;
	struct weir_buffer periods; /* by time */
};

struct weir_wait_history {
	struct weir_consumer consumer;
	struct weir_causes causes;
	struct weir_buffer lives;
	struct weir_map by_tid; /* the number of the latest life with that id */
};

/* After the model has been asked to follow descriptors. The history is freed with the model. */
struct weir_error *weir_wait_history_add(struct weir_model *model,
					 struct weir_wait_history **history);
/* 0 if nothing is known of the thread. */
uint32_t weir_life_number(const struct weir_wait_history *history, struct weir_thread *thread);
struct weir_life *weir_life_at(const struct weir_wait_history *history, uint32_t number);
/* The index of the first period that ends after `time`. */
size_t weir_life_find(const struct weir_life *life, uint64_t time);
