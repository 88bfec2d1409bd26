#include "store/recording.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/map.h"
#include "record/builder.h"
#include "store/chunk.h"
#include "store/scanner.h"

struct weir_recording {
	struct weir_scanner scanner;
	struct weir_unpacker unpacker;
	uint64_t chunk_offset;
	uint64_t records_before; /* the open chunk */
	uint64_t time;		 /* of the last record */
	uint64_t unknown;	 /* records from a later version */
	bool has_run, has_ledger, has_end, over, damaged;

	struct weir_error *damage; /* the first that has not been told yet */
	uint64_t damage_offset;
	uint64_t missing;
	/* Once there has been a gap: the threads that have entered a call since. */
	bool had_gap;
	struct weir_map entered;

	/* Records that are made here, and the one from the file that waits behind them. */
	struct weir_buffer queue;
	size_t queue_used;
	const struct weir_record *waiting;
	const struct weir_record *decoded; /* and not yet admitted */
	bool untroubled;		   /* a call needs no more than to be handed out */
};

struct weir_error *weir_recording_open(int fd, const char *name, struct weir_recording **result)
{
	WEIR_CLEANUP(weir_recording_close_at)
	struct weir_recording *recording = calloc(1, sizeof(*recording));

	if (!recording)
		return weir_error_no_memory();
	recording->scanner = (struct weir_scanner){ .fd = fd, .name = name };
	WEIR_TRY(weir_scanner_begin(&recording->scanner));
	*result = WEIR_TAKE(recording);
	return NULL;
}

void weir_recording_close(struct weir_recording *recording)
{
	if (!recording)
		return;
	weir_buffer_release(&recording->scanner.window);
	weir_unpacker_release(&recording->unpacker);
	weir_error_destroy(recording->damage);
	weir_map_release(&recording->entered, NULL);
	weir_buffer_release(&recording->queue);
	free(recording);
}

bool weir_recording_is_damaged(const struct weir_recording *recording)
{
	return recording->damaged;
}

uint64_t weir_recording_offset(const struct weir_recording *recording)
{
	return recording->scanner.offset;
}

static double seconds_at(const struct weir_recording *recording, uint64_t time)
{
	return (double)weir_time_between(recording->scanner.start, time) / WEIR_SECOND;
}

/* Consumes `message`. */
static void queue_notice(struct weir_recording *recording, struct weir_error *message)
{
	weir_notice_append(&recording->queue, recording->time, "%s", weir_error_message(message));
	weir_error_destroy(message);
}

static void note_damage(struct weir_recording *recording, struct weir_error *damage)
{
	if (recording->damage) {
		weir_error_destroy(damage);
		return;
	}
	recording->damaged = true;
	recording->damage = damage;
	recording->damage_offset = recording->chunk_offset;
}

/* `next` is the first record after the damage, or NULL at the end of the file. */
static struct weir_error *describe_damage(struct weir_recording *recording,
					  const struct weir_record *next)
{
	WEIR_CLEANUP(weir_error_destroy_at) struct weir_error *why = WEIR_TAKE(recording->damage);
	WEIR_AUTO_BUFFER struct weir_buffer loss = { 0 };
	double from = seconds_at(recording, recording->time);

	if (!next && !recording->has_end)
		weir_buffer_printf(&loss, "everything after %.6f s is missing", from);
	else if (!recording->missing)
		weir_buffer_printf(&loss, "no record is missing");
	else if (!next)
		weir_buffer_printf(&loss, "%" PRIu64 " records after %.6f s are missing",
				   recording->missing, from);
	else
		weir_buffer_printf(&loss, "%" PRIu64 " records from %.6f s to %.6f s are missing",
				   recording->missing, from, seconds_at(recording, next->time));
	if (recording->missing) {
		recording->had_gap = true;
		weir_map_release(&recording->entered, NULL);
	}
	recording->missing = 0;
	if (loss.failed)
		return weir_error_no_memory();
	return weir_error_create("%s is damaged: skipped a chunk at byte %" PRIu64 " that %s; %s",
				 recording->scanner.name, recording->damage_offset,
				 weir_error_message(why), loss.data);
}

/* Before `next`. The notice is marked if records are missing, for those who follow a state. */
static void queue_damage(struct weir_recording *recording, const struct weir_record *next)
{
	bool is_gap = recording->missing;
	WEIR_CLEANUP(weir_error_destroy_at)
	struct weir_error *message = describe_damage(recording, next);
	WEIR_AUTO_BUFFER struct weir_buffer notice = { 0 };

	weir_builder_notice(&notice, recording->time, weir_error_message(message));
	if (is_gap)
		weir_builder_add(&notice, WEIR_PIECE_REASON, 0, "", 0);
	if (weir_builder_record(&notice))
		weir_buffer_append(&recording->queue, notice.data, notice.size);
}

static void count_gap(struct weir_recording *recording, const struct weir_chunk_header *header)
{
	uint64_t expected = recording->records_before + recording->unpacker.decoder.count;

	if (header->records_before > expected) {
		recording->missing += header->records_before - expected;
		note_damage(recording, weir_error_create("has been cut out"));
	}
	recording->records_before = header->records_before;
	recording->unpacker.decoder.count = 0;
}

static void open_chunk(struct weir_recording *recording, const struct weir_scan *scan)
{
	struct weir_chunk_decoder *decoder = &recording->unpacker.decoder;

	if (scan->header.kind != WEIR_CHUNK_RECORDS && scan->header.kind != WEIR_CHUNK_END)
		return;
	if (scan->header.records_before < recording->records_before + decoder->count) {
		note_damage(recording, weir_error_create("is out of order"));
		return;
	}
	count_gap(recording, &scan->header);
	if (scan->header.kind == WEIR_CHUNK_END) {
		recording->has_end = recording->over = true;
		return;
	}
	struct weir_error *damage =
		weir_unpacker_open(&recording->unpacker, &scan->header, scan->stored);
	if (damage)
		note_damage(recording, damage);
}

