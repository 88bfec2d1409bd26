/* What weir and the helper process of the catchers share, besides the marks. */
#pragma once

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

#include "base/macros.h"
#include "bpf/mark.h"

enum {
	/* On each CPU. The second one takes over while the first is blocked. */
	WEIR_CATCHERS_PER_CPU = 2,
	WEIR_ORDER_SIGNAL = SIGUSR1,
	WEIR_SET_WORD_BITS = 64,
};

/* A set of marks, by their numbers. */
struct weir_mark_set {
	_Atomic uint64_t words[WEIR_MAX_MARKS / WEIR_SET_WORD_BITS];
};

static inline void weir_mark_set_add(struct weir_mark_set *set, uint32_t number)
{
	set->words[number / WEIR_SET_WORD_BITS] |= UINT64_C(1) << number % WEIR_SET_WORD_BITS;
}

/* Takes each member out, and passes it to `visit`. */
static inline void weir_mark_set_drain(struct weir_mark_set *set,
				       void (*visit)(void *context, uint32_t number), void *context)
{
	for (uint32_t word = 0; word < WEIR_COUNT(set->words); word++) {
		for (uint64_t bits = set->words[word] ? atomic_exchange(&set->words[word], 0) : 0;
		     bits; bits &= bits - 1)
			visit(context, word * WEIR_SET_WORD_BITS + __builtin_ctzll(bits));
	}
}

struct weir_catcher_tray {
	atomic_int tid;
	atomic_bool has_orders;
	struct weir_mark_set orders; /* whose threads the catcher is to look at */
};

struct weir_desk {
	cpu_set_t cpus;
	atomic_int helper;
	atomic_int ready;   /* how many catchers are */
	atomic_int failure; /* an errno, if one of them cannot be */
	atomic_int refused; /* a thread that could not be seized, until weir has seen that */
	atomic_int stray;   /* a thread that is stopped, but has no mark */
	atomic_bool is_closing;
	struct weir_mark_set stopped;
	struct weir_catcher_tray trays[];
};

static inline uint32_t weir_desk_catchers(const struct weir_desk *desk)
{
	return CPU_COUNT(&desk->cpus) * WEIR_CATCHERS_PER_CPU;
}

static inline void weir_desk_wake(struct weir_desk *desk, uint32_t catcher)
{
	if (!atomic_exchange(&desk->trays[catcher].has_orders, true))
		tgkill(desk->helper, desk->trays[catcher].tid, WEIR_ORDER_SIGNAL);
}

/* Only the thread that has seized another can do anything with it. */
static inline void weir_desk_order(struct weir_desk *desk, const struct weir_marks *marks,
				   const struct weir_mark *mark)
{
	uint32_t catcher = mark->catcher % weir_desk_catchers(desk);

	weir_mark_set_add(&desk->trays[catcher].orders, mark - marks->slots);
	weir_desk_wake(desk, catcher);
}
