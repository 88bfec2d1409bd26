/* The books of a capture: LOST records as losses happen, and the ledger at the end. */
#pragma once

#include "capture/ptrace/supervisor.h"
#include "capture/stream/completion.h"

struct weir_accounts {
	const struct weir_capture_config *config;
	enum weir_calls_from calls;
	const struct weir_kernel *kernel; /* or NULL */
	const struct weir_supervision *supervision;
	const struct weir_completion *completion;
	struct weir_queue *queue;
	uint64_t reported_losses;
};

/* Queues a LOST record for the calls that were lost since the last one. */
void weir_accounts_report_losses(struct weir_accounts *accounts);
/* Queues a notice for each kind of loss that has no row in the ledger. */
void weir_accounts_report_gaps(struct weir_accounts *accounts);
void weir_accounts_build_ledger(const struct weir_accounts *accounts, struct weir_buffer *record,
				uint64_t time);
