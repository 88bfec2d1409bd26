/* What `weir stat` prints: for each event, what the ledger says was delivered. */
#pragma once

#include "base/stream.h"
#include "model/model.h"

struct weir_totals;

/* *result is freed with the model. With `has_intervals`, the end of the run is only the last one's.
 */
struct weir_error *weir_totals_add(struct weir_model *model, struct weir_stream *stream, bool json,
				   bool has_intervals, struct weir_totals **result);
/* Takes a LEDGER of the counts so far, and writes by how much they have grown. */
struct weir_error *weir_totals_write_interval(struct weir_totals *totals,
					      const struct weir_record *ledger);
