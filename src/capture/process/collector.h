/* Adds to a call's record what its decoder needs and the record lacks, from a thread that waits. */
#pragma once

#include <sys/types.h>

#include "base/buffer.h"
#include "base/map.h"
#include "record/fetcher.h"
#include "record/stack.h"

/* Where memory comes from. `read` returns how many of the bytes it could have. */
struct weir_memory {
	size_t (*read)(const struct weir_memory *memory, uint64_t address, void *bytes,
		       size_t size);
	pid_t tid;			      /* whose descriptors can be looked at, or 0 */
	const struct weir_position *position; /* or NULL */
	uint16_t piece_flags;		      /* for what is read from it */
};

/* The memory of a live thread. */
struct weir_memory weir_memory_of(pid_t tid);
/* Memory of which nothing can be read, and nothing is missed. */
struct weir_memory weir_memory_none(void);
bool weir_memory_is_gone(pid_t tid);

enum {
	WEIR_CACHED_BLOCKS = 8,
	WEIR_BLOCK_SIZE = 1024,
};

/* Set `walker`, and zero the rest. */
struct weir_collector {
	struct weir_walker walker;
	struct weir_fetcher fetcher;
	const struct weir_memory *memory;
	struct weir_buffer pieces; /* pointers, since a piece must not move during the walk */
	struct weir_buffer content;
	uint64_t entered; /* when the call started, if it has returned; else 0 */
	/*
	 * Pids can be looked up without holding a thread. With no `memory`, they are taken as this
	 * thread sees them, unless it is 0. Those of `traced` are left out: the stream names them.
	 */
	pid_t viewer;
	const struct weir_map *traced;
	bool wanted;
	bool failed;
	/* Decoders take arrays one element at a time. */
	uint64_t block_addresses[WEIR_CACHED_BLOCKS];
	char blocks[WEIR_CACHED_BLOCKS][WEIR_BLOCK_SIZE];
};

void weir_collector_release(struct weir_collector *collector);

/*
 * `record` holds an ENTER, or with `enter` set the EXIT that belongs to it. With no `memory`, or
 * no room, the call is marked as truncated if the decoder misses anything.
 */
void weir_collect(struct weir_collector *collector, struct weir_buffer *record,
		  const struct weir_enter *enter, const struct weir_memory *memory);

/*
 * Adds a SNAPSHOT piece with the registers and flags of `head`, and with as much of the stack as
 * can be read, up to `size` bytes. `head` may point into the record. Returns how many bytes it has.
 */
size_t weir_collect_stack(struct weir_collector *collector, struct weir_buffer *record,
			  const struct weir_snapshot *head, size_t size,
			  const struct weir_memory *memory);
