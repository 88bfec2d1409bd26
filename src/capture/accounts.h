/* The books of a capture: LOST records as losses happen, and the ledger at the end. */
#pragma once

#include "capture/stream/deferral.h"
#include "capture/supervision.h"

struct weir_accounts {
	const struct weir_parts *parts;
	const struct weir_deferral *deferral;
	/* Losses that the stream has been told of. */
	uint64_t reported_calls;
	uint64_t reported_signals;
};

/* Queues LOST records for the calls and signals that were lost since the last one. */
void weir_accounts_report_losses(struct weir_accounts *accounts);
/* Queues a notice for each kind of loss that has no row in the ledger. */
void weir_accounts_report_gaps(struct weir_accounts *accounts);
void weir_accounts_build_ledger(const struct weir_accounts *accounts, struct weir_buffer *record,
				uint64_t time);
