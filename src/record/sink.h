/* Where a stream of records ends: every output format is one, and so is the recording. */
#pragma once

#include "base/error.h"
#include "record/record.h"

struct weir_sink {
	/* The record is valid during the call only. A sink passes over types that it has no use
	 * for. */
	struct weir_error *(*write)(struct weir_sink *sink, const struct weir_record *record);
	/* After the last record, which is not LEDGER if the recording is unfinished. Flushes. */
	struct weir_error *(*finish)(struct weir_sink *sink);
	void (*destroy)(struct weir_sink *sink);
};

static inline void weir_sink_destroy(struct weir_sink *sink)
{
	if (sink)
		sink->destroy(sink);
}
WEIR_DEFINE_CLEANUP(struct weir_sink, weir_sink_destroy)
