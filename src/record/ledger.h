/* The ledger: for each event, produced = delivered + filtered + gated + lost. */
#pragma once

#include "record/record.h"

/* Events are numbered from 0. Syscalls keep this number even in a run that has none. */
enum {
	WEIR_EVENT_SYSCALL = 0,
	/* Signals have no EVENT record, and a row only in a run that has seen one. */
	WEIR_EVENT_SIGNAL = 0xffff,
};

enum weir_guarantee {
	WEIR_GUARANTEE_LOSSLESS = 0, /* the thread waits for room */
	WEIR_GUARANTEE_COUNTED = 1,  /* what finds no room is dropped and counted */
};

/* The row of syscalls counts calls, not records. */
struct weir_ledger_row {
	__u64 produced; /* counted at the source, never by adding up the rest */
	__u64 delivered;
	__u64 filtered;
	__u64 gated;
	__u64 lost;
	__u64 truncated;	/* delivered, but without all of their memory */
	__u64 condition_faults; /* filtered, since the condition divided by zero */
	__u32 guarantee;	/* as it held for the whole run */
	__u32 padding;
};

/* One LEDGER_ROW piece for each event. */
struct weir_ledger {
	struct weir_record header;
	__u64 parks;
	__u64 parked_time;
	__u64 skipped_probes; /* times that the kernel did not run a probe, for any process */
};
