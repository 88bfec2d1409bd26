/*
 * Two steps of a start can wait for a grace period, so a thread sits that out while the BPF
 * programs load. One is the first probe on a tracepoint, just after another has lost its last
 * probe, as when runs follow each other. The other is the first perf event on a machine, while the
 * kernel switches on its hooks in the scheduler. They stay on for a second after the last event.
 */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* All zeros is one that has not been started. */
struct weir_warm_up {
	pthread_t thread;
	bool is_running;
	bool opens_events;
	int link; /* of an empty probe, or 0 */
};

void weir_warm_up_start(struct weir_warm_up *warm_up, bool opens_events);
void weir_warm_up_finish(struct weir_warm_up *warm_up);
/* At the end of the run, or its probe would make the next one wait. */
void weir_warm_up_release(struct weir_warm_up *warm_up);
