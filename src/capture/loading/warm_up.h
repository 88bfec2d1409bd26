/*
 * The first perf event on a machine waits for a grace period, of some 15 ms, while the kernel
 * switches on its hooks in the scheduler. They stay on for a second after the last event. So a run
 * that will open events has a thread sit that out while the BPF programs load.
 */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* All zeros is one that has not been started. */
struct weir_warm_up {
	pthread_t thread;
	bool is_running;
};

void weir_warm_up_start(struct weir_warm_up *warm_up);
void weir_warm_up_finish(struct weir_warm_up *warm_up);
