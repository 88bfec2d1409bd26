/* What any capture can do with its records beside showing them: --record and --max-size. */
#pragma once

#include "record/sink.h"
#include "store/path.h"
#include "tracer/pipeline.h"

/* All zeros does neither. */
struct keeping {
	const char *copy_path;
	uint64_t max_size;
	struct weir_recording_file copy;
	const struct weir_stream *output;
	bool full;
};

/* Has everything captured that a report may want, and opens a recording. */
struct weir_error *keeping_open_recording(struct weir_pipeline *pipeline, const char *path,
					  struct weir_recording_file *file,
					  struct weir_sink **sink);

/* Fails if --record names the file that is open as `output`. */
struct weir_error *keeping_check_apart(const struct keeping *keeping, int output);
/* Puts its stages in front of *sink, which writes to `output`. */
struct weir_error *keeping_start(struct keeping *keeping, struct weir_pipeline *pipeline,
				 struct weir_stream *output, struct weir_sink **sink);
/* After each record: stops the pipeline once there is no more room. */
void keeping_check_size(struct keeping *keeping, struct weir_pipeline *pipeline);
void keeping_release(struct keeping *keeping);
