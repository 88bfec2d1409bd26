/* Keeps the ledger true when events are left out: those count as filtered, not as delivered. */
#pragma once

#include "model/model.h"

/* All zeros has left nothing out. */
struct weir_omissions {
	uint64_t syscalls;
	struct weir_map others; /* a uint64_t for each event */
	bool failed;
};

void weir_omissions_release(struct weir_omissions *omissions);
/* Counts an item that is left out, or with -1 takes that back. Only an event's first item counts.
 */
void weir_omissions_count(struct weir_omissions *omissions, const struct weir_item *item,
			  int change);
/* At the LEDGER item: changes the model's ledger, which is that item's record. */
struct weir_error *weir_omissions_apply(const struct weir_omissions *omissions,
					struct weir_model *model);
