#include "capture/parking/bell.h"

#include <linux/bpf.h>
#include <stdatomic.h>
#include <sys/mman.h>

enum {
	ENTRY_SIZE = BPF_RINGBUF_HDR_SZ + sizeof(uint64_t)
};

bool weir_bell_map(struct weir_bell *bell, int fd, size_t size)
{
	size_t page = getpagesize();
	void *consumer = mmap(NULL, page, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	char *producer = mmap(NULL, page + size, PROT_READ, MAP_SHARED, fd, (off_t)page);

	*bell = (struct weir_bell){ consumer == MAP_FAILED ? NULL : consumer,
				    producer == MAP_FAILED ? NULL : (void *)producer,
				    producer + page, size };
	return bell->consumer && bell->producer;
}

void weir_bell_unmap(struct weir_bell *bell)
{
	if (bell->consumer)
		munmap((void *)bell->consumer, getpagesize());
	if (bell->producer)
		munmap((void *)bell->producer, getpagesize() + bell->size);
}

bool weir_bell_take(const struct weir_bell *bell, uint32_t *number)
{
	for (uint64_t position = *bell->consumer; position != *bell->producer;) {
		const _Atomic uint32_t *entry = (const void *)(bell->data + position % bell->size);

		/* Its producer rings again when it is done. */
		if (*entry & BPF_RINGBUF_BUSY_BIT)
			return false;
		*number = entry[BPF_RINGBUF_HDR_SZ / sizeof(*entry)];
		if (atomic_compare_exchange_strong(bell->consumer, &position,
						   position + ENTRY_SIZE))
			return true;
	}
	return false;
}
