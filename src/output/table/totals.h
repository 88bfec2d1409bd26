/* What `weir stat` prints: for each event, what the ledger says was delivered. */
#pragma once

#include "base/stream.h"
#include "model/model.h"

struct weir_error *weir_totals_add(struct weir_model *model, struct weir_stream *stream, bool json);
