/*
 * The addresses that have been seen in stacks. Each is looked up once for its file, whichever
 * processes map that: its FRAME records are written, and their ids are kept together with the rule
 * that leads to its caller.
 */
#pragma once

#include "enrich/advice.h"
#include "enrich/ksym.h"
#include "enrich/python.h"
#include "enrich/spaces.h"
#include "enrich/unwind.h"
#include "enrich/waiting.h"

struct weir_known_address {
	uint32_t first_frame;
	/* More than one with inlined functions. Their ids follow each other. */
	uint32_t frame_count;
	uint64_t address;     /* the one that those frames have */
	uint64_t jit_version; /* which symbol it was named after, since a JIT reuses addresses */
	bool is_tracing;      /* the kernel's way to weir's own probe */
	bool runs_python;     /* of a release whose frames can be read */
	struct weir_unwind_rule rule; /* only its used part is there */
};

/* Set the first five, and zero the rest. */
struct weir_addresses {
	struct weir_buffer *output; /* gets the FRAME, MAPPING and NOTICE records */
	struct weir_journal *journal;
	struct weir_waiting *waiting;
	bool names_only; /* no files, lines or inlined functions */
	struct weir_advice advice;

	struct weir_buffer record;
	struct weir_ksym ksym;
	struct weir_map unmapped;	    /* the kernel's, and those in no known mapping */
	struct weir_interner unreadable;    /* the paths that a notice has named */
	struct weir_interner python_places; /* a line, a name and a file */
	struct weir_buffer python_frames;   /* uint32_t: the frame of each of those */
	struct weir_buffer python_place;
	uint32_t last_frame;
	uint32_t cut_frame;
};

void weir_addresses_release(struct weir_addresses *addresses);

/* New records get the time and process of `cause`. Each returns NULL without memory. */
const struct weir_known_address *weir_addresses_in_kernel(struct weir_addresses *addresses,
							  const struct weir_record *cause,
							  uint64_t address, bool after);
/*
 * Where the unwinder stands. `area` is NULL if no code is known to be there. Also returns NULL
 * when it has begun to wait for a debug file.
 */
const struct weir_known_address *weir_addresses_in_process(struct weir_addresses *addresses,
							   const struct weir_record *cause,
							   const struct weir_unwinder *unwinder,
							   struct weir_space *space,
							   struct weir_area *area);
/* The id of the frame that was read last, or 0 without memory. */
uint32_t weir_addresses_python_frame(struct weir_addresses *addresses,
				     const struct weir_record *cause,
				     const struct weir_python_reader *reader,
				     const struct weir_python_frame *frame);
/* The id of the frame that stands where frames are missing. */
uint32_t weir_addresses_cut_frame(struct weir_addresses *addresses,
				  const struct weir_record *cause);
