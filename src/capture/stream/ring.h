/* A ring or the spill, read in place. bpf/shared.h has the layout of a ring. */
#pragma once

#include "base/error.h"
#include "bpf/shared.h"

struct weir_ring {
	uint64_t *consumer;
	const uint64_t *producer;
	const char *data;
	uint64_t size;
	uint64_t secret; /* 0 for the spill, which has the layout of a BPF ring buffer */
};

struct weir_ring weir_ring_at(struct weir_ring_head *head, uint64_t size, uint64_t secret);
/* libbpf's reader hides the positions that the merge needs. */
struct weir_error *weir_ring_map_spill(struct weir_ring *spill, int fd);
void weir_ring_unmap_spill(struct weir_ring *spill);

static inline uint64_t weir_ring_end(const struct weir_ring *ring)
{
	return __atomic_load_n(ring->producer, __ATOMIC_ACQUIRE);
}

static inline void weir_ring_free_up_to(struct weir_ring *ring, uint64_t position)
{
	__atomic_store_n(ring->consumer, position, __ATOMIC_RELEASE);
}

/* Waits for the producer of the entry at *position to finish it. Else as weir_ring_read. */
const struct weir_record *weir_ring_await(const struct weir_ring *ring, uint64_t *position);

/* Moves past the entry at *position, which is before the end. NULL: it holds no record. */
static inline const struct weir_record *weir_ring_read(const struct weir_ring *ring,
						       uint64_t *position)
{
	enum {
		READ_AHEAD = 2048
	};
	const uint64_t *seal = (const void *)(ring->data + (*position & (ring->size - 1)));
	const struct weir_record *record = (const void *)(seal + 1);

	if (!ring->secret || __atomic_load_n(seal, __ATOMIC_ACQUIRE) != (*position ^ ring->secret))
		return weir_ring_await(ring, position);
	__builtin_prefetch((const char *)seal + READ_AHEAD);
	*position += WEIR_RING_SEAL_SIZE + record->size;
	return record;
}
