/* The graph of who waits for whom: its deadlocks, its root causes, and the order to tell them in.
 */
#pragma once

#include "why/state.h"

/* Sets `deadlocks`, and each thread's `deadlock` and `is_cause`. Sorts `examined`. */
void weir_why_solve(struct weir_why *why);
void weir_why_release_graph(struct weir_why *why);
