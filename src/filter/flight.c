#include "filter/flight.h"

#include <errno.h>

#include <inttypes.h>

#include "base/clock.h"
#include "filter/backlog.h"
#include "filter/matcher.h"
#include "record/builder.h"
#include "record/classify.h"
#include "record/stage.h"
#include "store/chunk.h"

enum {
	/* Whole chunks are dropped, so a window is short of its size by at most this part. */
	CHUNKS_IN_WINDOW = 8
};

struct kept_chunk {
	struct kept_chunk *newer;
	uint64_t last_time;
	struct weir_chunk_header header;
	char stored[];
};

/* Watches the items of a model of its own for one that matches. */
struct trigger {
	struct weir_consumer consumer;
	struct weir_matcher *matcher;
	bool fired;
};

struct weir_flight {
	struct weir_stage stage;
	struct weir_flight_options options;
	struct trigger *trigger; /* or NULL */
	struct kept_chunk *oldest, *newest;
	uint64_t kept_size;
	uint64_t start, last_time;
	uint64_t left_out; /* records since the last window */
	uint64_t left_out_until;
	bool flushed;
	struct weir_backlog backlog;
	struct weir_buffer scratch;
	struct weir_packer packer;
	struct weir_unpacker unpacker;
};

static uint64_t window_start(const struct weir_flight *flight, uint64_t now)
{
	uint64_t duration = flight->options.duration;

	return duration && now > duration ? now - duration : 0;
}

static struct weir_error *leave_out(struct weir_flight *flight, const struct weir_record *record)
{
	flight->left_out++;
	flight->left_out_until = record->time;
	return weir_backlog_absorb(&flight->backlog, record);
}

static struct weir_error *close_gap(struct weir_flight *flight)
{
	WEIR_AUTO_BUFFER struct weir_buffer notice = { 0 };

	if (!flight->left_out)
		return NULL;
	WEIR_TRY(weir_backlog_settle(&flight->backlog, 0, flight->stage.next));
	weir_notice_append(&notice, flight->left_out_until,
			   "the flight recorder left out %" PRIu64 " records up to %.6f s",
			   flight->left_out,
			   (double)(flight->left_out_until - flight->start) / WEIR_SECOND);
	flight->left_out = 0;
	return notice.size ? weir_stage_pass(&flight->stage, (void *)notice.data)
			   : weir_error_no_memory();
}

/* Takes the oldest chunk off the queue, and passes on its records from the time `*from`. */
static struct weir_error *retire_chunk(struct weir_flight *flight, uint64_t *from)
{
	WEIR_AUTO_FREE struct kept_chunk *chunk = flight->oldest;

	flight->oldest = chunk->newer;
	flight->kept_size -= sizeof(chunk->header) + chunk->header.stored_size;
	struct weir_error *error =
		weir_unpacker_open(&flight->unpacker, &chunk->header, chunk->stored);
	if (error)
		return weir_error_wrap(error, "cannot reopen a chunk of the flight recorder");

	for (const struct weir_record *record;
	     (record = weir_chunk_decoder_next(&flight->unpacker.decoder));) {
		if (record->time < *from) {
			WEIR_TRY(leave_out(flight, record));
			continue;
		}
		*from = 0;
		WEIR_TRY(close_gap(flight));
		WEIR_TRY(weir_stage_pass(&flight->stage, record));
	}
	return flight->unpacker.decoder.failed ? weir_error_no_memory() : NULL;
}

static bool oldest_is_stale(const struct weir_flight *flight)
{
	/* The newest chunk stays, however large: it may hold the trigger. */
	return flight->oldest != flight->newest &&
	       (flight->oldest->last_time < window_start(flight, flight->last_time) ||
		(flight->options.size && flight->kept_size > flight->options.size));
}

static struct weir_error *keep_chunk(struct weir_flight *flight)
{
	struct weir_buffer *sealed = &flight->scratch;

	sealed->size = 0;
	WEIR_TRY(weir_packer_seal(&flight->packer, sealed));
	if (!sealed->size)
		return NULL;
	struct kept_chunk *chunk = malloc(offsetof(struct kept_chunk, header) + sealed->size);
	if (!chunk)
		return weir_error_no_memory();
	chunk->newer = NULL;
	chunk->last_time = flight->last_time;
	memcpy((char *)chunk + offsetof(struct kept_chunk, header), sealed->data, sealed->size);
	*(flight->oldest ? &flight->newest->newer : &flight->oldest) = chunk;
	flight->newest = chunk;
	flight->kept_size += sealed->size;

	for (uint64_t never = UINT64_MAX; oldest_is_stale(flight);)
		WEIR_TRY(retire_chunk(flight, &never));
	return NULL;
}

