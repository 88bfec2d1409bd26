#include "capture/ring.h"

#include <errno.h>
#include <sys/mman.h>

#include "base/clock.h"

struct weir_error *weir_ring_map(struct weir_ring *ring, int fd, size_t size)
{
	size_t page = getpagesize();
	void *consumer = mmap(NULL, page, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

	if (consumer == MAP_FAILED)
		return weir_error_from_errno(errno, "cannot map a ring");
	char *producer = mmap(NULL, page + 2 * size, PROT_READ, MAP_SHARED, fd, page);

	if (producer == MAP_FAILED) {
		int failure = errno;

		munmap(consumer, page);
		return weir_error_from_errno(failure, "cannot map a ring");
	}
	/* Copying these page tables would only slow down the start of the command. */
	madvise(producer, page + 2 * size, MADV_DONTFORK);
	*ring = (struct weir_ring){ consumer, (void *)producer, producer + page, size };
	return NULL;
}

void weir_ring_unmap(struct weir_ring *ring)
{
	munmap(ring->consumer, getpagesize());
	munmap((void *)ring->producer, getpagesize() + 2 * ring->size);
}

uint32_t weir_ring_await(const uint32_t *header)
{
	/* The producer needs nanoseconds, unless it has been preempted, perhaps by this thread. */
	enum {
		SPINS = 2000
	};
	const struct timespec pause = weir_timespec(50 * WEIR_MICROSECOND);

	for (unsigned int tries = 0;; tries++) {
		uint32_t length = __atomic_load_n(header, __ATOMIC_ACQUIRE);

		if (!(length & WEIR_RING_BUSY))
			return length;
		if (tries > SPINS)
			nanosleep(&pause, NULL);
	}
}
