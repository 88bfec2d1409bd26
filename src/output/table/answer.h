/* Runs an analysis on a model's items, and at the end writes its tables. */
#pragma once

#include "analysis/analysis.h"
#include "base/stream.h"

struct weir_answer_options {
	struct weir_stream *stream;
	bool json;
	/* The consumer behind it writes a trace to the same stream, with the header and the ledger.
	 */
	bool follows_trace;
	bool hides_calls; /* from that trace, and with them signals and exits; the analysis gets no
			     ENTER */
	const void *analysis_options; /* must outlive the model, like the stream */
};

/* If the model has consumers already, the items go on to those. */
struct weir_error *weir_answer_add(struct weir_model *model, const struct weir_analysis_kind *kind,
				   struct weir_answer_options options);
