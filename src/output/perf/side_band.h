/* The records of perf.data that are not samples. Each takes its place and time from `record`. */
#pragma once

#include "base/buffer.h"
#include "record/event.h"

enum {
	WEIR_PERF_FIRST_SOURCE = 1
};

/* perf moves the symbols of the running kernel to where they were, given the address of one. */
void weir_perf_write_kernel(struct weir_buffer *out, const struct weir_record *record,
			    const char *anchor, uint64_t address);
/* A symbol of one byte outside the kernel's map. No other record can give perf a name. */
void weir_perf_write_symbol(struct weir_buffer *out, const struct weir_record *record,
			    uint64_t address, const char *name);
/* Has perf load the kernel's symbols now. If it does so from /proc/kcore, it drops the above. */
void weir_perf_load_kernel(struct weir_buffer *out, const struct weir_record *record);
/* `type` is PERF_RECORD_FORK or PERF_RECORD_EXIT. */
void weir_perf_write_task(struct weir_buffer *out, uint32_t type, const struct weir_record *record,
			  uint32_t parent_pid, uint32_t parent_tid);
void weir_perf_write_name(struct weir_buffer *out, const struct weir_record *record,
			  const char *name);
void weir_perf_write_mapping(struct weir_buffer *out, const struct weir_mapping *mapping);
void weir_perf_write_lost(struct weir_buffer *out, const struct weir_lost *lost, uint64_t source);
