/* Keeps the ledger true when stages leave records out: those count as filtered, not delivered. */
#pragma once

#include "record/sink.h"

struct weir_recount;

/* Call these two before and after inserting such stages in front of *chain. */
struct weir_error *weir_recount_begin(struct weir_sink **chain, struct weir_recount **result);
struct weir_error *weir_recount_end(struct weir_recount *recount, struct weir_sink **chain);
