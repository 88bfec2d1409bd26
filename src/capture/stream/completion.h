/*
 * The last step of capture. It finishes the calls that a probe had to leave incomplete, takes out
 * what is private to capture, and keeps track of which threads are in the stream.
 */
#pragma once

#include "base/map.h"
#include "bpf/mark.h"
#include "capture/process/collector.h"
#include "capture/stream/lookahead.h"

/* Set the first four and the collector's walker, and zero the rest. */
struct weir_completion {
	const struct weir_merge *merge;
	struct weir_marks *marks;		   /* NULL if no thread is ever held */
	volatile struct weir_bpf_control *control; /* NULL without BPF */
	/* A thread that has left a scope may be held a little longer, and its records are left out.
	 */
	bool hides_strangers;
	bool names_pids;
	bool is_of_stranger; /* the THREAD_END that it has passed last */
	struct weir_collector collector;
	struct weir_map threads;
	struct weir_map followers; /* by process: how many of its threads are not the leader */
	struct weir_known_thread *recent;
	struct weir_buffer borrowers; /* the ids of threads whose `enter` may be in a ring */
	struct weir_buffer record;
	uint64_t enters;
	uint64_t truncated;
	struct weir_lookahead lookahead;
};

void weir_completion_release(struct weir_completion *completion);
/* Takes the record that the merge has just returned. The result is NULL when memory has run out. */
const struct weir_record *weir_completion_pass(struct weir_completion *completion,
					       const struct weir_record *record);
/* Whether the thread is in the stream, and has not ended. */
bool weir_completion_knows(const struct weir_completion *completion, uint32_t tid);
/* The ENTER of the call that the thread is in, or NULL. */
const struct weir_record *weir_completion_call_of(const struct weir_completion *completion,
						  uint32_t tid);
/* Whether it knows a thread of the process besides the leader. */
bool weir_completion_has_followers(const struct weir_completion *completion, uint32_t pid);
/* Call it before the merge ends a round. */
void weir_completion_end_round(struct weir_completion *completion);
/* Queues a DETACH for each thread that is left, but for `ended`, if not 0, a THREAD_END. */
void weir_completion_end_all(struct weir_completion *completion, struct weir_queue *queue,
			     uint32_t ended, int status);
