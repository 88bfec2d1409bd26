/* The trace as JSON Lines; see docs/json.md. */
#pragma once

#include "base/stream.h"
#include "output/display.h"
#include "record/sink.h"

/* The display and the stream must outlive the sink. */
struct weir_error *weir_json_sink_create(const struct weir_display *display,
					 struct weir_stream *stream, struct weir_sink **sink);
