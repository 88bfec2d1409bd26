#include "capture/stream/deferral.h"

#include "base/clock.h"
#include "record/builder.h"

#define LONGEST_DELAY (100 * WEIR_MILLISECOND)

enum {
	/* A thread that sleeps in one call can be sent any number of signals. */
	MOST_BYTES_FOR_A_THREAD = 256 * 1024
};

static void destroy_records(void *value)
{
	if (value)
		weir_buffer_release(value);
	free(value);
}

void weir_deferral_release(struct weir_deferral *deferral)
{
	weir_map_release(&deferral->signals, destroy_records);
	weir_map_release(&deferral->ends, destroy_records);
	weir_buffer_release(&deferral->ready);
}

static void add_ready(struct weir_deferral *deferral, const struct weir_record *record)
{
	weir_buffer_append(&deferral->ready, record, record->size);
}

/* They get the time of their place in the stream. */
static void add_all_ready(struct weir_deferral *deferral, struct weir_buffer *records,
			  uint64_t time)
{
	if (!records)
		return;
	weir_for_each_record(record, records) {
		((struct weir_record *)record)->time = time;
		add_ready(deferral, record);
	}
}

static void release_from(struct weir_deferral *deferral, struct weir_map *waiting, uint32_t id,
			 uint64_t time)
{
	struct weir_buffer *records = weir_map_remove(waiting, id);

	add_all_ready(deferral, records, time);
	destroy_records(records);
}

static void release_all(struct weir_deferral *deferral, struct weir_map *waiting, uint64_t time)
{
	weir_map_for_each(slot, waiting)
		add_all_ready(deferral, slot->value, time);
	weir_map_release(waiting, destroy_records);
}

static void keep(struct weir_deferral *deferral, struct weir_map *waiting,
		 const struct weir_record *record)
{
	struct weir_buffer *records = weir_map_obtain(waiting, record->tid, sizeof(*records));

	if (!records || !weir_buffer_reserve(records, record->size)) {
		add_ready(deferral, record);
		return;
	}
	weir_buffer_append(records, record, record->size);
	if (records->size > MOST_BYTES_FOR_A_THREAD)
		release_from(deferral, waiting, record->tid, record->time);
}

/* The stack of a thread that is in a call is that of the call. */
static void take_early_signal(struct weir_deferral *deferral, const struct weir_record *early)
{
	const struct weir_record *enter = weir_completion_call_of(deferral->completion, early->tid);
	WEIR_AUTO_BUFFER struct weir_buffer built = {};

	weir_builder_copy(&built, early);
	if (enter) {
		weir_for_each_piece(piece, enter) {
			if (piece->kind == WEIR_PIECE_SNAPSHOT)
				weir_builder_add_piece(&built, piece, 0);
		}
	}
	struct weir_record *signal = weir_builder_record(&built);

	deferral->ready.failed |= !signal;
	if (!signal)
		return;
	signal->type = WEIR_RECORD_SIGNAL;
	deferral->passed_signals++;
	if (!deferral->signals.count)
		deferral->first_signal_at = signal->time;
	if (enter)
		keep(deferral, &deferral->signals, signal);
	else
		add_ready(deferral, signal);
}

static void take_end(struct weir_deferral *deferral, const struct weir_record *end)
{
	bool has_followers = weir_completion_has_followers(deferral->completion, end->pid);

	release_from(deferral, &deferral->signals, end->tid, end->time);
	if (end->tid == end->pid && has_followers && end->type == WEIR_RECORD_THREAD_END)
		keep(deferral, &deferral->ends, end);
	else
		add_ready(deferral, end);
	if (!has_followers)
		release_from(deferral, &deferral->ends, end->pid, end->time);
}

const struct weir_record *weir_deferral_pass(struct weir_deferral *deferral,
					     const struct weir_record *record)
{
	const struct weir_completion *completion = deferral->completion;
	bool is_shown;

	switch (record->type) {
	case WEIR_RECORD_EARLY_SIGNAL:
		if (weir_completion_knows(completion, record->tid))
			take_early_signal(deferral, record);
		else
			deferral->unowned_signals++;
		return NULL;
	case WEIR_RECORD_SIGNAL:
	case WEIR_RECORD_STOP:
		is_shown = !completion->hides_strangers ||
			   weir_completion_knows(completion, record->tid);
		if (record->type == WEIR_RECORD_SIGNAL)
			*(is_shown ? &deferral->passed_signals : &deferral->unowned_signals) += 1;
		return is_shown ? record : NULL;
	case WEIR_RECORD_THREAD_END:
	case WEIR_RECORD_DETACH:
		if (!completion->hides_strangers || !completion->is_of_stranger)
			take_end(deferral, record);
		return NULL;
	case WEIR_RECORD_PARK:
	case WEIR_RECORD_SWITCH_OUT:
	case WEIR_RECORD_SWITCH_IN:
		/* The thread may have been killed just before its kick, or have been detached. */
		return weir_completion_knows(completion, record->tid) ? record : NULL;
	case WEIR_RECORD_THREAD:
		/* The id is in use again, so the end of one of the old threads was lost. */
		release_from(deferral, &deferral->ends, record->tid, record->time);
		add_ready(deferral, record);
		return NULL;
	case WEIR_RECORD_EXIT:
		if (!weir_map_get(&deferral->signals, record->tid))
			return record;
		add_ready(deferral, record);
		release_from(deferral, &deferral->signals, record->tid, record->time);
		return NULL;
	case WEIR_RECORD_EXEC:
		/* The id of a thread that was not the leader ends here. */
		if (((const struct weir_exec *)record)->old_tid == record->tid)
			return record;
		release_from(deferral, &deferral->signals,
			     ((const struct weir_exec *)record)->old_tid, record->time);
		add_ready(deferral, record);
		return NULL;
	case WEIR_RECORD_TICK:
		if (!deferral->signals.count ||
		    !(((const struct weir_tick *)record)->idle ||
		      record->time - deferral->first_signal_at >= LONGEST_DELAY))
			return record;
		release_all(deferral, &deferral->signals, record->time);
		add_ready(deferral, record);
		return NULL;
	default:
		return record;
	}
}

const struct weir_record *weir_deferral_next(struct weir_deferral *deferral)
{
	if (deferral->taken == deferral->ready.size) {
		deferral->taken = deferral->ready.size = 0;
		return NULL;
	}
	const struct weir_record *record = (void *)(deferral->ready.data + deferral->taken);

	deferral->taken += record->size;
	return record;
}

void weir_deferral_flush(struct weir_deferral *deferral, uint64_t time)
{
	release_all(deferral, &deferral->signals, time);
	release_all(deferral, &deferral->ends, time);
}
