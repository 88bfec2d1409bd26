/*
 * Python's frames in perf.data, whose stacks are only addresses. Each frame gets an address among
 * the kernel's, since those are the only ones that the file itself can name.
 */
#pragma once

#include "model/frames.h"

/* All zeros at the start. */
struct weir_perf_python {
	struct weir_map named; /* the frames that perf knows, by id */
	struct weir_buffer name;
	bool kernel_is_loaded;
};

/* Linux leaves these addresses to a hypervisor. */
static inline uint64_t weir_perf_python_address(const struct weir_known_frame *frame)
{
	return UINT64_C(0xffff800000000000) + frame->id;
}

/* Writes the records that must come before a sample with this frame. */
void weir_perf_python_name(struct weir_perf_python *python, const struct weir_known_frame *frame,
			   const struct weir_record *sample, bool kernel_is_mapped,
			   struct weir_buffer *out);
void weir_perf_python_release(struct weir_perf_python *python);
