/* What the programs for ioctl share. Requests go to no descriptor, or are only pretended. */
#pragma once

#include <linux/fcntl.h>

#include "calls.h"

struct request {
	unsigned int number;
	size_t size; /* of what the argument points to; 0 for a plain number */
};

static inline void try_request(struct request request)
{
	size_t size = request.size;

	CALL(ioctl, -1, request.number, NULL);
	if (!size) {
		CALL(ioctl, -1, request.number, 2);
		CALL(ioctl, -1, request.number, -1);
		return;
	}
	CALL(ioctl, -1, request.number, pattern(size));
	CALL(ioctl, -1, request.number, memset(pattern(size), -1, size));
	CALL(ioctl, -1, request.number, edge(NULL, size));
	CALL(ioctl, -1, request.number, (char *)pattern(size) + size - 1);
}

/* Each request fails, and then seems to succeed. */
static inline void try_requests(const struct request *requests, size_t count, void (*more)(void))
{
	for (int pretending = 0; pretending < 2; pretending++) {
		for (size_t i = 0; i < count; i++)
			try_request(requests[i]);
		more();
		PRETEND(ioctl);
	}
}
