/* What weir says about a stream, beside printing it: notices, attaching, losses and the ledger. */
#pragma once

#include "base/stream.h"
#include "record/sink.h"

struct weir_pipeline;

struct remarks_options {
	const struct weir_buffer *ledger; /* if set, the LEDGER record as a filter has left it */
	bool show_ledger;
	bool show_attach;
	bool is_daemon; /* -D: the command is attached to, and so is announced */
	const struct weir_pipeline *pipeline; /* with show_attach; its command is not announced */
	struct weir_stream *stream;	      /* flushed before each remark, or NULL */
	struct progress *progress;	      /* cleared before each remark, or NULL */
};

/* Puts a stage in front of *sink. It speaks of the ledger once the sink has finished. */
struct weir_error *remarks_insert(const struct remarks_options *options, struct weir_sink **sink);
