/* The notices at the start of a run, on what its probes cannot see or do. */
#pragma once

#include "capture/probes/state.h"

void weir_tell_of_blind_spots(struct weir_perf_source *source);
