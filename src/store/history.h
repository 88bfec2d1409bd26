/*
 * What encoder and decoder both remember of a chunk's earlier records, so that only differences
 * are stored. It starts as zeros in every chunk. Entries are shared when their indexes collide,
 * which costs space and nothing else.
 */
#pragma once

#include "base/macros.h"
#include "record/record.h"

enum {
	WEIR_HISTORY_THREADS = 256,
	WEIR_HISTORY_CALLS = 1024,
	WEIR_HISTORY_CALL_STRIDE = 37,
	WEIR_HISTORY_TYPES = 32,
	WEIR_HISTORY_WORDS = 8,
	WEIR_HEADER_WORDS = sizeof(struct weir_record) / sizeof(__u64),
};

struct weir_thread_history {
	__u32 pid;
	__u16 cpu;
	struct weir_call_id call;
	__u64 args[WEIR_ARGUMENT_COUNT];
};

struct weir_call_history {
	__u64 args[WEIR_ARGUMENT_COUNT];
	__u64 result;
};

struct weir_history {
	__u64 time;
	__u64 address;
	__u32 tid;
	struct weir_thread_history threads[WEIR_HISTORY_THREADS];
	struct weir_call_history calls[WEIR_HISTORY_CALLS];
	__u64 words[WEIR_HISTORY_TYPES][WEIR_HISTORY_WORDS];
};

/* The thread of the current record. */
static inline struct weir_thread_history *weir_history_thread(struct weir_history *history)
{
	return &history->threads[history->tid % WEIR_HISTORY_THREADS];
}

/* The like call: that thread's last one with this number. */
static inline struct weir_call_history *weir_history_call(struct weir_history *history,
							  __u32 number)
{
	__u32 index = number + WEIR_HISTORY_CALL_STRIDE * history->tid;

	return &history->calls[index % WEIR_HISTORY_CALLS];
}

static inline __u64 *weir_history_word(struct weir_history *history, __u8 type, size_t index)
{
	return &history->words[type % WEIR_HISTORY_TYPES][index % WEIR_HISTORY_WORDS];
}

/* Maps a difference to a number that is small when the difference is near zero. */
static inline uint64_t weir_zigzag(uint64_t difference)
{
	return (difference << 1) ^ -(difference >> 63);
}

static inline uint64_t weir_unzigzag(uint64_t number)
{
	return (number >> 1) ^ -(number & 1);
}
