/*
 * Puts the signals and ends that BPF reports where a ptrace parent would see them. A signal that is
 * ignored or fatal is reported as it is sent, and belongs behind the call that its thread is in.
 * The end of a leader belongs behind those of its other threads.
 */
#pragma once

#include "capture/stream/completion.h"

/* Set `completion`, and zero the rest. */
struct weir_deferral {
	const struct weir_completion *completion;
	struct weir_map signals; /* by thread: a struct weir_buffer of records */
	struct weir_map ends;	 /* by process: its leader's THREAD_END */
	uint64_t first_signal_at;
	struct weir_buffer ready;
	size_t taken; /* of `ready`, in bytes */
	uint64_t passed_signals;
	uint64_t unowned_signals; /* were left out, since their threads had ended */
};

void weir_deferral_release(struct weir_deferral *deferral);

/* On false, the record can go on as it is. */
static inline bool weir_deferral_wants(const struct weir_deferral *deferral,
				       const struct weir_record *record)
{
	return deferral->signals.count ||
	       (record->type != WEIR_RECORD_ENTER && record->type != WEIR_RECORD_EXIT);
}

/*
 * Takes a record that completion has passed, or a TICK. Returns it if it comes next. With NULL,
 * what comes next is up to weir_deferral_next.
 */
const struct weir_record *weir_deferral_pass(struct weir_deferral *deferral,
					     const struct weir_record *record);
/* A record is valid until the next call of any of these. NULL: no more are ready. */
const struct weir_record *weir_deferral_next(struct weir_deferral *deferral);
/* Makes all records ready. */
void weir_deferral_flush(struct weir_deferral *deferral, uint64_t time);