static struct weir_error *next_chunk(struct weir_recording *recording)
{
	struct weir_chunk_decoder *decoder = &recording->unpacker.decoder;
	struct weir_scan scan;

	if (decoder->failed)
		note_damage(recording, weir_error_create("holds a record with absurd lengths"));
	decoder->failed = false;
	decoder->sections[WEIR_SECTION_FIELDS].left = 0;

	WEIR_TRY(weir_scanner_next(&recording->scanner, &scan));
	recording->chunk_offset = scan.offset;
	switch (scan.result) {
	case WEIR_SCAN_CHUNK:
		open_chunk(recording, &scan);
		break;
	case WEIR_SCAN_GARBAGE:
		note_damage(recording, weir_error_create("has a broken header"));
		break;
	case WEIR_SCAN_ABSURD:
		note_damage(recording, weir_error_create("claims an absurd length of %u bytes",
							 scan.header.stored_size));
		break;
	case WEIR_SCAN_OVER:
		recording->over = true;
		break;
	}
	return NULL;
}

static struct weir_error *queue_last_words(struct weir_recording *recording)
{
	const char *name = recording->scanner.name;

	if (!recording->has_run && recording->damage)
		return describe_damage(recording, NULL);
	if (!recording->has_run)
		return weir_error_create("%s %s no records", name,
					 recording->has_end ? "holds" : "is unfinished, and holds");
	if (recording->damage)
		queue_notice(recording, describe_damage(recording, NULL));
	if (recording->unknown)
		queue_notice(recording,
			     weir_error_create("%s: skipped %" PRIu64
					       " records that only a newer weir can read",
					       name, recording->unknown));
	if (!recording->has_end)
		queue_notice(recording,
			     weir_error_create("%s is unfinished: it ends at %.6f s; the recorder "
					       "was killed, ran out of space, or is still running",
					       name, seconds_at(recording, recording->time)));
	return NULL;
}

/* Stands in for a RUN record that was in a damaged chunk. */
static void queue_run(struct weir_recording *recording, const struct weir_record *first)
{
	const struct weir_run run = {
		.header = { .size = sizeof(run),
			    .type = WEIR_RECORD_RUN,
			    .body_words = sizeof(run) / sizeof(__u64),
			    .time = recording->scanner.start,
			    .pid = first->pid },
		.flags = WEIR_RUN_FOLLOWS,
	};

	weir_buffer_append(&recording->queue, &run, sizeof(run));
}

/* After a gap, an EXIT could be taken for that of an older call. */
static bool lost_its_enter(struct weir_recording *recording, const struct weir_record *record)
{
	if (record->type == WEIR_RECORD_ENTER || record->type == WEIR_RECORD_EXEC)
		weir_map_put(&recording->entered, record->tid, recording);
	if (record->type == WEIR_RECORD_THREAD_END)
		weir_map_remove(&recording->entered, record->tid);
	return record->type == WEIR_RECORD_EXIT && !weir_map_get(&recording->entered, record->tid);
}

/* Queues what must come before the record. Returns whether the record itself is handed out. */
static bool admit(struct weir_recording *recording, const struct weir_record *record)
{
	bool is_run = record->type == WEIR_RECORD_RUN;

	if (!weir_record_is_known(record)) {
		recording->unknown++;
		return false;
	}
	if (recording->has_ledger || (is_run && recording->has_run))
		return false;
	if (!recording->has_run && !is_run)
		queue_run(recording, record);
	if (recording->damage && !is_run)
		queue_damage(recording, record);
	recording->has_run = true;
	recording->has_ledger = record->type == WEIR_RECORD_LEDGER;
	recording->time = record->time;
	return !recording->had_gap || !lost_its_enter(recording, record);
}

static const struct weir_record *dequeue(struct weir_recording *recording)
{
	if (recording->queue_used == recording->queue.size) {
		recording->queue_used = recording->queue.size = 0;
		return NULL;
	}
	const struct weir_record *record = (void *)(recording->queue.data + recording->queue_used);
	recording->queue_used += record->size;
	return record;
}

/* Out of line, which keeps the common case short. */
__attribute__((noinline)) static struct weir_error *find_next(struct weir_recording *recording,
							      const struct weir_record **record)
{
	for (;;) {
		*record = dequeue(recording);
		if (!*record)
			*record = WEIR_TAKE(recording->waiting);
		if (*record || recording->over)
			break;

		const struct weir_record *next =
			WEIR_TAKE(recording->decoded)
				?: weir_chunk_decoder_next(&recording->unpacker.decoder);
		if (next) {
			recording->waiting = admit(recording, next) ? next : NULL;
			continue;
		}
		WEIR_TRY(next_chunk(recording));
		if (recording->over)
			WEIR_TRY(queue_last_words(recording));
	}
	recording->untroubled = !recording->queue.size && !recording->over && !recording->damage &&
				!recording->had_gap && !recording->has_ledger;
	return NULL;
}

struct weir_error *weir_recording_next(struct weir_recording *recording,
				       const struct weir_record **record)
{
	const struct weir_record *next =
		recording->untroubled ? weir_chunk_decoder_next(&recording->unpacker.decoder)
				      : NULL;

	if (!next || !weir_record_is_known_call(next)) {
		recording->decoded = next;
		return find_next(recording, record);
	}
	recording->time = next->time;
	*record = next;
	return NULL;
}
