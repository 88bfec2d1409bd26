/* Joins the events and gates of a pipeline to its capture. */
#pragma once

#include "capture/probes/source.h"
#include "tracer/settings.h"

/* Resolves the events for this target, and makes their source; NULL where the run needs none. */
struct weir_error *weir_events_prepare(struct weir_settings *settings,
				       const struct weir_target *target,
				       struct weir_perf_source **source);
