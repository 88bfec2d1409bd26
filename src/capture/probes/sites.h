/* Which instructions a run probes, and what the program does at each. */
#pragma once

#include "capture/probes/state.h"

struct weir_probe_site {
	struct weir_module *module;
	uint64_t offset;
	struct weir_probe probe;
};

/* Appends struct weir_probe_site. The entries of functions come first. */
void weir_sites_collect(const struct weir_perf_source *source, struct weir_buffer *sites);
