/*
 * How the collector learns what a call's decoder needs. It runs the decoder with the output thrown
 * away, and whatever the decoder does not find in the record is fetched from the waiting thread and
 * added. So no syscall has collector code of its own, and decoders still see only pieces.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "record/record.h"

struct weir_fetcher {
	/*
	 * Each returns a new piece, valid until the walk ends, or NULL. A MEMORY piece is shorter
	 * than `size` where the mapping ends and, with `string`, after the first NUL.
	 */
	const struct weir_piece *(*memory)(struct weir_fetcher *fetcher, uint64_t address,
					   size_t size, bool string);
	/* For the kinds FILE, SOCKET, PROCESS, POSITION and CPU_TIME. */
	const struct weir_piece *(*describe)(struct weir_fetcher *fetcher,
					     enum weir_piece_kind kind, uint64_t key);
	/* The size of the thread's table of descriptors, or SIZE_MAX if it is not known. */
	size_t (*descriptor_room)(struct weir_fetcher *fetcher);
	/* Set by a decoder that needs input which the call has written over. */
	bool truncated;
};

struct weir_walker {
	/* Decodes the enter of a call, or its exit if `exit` is set. Any thread may call it. */
	void (*walk)(const void *context, const struct weir_enter *enter,
		     const struct weir_exit *exit, struct weir_fetcher *fetcher);
	const void *context;
	/* Whether it asks about every socket for their sake, and not only for netlink. */
	bool (*wants_endpoints)(const void *context);
};
