/* The sink that writes a recording. It never seeks, so the stream may be a pipe. */
#pragma once

#include "base/stream.h"
#include "record/sink.h"

/*
 * Records reach the stream when the target goes idle, and at least twice a second. Only `finish`
 * marks the recording as finished. The stream must outlive the sink.
 */
struct weir_error *weir_recording_sink_create(struct weir_stream *stream, struct weir_sink **sink);
