/* The sinks for other programs' formats, and for the page; see docs/exports.md. */
#pragma once

#include "base/stream.h"
#include "output/display.h"
#include "record/sink.h"

/* The display is for formats that have each event's text. It and the stream outlive the sink. */
typedef struct weir_error *weir_export_create(const struct weir_display *display,
					      struct weir_stream *stream, struct weir_sink **sink);

weir_export_create weir_html_sink_create;
weir_export_create weir_perfetto_sink_create;
weir_export_create weir_pprof_sink_create;
weir_export_create weir_folded_sink_create;
weir_export_create weir_perf_sink_create;
