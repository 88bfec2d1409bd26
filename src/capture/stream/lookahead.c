#include "capture/stream/lookahead.h"

#include "record/classify.h"

struct search {
	uint32_t tid;
	const struct weir_record *call;
	const struct weir_record *exec;
};

static void consider(struct search *search, const struct weir_record *record, uint64_t after)
{
	bool is_exec = record->type == WEIR_RECORD_EXEC;

	if (record->time <= after)
		return;
	if (is_exec && ((const struct weir_exec *)record)->old_tid == search->tid) {
		if (!search->exec || record->time < search->exec->time)
			search->exec = record;
	} else if (record->tid == search->tid && (is_exec || weir_record_is_call(record)) &&
		   (!search->call || record->time < search->call->time)) {
		search->call = record;
	}
}

static struct search search_after(const struct weir_merge *merge, uint32_t tid, uint64_t after)
{
	struct search search = { tid };

	for (const struct weir_merge_entry *entry = merge->next; entry < merge->end; entry++) {
		consider(&search, entry->record, after);
		if (search.call)
			return search;
	}
	/* The thread may move to a ring that has been looked at, so all ends are noted first. */
	uint64_t ends[WEIR_COUNT(merge->rings)];

	for (size_t i = 0; i < merge->ring_count; i++)
		ends[i] = weir_ring_end(&merge->rings[i].ring);
	for (size_t i = 0; i < merge->ring_count; i++) {
		for (uint64_t position = merge->rings[i].first_left; position < ends[i];) {
			const struct weir_record *record =
				weir_ring_read(&merge->rings[i].ring, &position);

			if (record && record->time >= merge->time)
				consider(&search, record, after);
		}
	}
	return search;
}

static uint64_t *latest_of(struct weir_lookahead *lookahead, uint32_t tid)
{
	return &lookahead->latest[tid % WEIR_COUNT(lookahead->latest)];
}

static void note(struct weir_lookahead *lookahead, const struct weir_record *record)
{
	uint64_t *latest = latest_of(lookahead, record->tid);

	if (record->type == WEIR_RECORD_EXEC) {
		uint64_t *former =
			latest_of(lookahead, ((const struct weir_exec *)record)->old_tid);

		*former = WEIR_MAX(*former, record->time);
	} else if (!weir_record_is_call(record)) {
		return;
	}
	*latest = WEIR_MAX(*latest, record->time);
}

/* Visits a record at most twice, however often it is called: in its ring, and in its round. */
static void catch_up(struct weir_lookahead *lookahead, const struct weir_merge *merge)
{
	if (lookahead->round != merge->time) {
		for (const struct weir_merge_entry *entry = merge->next; entry < merge->end;
		     entry++)
			note(lookahead, entry->record);
		lookahead->round = merge->time;
	}
	for (size_t i = 0; i < merge->ring_count; i++) {
		const struct weir_merge_ring *source = &merge->rings[i];
		uint64_t *position = &lookahead->positions[i];

		*position = WEIR_MAX(*position, source->first_left);
		for (uint64_t end = weir_ring_end(&source->ring); *position < end;) {
			const struct weir_record *record = weir_ring_read(&source->ring, position);

			if (record)
				note(lookahead, record);
		}
	}
}

const struct weir_record *weir_lookahead_find_call(struct weir_lookahead *lookahead,
						   const struct weir_merge *merge,
						   const struct weir_record *last)
{
	catch_up(lookahead, merge);
	if (*latest_of(lookahead, last->tid) <= last->time)
		return NULL;
	struct search search = search_after(merge, last->tid, 0);

	if (search.exec && (!search.call || search.exec->time < search.call->time))
		search = search_after(merge, search.exec->tid, search.exec->time);
	return search.call;
}
