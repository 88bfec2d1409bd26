/* The numbers of the summary. */
#pragma once

#include "base/interner.h"
#include "model/events.h"
#include "model/frames.h"
#include "output/answers/histogram.h"
#include "output/known/threads.h"

/* A syscall, a function that was probed, or any other event. */
struct weir_tally_row {
	const char *name;
	enum weir_event_kind kind;
	uint64_t count;
	uint64_t errors;
	struct weir_histogram durations; /* of those that ended */
	uint64_t weight;		 /* of samples: the sum of their periods */
};

struct weir_tally_function {
	uint32_t event;
	uint32_t label;	      /* in `labels`: the function's name, a NUL, and its library */
	uint64_t self, total; /* samples in it, and samples with it on their stack */
	uint64_t self_weight, total_weight;
	uint64_t last_sample; /* so that a recursive function counts once */
};

/* All zeros is an empty tally. */
struct weir_summary_tally {
	struct weir_map calls;	   /* struct weir_tally_row, by enum weir_syscall */
	struct weir_map hits;	   /* struct weir_tally_row, by event */
	struct weir_map functions; /* struct weir_tally_function, by event and label */
	struct weir_map of_frame;  /* the same, by event and frame */
	struct weir_interner labels;
	uint64_t samples;
	struct weir_events events;
	struct weir_frames frames;
};

void weir_summary_tally_release(struct weir_summary_tally *tally);
/* `thread` may be NULL. At an EXIT, it must still be in its call. */
struct weir_error *weir_summary_tally_note(struct weir_summary_tally *tally,
					   const struct weir_record *record,
					   const struct weir_thread *thread);
