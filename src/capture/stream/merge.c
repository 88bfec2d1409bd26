#include "capture/stream/merge.h"

#include "record/builder.h"

void weir_merge_add_ring(struct weir_merge *merge, struct weir_ring ring)
{
	merge->rings[merge->ring_count++].ring = ring;
}

void weir_merge_release(struct weir_merge *merge)
{
	weir_buffer_release(&merge->queued);
	weir_buffer_release(&merge->entries);
	weir_buffer_release(&merge->spare);
}

static void add_entry(struct weir_merge *merge, const struct weir_record *record)
{
	const struct weir_merge_entry entry = { record->time, record };

	weir_buffer_append(&merge->entries, &entry, sizeof(entry));
}

static void gather(struct weir_merge *merge, struct weir_merge_ring *source, uint64_t last_time)
{
	uint64_t last_end = source->end;
	uint64_t position = source->first_left;
	uint64_t end = weir_ring_end(&source->ring);
	uint64_t first_left = end;

	while (position < end) {
		uint64_t start = position;
		const struct weir_record *record = weir_ring_read(&source->ring, &position);

		/* A ring is not sorted, so the last round may have taken some behind one it left.
		 */
		if (!record || (start < last_end && record->time < last_time))
			continue;
		if (record->time < merge->time)
			add_entry(merge, record);
		else if (start < first_left)
			first_left = start;
	}
	source->end = end;
	source->first_left = first_left;
}

static size_t run_end(const struct weir_merge_entry *entries, size_t start, size_t count)
{
	size_t end = start + 1;

	while (end < count && entries[end - 1].time <= entries[end].time)
		end++;
	return WEIR_MIN(end, count);
}

/* Joins each two neighbouring runs of ordered entries. Returns how many runs that leaves. */
static size_t join_runs(const struct weir_merge_entry *from, struct weir_merge_entry *to,
			size_t count)
{
	size_t runs = 0;

	for (size_t left = 0; left < count; runs++) {
		size_t middle = run_end(from, left, count);
		size_t end = run_end(from, middle, count);
		size_t right = middle;

		while (left < middle && right < end)
			*to++ = from[right].time < from[left].time ? from[right++] : from[left++];
		to = mempcpy(to, &from[left], (middle - left) * sizeof(*to));
		to = mempcpy(to, &from[right], (end - right) * sizeof(*to));
		left = end;
	}
	return runs;
}

/* Each ring is nearly in order, so this takes few passes, and none for one busy thread. */
static bool sort_entries(struct weir_merge *merge)
{
	size_t count = WEIR_BUFFER_COUNT(&merge->entries, struct weir_merge_entry);
	bool sorted = run_end((void *)merge->entries.data, 0, count) == count;

	merge->spare.size = 0;
	if (!sorted && !weir_buffer_reserve(&merge->spare, merge->entries.size))
		return false;
	while (!sorted) {
		struct weir_buffer joined = merge->spare;

		sorted = join_runs((void *)merge->entries.data, (void *)joined.data, count) == 1;
		joined.size = merge->entries.size;
		merge->spare = merge->entries;
		merge->entries = joined;
	}
	merge->slice_end = merge->next = (void *)merge->entries.data;
	merge->end = merge->next + count;
	return true;
}

struct weir_error *weir_merge_start_round(struct weir_merge *merge)
{
	uint64_t last_time = merge->time;

	merge->entries.size = 0;
	merge->time = weir_queue_take(merge->queue, &merge->queued);
	weir_for_each_record(record, &merge->queued)
		add_entry(merge, record);
	for (size_t i = 0; i < merge->ring_count; i++)
		gather(merge, &merge->rings[i], last_time);
	return !merge->entries.failed && sort_entries(merge) ? NULL : weir_error_no_memory();
}

bool weir_merge_start_slice(struct weir_merge *merge, size_t count)
{
	merge->slice_end = merge->next + WEIR_MIN((size_t)(merge->end - merge->next), count);
	return merge->next < merge->end;
}

void weir_merge_end_round(struct weir_merge *merge)
{
	for (size_t i = 0; i < merge->ring_count; i++)
		weir_ring_free_up_to(&merge->rings[i].ring, merge->rings[i].first_left);
}

size_t weir_merge_fullest(const struct weir_merge *merge)
{
	size_t fullest = 0;

	for (size_t i = 0; i < merge->ring_count; i++) {
		const struct weir_ring *ring = &merge->rings[i].ring;

		fullest = WEIR_MAX(fullest, weir_ring_end(ring) - *ring->consumer);
	}
	return fullest;
}
