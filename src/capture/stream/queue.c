#include "capture/stream/queue.h"

#include <errno.h>
#include <stdarg.h>
#include <sys/eventfd.h>

#include "base/clock.h"
#include "record/builder.h"

enum {
	WAKE_LEVEL = 128 * 1024
};

struct weir_error *weir_queue_init(struct weir_queue *queue)
{
	*queue = (struct weir_queue){
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
	};
	return queue->wake_fd < 0 ? weir_error_from_errno(errno, "cannot create an eventfd") : NULL;
}

void weir_queue_release(struct weir_queue *queue)
{
	weir_buffer_release(&queue->records);
	weir_cleanup_close(&queue->wake_fd);
}

static uint64_t next_time(struct weir_queue *queue)
{
	uint64_t now = weir_now();

	queue->last_time = WEIR_MAX(now, queue->last_time + 1);
	return queue->last_time;
}

uint64_t weir_queue_push(struct weir_queue *queue, const struct weir_record *record)
{
	pthread_mutex_lock(&queue->lock);
	struct weir_buffer *records = &queue->records;
	uint64_t time = record && record->time ? record->time : next_time(queue);
	struct weir_record *copy =
		record ? (void *)weir_buffer_reserve(records, record->size) : NULL;
	bool was_low = records->size < WAKE_LEVEL;

	if (copy) {
		memcpy(copy, record, record->size);
		copy->time = time;
		records->size += record->size;
		queue->size = records->size;
	} else {
		queue->lost_records++;
	}
	bool wake = queue->reader_idle || (was_low && records->size >= WAKE_LEVEL);

	queue->reader_idle = false;
	pthread_mutex_unlock(&queue->lock);
	if (wake)
		weir_queue_wake(queue);
	return time;
}

uint64_t weir_queue_push_body(struct weir_queue *queue, struct weir_record *body, size_t size)
{
	body->size = size;
	body->body_words = size / sizeof(__u64);
	body->cpu = WEIR_CPU_UNKNOWN;
	return weir_queue_push(queue, body);
}

void weir_queue_notice(struct weir_queue *queue, const char *format, ...)
{
	WEIR_AUTO_BUFFER struct weir_buffer record = {};
	WEIR_AUTO_FREE char *message = NULL;
	va_list arguments;

	va_start(arguments, format);
	if (vasprintf(&message, format, arguments) < 0)
		message = NULL;
	va_end(arguments);
	weir_queue_push(queue, message ? weir_builder_notice(&record, 0, message) : NULL);
}

void weir_queue_wake(struct weir_queue *queue)
{
	eventfd_write(queue->wake_fd, 1);
}

uint64_t weir_queue_take(struct weir_queue *queue, struct weir_buffer *records)
{
	struct weir_buffer empty = { records->data, .capacity = records->capacity };

	pthread_mutex_lock(&queue->lock);
	uint64_t time = next_time(queue);

	*records = queue->records;
	queue->records = empty;
	queue->size = 0;
	pthread_mutex_unlock(&queue->lock);
	return time;
}

void weir_queue_note_idle(struct weir_queue *queue)
{
	pthread_mutex_lock(&queue->lock);
	queue->reader_idle = true;
	pthread_mutex_unlock(&queue->lock);
}
