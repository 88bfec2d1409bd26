/*
 * Puts the records of all rings and of the queue in order, one round at a time. A round notes the
 * time, then how far each ring is filled, and holds the records that are older than that time.
 * Producers reserve room before they read the clock, so no older record can turn up later.
 */
#pragma once

#include "capture/stream/queue.h"
#include "capture/stream/ring.h"

struct weir_merge_entry {
	uint64_t time;
	const struct weir_record *record;
};

struct weir_merge_ring {
	struct weir_ring ring;
	uint64_t end;	     /* how far the last round has looked */
	uint64_t first_left; /* the position of the first record that it has left for later */
};

/* Set `queue`, and zero the rest. */
struct weir_merge {
	const struct weir_merge_entry *next;
	const struct weir_merge_entry *slice_end;
	const struct weir_merge_entry *end;
	uint64_t time; /* of this round */
	struct weir_queue *queue;
	struct weir_buffer queued;
	struct weir_buffer entries;
	struct weir_buffer spare;
	struct weir_merge_ring rings[WEIR_MAX_RINGS + 1];
	size_t ring_count;
};

/* The ring's memory must outlive the merge. */
void weir_merge_add_ring(struct weir_merge *merge, struct weir_ring ring);
void weir_merge_release(struct weir_merge *merge);

struct weir_error *weir_merge_start_round(struct weir_merge *merge);
/* Gives the room of the round's records back. */
void weir_merge_end_round(struct weir_merge *merge);

/* Limits weir_merge_next to `count` more records. Returns false if the round has none left. */
bool weir_merge_start_slice(struct weir_merge *merge, size_t count);
/* How many bytes the fullest ring holds now. */
size_t weir_merge_fullest(const struct weir_merge *merge);

/* A record is valid until its round ends. NULL: the slice has no more. */
static inline const struct weir_record *weir_merge_next(struct weir_merge *merge)
{
	return merge->next < merge->slice_end ? merge->next++->record : NULL;
}
