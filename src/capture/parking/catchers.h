/* The catchers, as weir sees them: whether it can have them, and what they have caught. */
#pragma once

#include "capture/loading/kernel.h"
#include "capture/parking/waitlist.h"

struct weir_catchers;

/* Whether this process may have catchers for the target. The error says what to grant. */
struct weir_error *weir_catchers_check(const struct weir_target *target);
/* Returns at once, so that they can get ready while the programs are loaded. */
struct weir_error *weir_catchers_create(const struct weir_target *target,
					struct weir_catchers **created);
void weir_catchers_destroy(struct weir_catchers *catchers);
/* For the programs, which ring for them. */
struct weir_parking_maps weir_catchers_maps(const struct weir_catchers *catchers);

/* The rest is for the supervisor's thread. This waits until they are ready. */
struct weir_error *weir_catchers_employ(struct weir_catchers *catchers,
					struct weir_waitlist *waitlist);
/* Is readable when there is something for weir_catchers_serve to do. */
int weir_catchers_fd(const struct weir_catchers *catchers);
/* Puts the threads that have stopped on the list. An error means that no thread can be parked. */
struct weir_error *weir_catchers_serve(struct weir_catchers *catchers);
/* Lets go of every thread. The kernel half must be closed, so that no more of them ask. */
void weir_catchers_let_go(struct weir_catchers *catchers);
