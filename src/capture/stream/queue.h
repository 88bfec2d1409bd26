/* Records that are made in user space, on their way to the merge. Any thread may add to it. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/buffer.h"
#include "base/error.h"
#include "record/record.h"

struct weir_queue {
	pthread_mutex_t lock;
	struct weir_buffer records;
	uint64_t last_time;
	bool reader_idle;
	int wake_fd;		  /* an eventfd */
	atomic_size_t size;	  /* of `records` */
	atomic_uint lost_records; /* for want of memory */
};

struct weir_error *weir_queue_init(struct weir_queue *queue);
void weir_queue_release(struct weir_queue *queue);

/*
 * Copies a whole record, and stamps the copy unless it has a time already. Returns that time. NULL
 * stands for a record that could not be built.
 */
uint64_t weir_queue_push(struct weir_queue *queue, const struct weir_record *record);
/* The same for a record struct that has no pieces, and whose sizes and CPU are not filled in. */
uint64_t weir_queue_push_body(struct weir_queue *queue, struct weir_record *body, size_t size);
WEIR_PRINTF(2) void weir_queue_notice(struct weir_queue *queue, const char *format, ...);
/* Asks for a round now. Async-signal-safe. */
void weir_queue_wake(struct weir_queue *queue);

/* Swaps the records for those of an empty buffer. Returns a time after theirs, and before any more.
 */
uint64_t weir_queue_take(struct weir_queue *queue, struct weir_buffer *records);
/* Makes the next record wake the reader. */
void weir_queue_note_idle(struct weir_queue *queue);
