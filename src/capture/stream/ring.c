#include "capture/stream/ring.h"

#include <errno.h>
#include <linux/bpf.h>
#include <sys/mman.h>

#include "base/clock.h"

struct weir_ring weir_ring_at(struct weir_ring_head *head, uint64_t size, uint64_t secret)
{
	return (struct weir_ring){ (uint64_t *)&head->consumer, (uint64_t *)&head->producer,
				   (const char *)(head + 1), size, secret };
}

/* The data is mapped twice in a row, so that no entry wraps. */
static size_t mapped_size(void)
{
	return getpagesize() + 2 * (size_t)WEIR_SPILL_SIZE;
}

struct weir_error *weir_ring_map_spill(struct weir_ring *spill, int fd)
{
	size_t page = getpagesize();
	void *consumer = mmap(NULL, page, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

	if (consumer == MAP_FAILED)
		return weir_error_from_errno(errno, "cannot map the spill");
	char *producer = mmap(NULL, mapped_size(), PROT_READ, MAP_SHARED, fd, page);

	if (producer == MAP_FAILED) {
		int failure = errno;

		munmap(consumer, page);
		return weir_error_from_errno(failure, "cannot map the spill");
	}
	/* Copying these page tables would only slow down the start of the command. */
	madvise(producer, mapped_size(), MADV_DONTFORK);
	*spill = (struct weir_ring){ consumer, (void *)producer, producer + page, WEIR_SPILL_SIZE };
	return NULL;
}

void weir_ring_unmap_spill(struct weir_ring *spill)
{
	if (!spill->consumer)
		return;
	munmap(spill->consumer, getpagesize());
	munmap((void *)spill->producer, mapped_size());
}

static bool is_finished(const struct weir_ring *ring, const void *entry, uint64_t position)
{
	if (ring->secret)
		return __atomic_load_n((const uint64_t *)entry, __ATOMIC_ACQUIRE) ==
		       (position ^ ring->secret);
	return !(__atomic_load_n((const uint32_t *)entry, __ATOMIC_ACQUIRE) & BPF_RINGBUF_BUSY_BIT);
}

const struct weir_record *weir_ring_await(const struct weir_ring *ring, uint64_t *position)
{
	/* The producer needs nanoseconds, unless it has been preempted, perhaps by this thread. */
	enum {
		SPINS = 2000
	};
	_Static_assert((int)BPF_RINGBUF_HDR_SZ == WEIR_RING_SEAL_SIZE, "entries must lie alike");
	const struct timespec pause = weir_timespec(50 * WEIR_MICROSECOND);
	const char *entry = ring->data + (*position & (ring->size - 1));
	const struct weir_record *record = (const void *)(entry + WEIR_RING_SEAL_SIZE);

	for (unsigned int tries = 0; !is_finished(ring, entry, *position); tries++) {
		if (tries > SPINS)
			nanosleep(&pause, NULL);
	}
	uint32_t length = ring->secret ? record->size : *(const uint32_t *)entry;

	*position += WEIR_RING_SEAL_SIZE + (length & ~BPF_RINGBUF_DISCARD_BIT);
	return length & BPF_RINGBUF_DISCARD_BIT ? NULL : record;
}
