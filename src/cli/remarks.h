/* What weir says about a stream, beside printing it: notices, attaching, losses and the ledger. */
#pragma once

#include "base/stream.h"
#include "output/events.h"

struct remarks {
	bool show_ledger;
	bool show_attach;
	struct weir_stream *stream; /* flushed before each remark, or NULL */
	uint32_t run_flags;
	uint32_t target; /* the process whose threads are being counted */
	uint32_t target_threads;
	struct weir_events events;
};

void remarks_release(struct remarks *remarks);
/* Takes each record before the sink does, but the LEDGER after it. ENTER and EXIT can be left out.
 */
void remarks_note(struct remarks *remarks, const struct weir_record *record);
