/*
 * A spot is one instruction that has been seen in a stack. It is looked up once: its FRAME records
 * are written, and their ids are kept together with the rule that leads to its caller.
 */
#pragma once

#include "enrich/ksym.h"
#include "enrich/spaces.h"
#include "enrich/unwind.h"

struct weir_spot {
	uint32_t first_frame;
	uint32_t
		frame_count; /* more than one with inlined functions; their ids follow each other */
	uint64_t jit_version; /* which symbol it was named after, since a JIT reuses addresses */
	bool is_tracing;      /* the kernel's way to weir's own probe */
	struct weir_unwind_rule rule; /* only its used part is there */
};

/* Set `output`, and zero the rest. */
struct weir_spots {
	struct weir_buffer *output; /* gets the FRAME and MAPPING records */
	struct weir_buffer record;
	struct weir_ksym ksym;
	struct weir_map unmapped; /* the kernel's spots, and those in no known mapping */
	uint32_t last_frame;
	uint32_t cut_frame;
};

void weir_spots_release(struct weir_spots *spots);

/* New records get the time and process of `cause`. Each returns NULL without memory. */
const struct weir_spot *weir_spots_in_kernel(struct weir_spots *spots,
					     const struct weir_record *cause, uint64_t address,
					     bool after);
/* Where the unwinder stands. `area` is NULL if no code is known to be there. */
const struct weir_spot *weir_spots_in_process(struct weir_spots *spots,
					      const struct weir_record *cause,
					      const struct weir_unwinder *unwinder,
					      struct weir_space *space, struct weir_area *area);
/* The id of the frame that ends a stack whose rest is missing. */
uint32_t weir_spots_cut_frame(struct weir_spots *spots, const struct weir_record *cause);
