/* One BPF ring buffer, read in place. libbpf's reader hides the positions that the merge needs. */
#pragma once

#include "base/error.h"
#include "record/record.h"

struct weir_ring {
	uint64_t *consumer;
	const uint64_t *producer;
	const char *data; /* mapped twice in a row, so that no entry wraps */
	uint64_t size;
};

struct weir_error *weir_ring_map(struct weir_ring *ring, int fd, size_t size);
void weir_ring_unmap(struct weir_ring *ring);
/* Waits for the producer of an entry to finish it, and returns its length word. */
uint32_t weir_ring_await(const uint32_t *header);

static inline uint64_t weir_ring_end(const struct weir_ring *ring)
{
	return __atomic_load_n(ring->producer, __ATOMIC_ACQUIRE);
}

static inline void weir_ring_free_up_to(struct weir_ring *ring, uint64_t position)
{
	__atomic_store_n(ring->consumer, position, __ATOMIC_RELEASE);
}

enum {
	WEIR_RING_HEADER_SIZE = 8,
	WEIR_RING_DISCARDED = 1U << 30,
};
#define WEIR_RING_BUSY (1U << 31)

/* Moves past the entry at *position, which is before the end. Returns NULL if it was discarded. */
static inline const struct weir_record *weir_ring_read(const struct weir_ring *ring,
						       uint64_t *position)
{
	const char *entry = ring->data + (*position & (ring->size - 1));
	uint32_t length = __atomic_load_n((const uint32_t *)entry, __ATOMIC_ACQUIRE);

	if (__builtin_expect(length & WEIR_RING_BUSY, 0))
		length = weir_ring_await((const uint32_t *)entry);
	*position += WEIR_RING_HEADER_SIZE + (((length & ~WEIR_RING_DISCARDED) + 7) & ~7U);
	return length & WEIR_RING_DISCARDED ? NULL : (const void *)(entry + WEIR_RING_HEADER_SIZE);
}
