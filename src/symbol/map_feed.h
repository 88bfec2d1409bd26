/* The kernel's reports of mappings, forks, execs and exits, from a perf event that counts nothing.
 */
#pragma once

#include "symbol/journal.h"
#include "symbol/maps.h"

struct weir_map_feed;

struct weir_map_report {
	enum weir_change_kind kind;
	uint64_t time;
	pid_t pid;
	pid_t parent;		   /* with FORK */
	struct weir_region region; /* with MAP */
	bool is_main_thread;	   /* with EXIT */
};

typedef void weir_map_visitor(const struct weir_map_report *report, void *context);

/* NULL without memory or descriptors. */
struct weir_map_feed *weir_map_feed_create(void);
void weir_map_feed_destroy(struct weir_map_feed *feed);

/* Adds a thread with all that it starts, or with -1 all processes. Needs perf's permissions. */
bool weir_map_feed_follow(struct weir_map_feed *feed, pid_t tid);
/* Visits the reports so far, in order. Returns false if some were lost. */
bool weir_map_feed_drain(struct weir_map_feed *feed, weir_map_visitor *visit, void *context);

/* Sleeps until there may be reports, and may run beside the others. False after an interrupt. */
bool weir_map_feed_wait(struct weir_map_feed *feed);
void weir_map_feed_interrupt(struct weir_map_feed *feed);
