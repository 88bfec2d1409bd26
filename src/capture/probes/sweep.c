/* Gives back the descriptors and debug registers of events that no process needs any more. */
#include <bpf/bpf.h>
#include <errno.h>
#include <signal.h>

#include "capture/probes/state.h"

enum {
	FEWEST_TAPS_TO_SWEEP = 16,
	/* One pass can miss both a child that starts and a parent that ends meanwhile. */
	PASSES = 2,
};

/* Fills a set. Returns false without memory. */
static bool find_armings_in_use(const struct weir_perf_source *source, struct weir_map *armings)
{
	struct weir_watched known;
	uint32_t pid;

	for (void *after = NULL; !bpf_map_get_next_key(WEIR_MAP_FD(source, watched), after, &pid);
	     after = &pid) {
		if (bpf_map_lookup_elem(WEIR_MAP_FD(source, watched), &pid, &known))
			continue;
		for (size_t slot = 0; slot < WEIR_MAX_BREAKPOINTS; slot++) {
			if (known.armings[slot] &&
			    !weir_map_obtain(armings, known.armings[slot], 1))
				return false;
		}
	}
	return true;
}

static bool is_unused(const struct weir_tap *tap, const void *armings)
{
	if (tap->arming)
		return !weir_map_get(armings, tap->arming);
	/* A child asks for return sites of its own. */
	return tap->is_return_site && kill(tap->pid, 0) && errno == ESRCH;
}

void weir_sweep(struct weir_perf_source *source)
{
	struct weir_map armings = {};
	bool is_whole = true;

	for (int pass = 0; source->last_arming && pass < PASSES; pass++)
		is_whole &= find_armings_in_use(source, &armings);
	if (is_whole)
		weir_taps_close(source, is_unused, &armings);
	weir_map_release(&armings, free);
	source->taps_after_sweep = WEIR_BUFFER_COUNT(&source->taps, struct weir_tap);
}

void weir_sweep_if_due(struct weir_perf_source *source)
{
	if (WEIR_BUFFER_COUNT(&source->taps, struct weir_tap) >=
	    2 * source->taps_after_sweep + FEWEST_TAPS_TO_SWEEP)
		weir_sweep(source);
}
