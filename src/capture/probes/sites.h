/* Which instructions a run probes, and what the program does at each. */
#pragma once

#include "capture/probes/state.h"

struct weir_probe_site {
	struct weir_module *module;
	uint64_t offset;
	bool is_trampoline; /* the probe runs when the function that starts there has returned */
	struct weir_probe probe;
	const char *name;   /* of the function, for messages */
	uint64_t semaphore; /* as in struct weir_site */
};

/* Fills in source->sites. */
struct weir_error *weir_sites_collect(struct weir_perf_source *source);
void weir_sites_release(struct weir_sites *sites);
/* What is done at a site that is not an entry. */
struct weir_probe weir_sites_action(const struct weir_site *site);
