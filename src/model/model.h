/*
 * The model reads a stream of records once, for every filter, analysis and output. It keeps the
 * live threads and processes, pairs calls with their ends, and hands items to its consumers. Its
 * memory follows what is alive, and the distinct frames.
 */
#pragma once

#include "base/map.h"
#include "model/frames.h"
#include "model/item.h"
#include "record/sink.h"

enum {
	WEIR_ENDED_THREADS = 64
};

/* Consumers read the members up to `threads`. */
struct weir_model {
	struct weir_sink sink; /* takes the records; destroying it destroys the consumers too */
	const struct weir_run *run; /* with its pieces; all zeros before the RUN record */
	struct weir_events events;
	struct weir_frames frames;
	struct weir_buffer ledger; /* the LEDGER record once it has come, as filters have left it */
	uint64_t lost;		   /* events, as far as the LOST records have told */
	struct weir_buffer caveats; /* messages about the answers; a NUL follows each */
	struct weir_map threads;    /* struct weir_thread, by tid */

	struct weir_map processes; /* struct weir_process_state, by pid */
	struct weir_consumer *first;
	struct weir_consumer *descriptors; /* or NULL; it stays the first */
	/* It stays in front of those that are added later, like all that are before it. Or NULL. */
	struct weir_consumer *last_unfiltered;
	struct weir_thread *nobody; /* has the id 0 */
	struct weir_thread *last;   /* of the last record, which is likely that of the next */
	/* For the syscalls of `last`: clearing a new item for each would take a good part of -c. */
	struct weir_item call_item;
	/* By tid. A thread has hits after its end, as when it wakes its parent. */
	struct weir_ended_thread {
		uint32_t tid;
		char comm[WEIR_COMM_SIZE];
		uint64_t cut_events;
	} ended[WEIR_ENDED_THREADS];
	const struct weir_entry *native_entries;
	size_t thread_size;
	struct weir_buffer run_record;
	struct weir_buffer scratch;
	uint64_t time; /* of the last record */
	uint32_t last_serial;
	uint32_t new_threads;	    /* since the last sweep */
	uint64_t syscalls, signals; /* that have come */
	bool has_gates;
	bool has_gaps; /* the recording is damaged, and records are missing */
	bool awaits_first_exec;
	bool wants_stretches; /* a consumer sets it before the first record */
};

struct weir_error *weir_model_create(struct weir_model **model);

/*
 * Allocates `size` bytes that start with a copy of `functions` and are otherwise zeros, and puts
 * that consumer in front of the others. Returns NULL without memory.
 */
void *weir_model_add_consumer(struct weir_model *model, size_t size,
			      struct weir_consumer functions);
/* Before the first record: gives each thread `size` more bytes. Returns their slot. */
static inline size_t weir_model_add_slot(struct weir_model *model, size_t size)
{
	model->thread_size += WEIR_PADDED(size);
	return model->thread_size - WEIR_PADDED(size);
}

static inline void weir_model_add_caveat(struct weir_model *model, const char *text)
{
	weir_buffer_append(&model->caveats, text, strlen(text) + 1);
}

static inline void *weir_thread_slot(struct weir_thread *thread, size_t slot)
{
	return (char *)thread + slot;
}

static inline struct weir_thread *weir_model_thread(const struct weir_model *model, uint32_t tid)
{
	return weir_map_get(&model->threads, tid);
}

static inline uint64_t weir_model_since_start(const struct weir_model *model, uint64_t time)
{
	return weir_time_between(model->run->header.time, time);
}
