/*
 * Sinks that read a whole stream and then answer one question, as a table or as JSON Lines between
 * the usual header and ledger. docs/reports.md describes them. The stream must outlive the sink.
 */
#pragma once

#include "base/stream.h"
#include "record/sink.h"

/* Counts, errors and latencies of calls, and the hottest functions. */
struct weir_error *weir_summary_sink_create(struct weir_stream *stream, bool json,
					    struct weir_sink **sink);
/* The processes, each under its parent. */
struct weir_error *weir_tree_sink_create(struct weir_stream *stream, bool json,
					 struct weir_sink **sink);
/* The files that were used, and those that were never found. */
struct weir_error *weir_files_sink_create(struct weir_stream *stream, bool json,
					  struct weir_sink **sink);
