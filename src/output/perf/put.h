/* The parts that perf.data is made of, in the byte order of the host. */
#pragma once

#include <linux/perf_event.h>

#include "base/buffer.h"
#include "record/record.h"

static inline void put_u32(struct weir_buffer *out, uint32_t value)
{
	weir_buffer_append(out, &value, sizeof(value));
}

static inline void put_u64(struct weir_buffer *out, uint64_t value)
{
	weir_buffer_append(out, &value, sizeof(value));
}

static inline void put_place(struct weir_buffer *out, const struct weir_record *record)
{
	const uint64_t place[] = { (uint64_t)record->tid << 32 | record->pid, record->time,
				   record->cpu == WEIR_CPU_UNKNOWN ? 0 : record->cpu };

	weir_buffer_append(out, place, sizeof(place));
}

/* Adds zeros until what has been written since `start` is a multiple of `unit`. */
static inline void pad(struct weir_buffer *out, size_t start, size_t unit)
{
	size_t size = (unit - (out->size - start) % unit) % unit;
	char *end = weir_buffer_reserve(out, unit);

	if (end) {
		memset(end, 0, unit);
		out->size += size;
	}
}

/* Fills in a size that was left open at `offset`. */
static inline void patch(struct weir_buffer *out, size_t offset, uint64_t value, size_t size)
{
	if (!out->failed)
		memcpy(out->data + offset, &value, size);
}

static inline size_t open_record(struct weir_buffer *out, uint32_t type, uint16_t misc)
{
	size_t start = out->size;

	weir_buffer_append(out, &(struct perf_event_header){ type, misc },
			   sizeof(struct perf_event_header));
	return start;
}

static inline void close_record(struct weir_buffer *out, size_t start)
{
	pad(out, start, sizeof(uint64_t));
	patch(out, start + offsetof(struct perf_event_header, size), out->size - start,
	      sizeof(uint16_t));
}