static struct weir_error *pass_window(struct weir_flight *flight, uint64_t now)
{
	WEIR_TRY(keep_chunk(flight));
	for (uint64_t from = window_start(flight, now); flight->oldest;)
		WEIR_TRY(retire_chunk(flight, &from));
	return close_gap(flight);
}

static struct weir_error *flush(struct weir_flight *flight)
{
	const struct weir_tick tick = {
		.header = WEIR_RECORD_HEADER(WEIR_RECORD_TICK, struct weir_tick, flight->last_time),
		.idle = true,
	};

	flight->flushed = true;
	return weir_stage_pass(&flight->stage, &tick.header);
}

/* What is worth saving may be followed by a crash of the machine. A pipe cannot be synced. */
static struct weir_error *sync_file(const struct weir_flight *flight)
{
	const struct weir_stream *file = flight->options.file;

	if (!file || !fsync(file->fd) || errno == EINVAL || errno == EROFS)
		return NULL;
	return weir_error_from_errno(errno, "cannot write to %s", file->name);
}

struct weir_error *weir_flight_save(struct weir_flight *flight, uint64_t now)
{
	WEIR_TRY(pass_window(flight, now));
	WEIR_TRY(flush(flight));
	return sync_file(flight);
}

static struct weir_error *test_item(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct trigger *trigger = (struct trigger *)consumer;

	WEIR_TRY(weir_matcher_note(trigger->matcher, consumer->model, item));
	trigger->fired |= weir_matcher_test(trigger->matcher, item) == WEIR_MATCH_YES;
	return NULL;
}

static struct weir_error *write_record(struct weir_sink *sink, const struct weir_record *record)
{
	struct weir_flight *flight = WEIR_STAGE_OF(sink, struct weir_flight);
	uint64_t size = flight->options.size;
	struct trigger *trigger = flight->trigger;

	flight->last_time = record->time;
	if (trigger) {
		struct weir_sink *model = &trigger->consumer.model->sink;

		trigger->fired = false;
		WEIR_TRY(model->write(model, record));
	}
	if (record->type == WEIR_RECORD_RUN)
		flight->start = record->time;
	if (record->type == WEIR_RECORD_LEDGER)
		WEIR_TRY(pass_window(flight, record->time));
	if (weir_record_frames_run(record))
		return weir_stage_pass(&flight->stage, record);

	/* From its start on, the file is a recording. */
	if (!flight->flushed)
		WEIR_TRY(flush(flight));
	if (weir_packer_add(&flight->packer, record, size ? size / CHUNKS_IN_WINDOW : UINT64_MAX))
		WEIR_TRY(keep_chunk(flight));
	return trigger && trigger->fired ? weir_flight_save(flight, record->time) : NULL;
}

static struct weir_error *finish(struct weir_sink *sink)
{
	struct weir_flight *flight = WEIR_STAGE_OF(sink, struct weir_flight);

	WEIR_TRY(pass_window(flight, flight->last_time));
	WEIR_TRY(weir_stage_finish(sink));
	return sync_file(flight);
}

static void destroy(struct weir_sink *sink)
{
	struct weir_flight *flight = WEIR_STAGE_OF(sink, struct weir_flight);

	while (flight->oldest) {
		WEIR_AUTO_FREE struct kept_chunk *chunk = flight->oldest;

		flight->oldest = chunk->newer;
	}
	if (flight->trigger)
		weir_sink_destroy(&flight->trigger->consumer.model->sink);
	weir_backlog_release(&flight->backlog);
	weir_buffer_release(&flight->scratch);
	weir_packer_release(&flight->packer);
	weir_unpacker_release(&flight->unpacker);
	weir_stage_destroy(sink);
}

static struct weir_error *add_trigger(struct weir_flight *flight)
{
	struct weir_model *model;

	WEIR_TRY(weir_model_create(&model));
	flight->trigger = weir_model_add_consumer(model, sizeof(struct trigger),
						  (struct weir_consumer){ test_item });
	if (!flight->trigger) {
		weir_sink_destroy(&model->sink);
		return weir_error_no_memory();
	}
	flight->trigger->matcher = flight->options.trigger;
	return NULL;
}

struct weir_error *weir_flight_insert(const struct weir_flight_options *options,
				      struct weir_sink **chain, struct weir_flight **result)
{
	struct weir_flight *flight =
		weir_stage_insert(sizeof(*flight), write_record, destroy, chain);

	if (!flight)
		return weir_error_no_memory();
	flight->options = *options;
	flight->stage.sink.finish = finish;
	*result = flight;
	return options->trigger ? add_trigger(flight) : NULL;
}
