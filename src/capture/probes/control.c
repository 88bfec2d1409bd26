/* What the owner of a source can ask and change while it runs. */
#include <errno.h>
#include <signal.h>

#include "base/thread.h"
#include "capture/probes/state.h"

enum {
	/* In place of a slot's tid, while it changes hands. */
	RECLAIMED = INT32_MAX
};

pid_t weir_perf_source_last_signalled(const struct weir_perf_source *source)
{
	return source->board->signalled;
}

const struct weir_spec *weir_perf_source_sender(const struct weir_perf_source *source, pid_t tid,
						int signal)
{
	volatile __u64 *slot = &source->board->senders[weir_sender_slot(tid, signal)];
	uint64_t entry = *slot;
	uint32_t rule = entry;

	if (entry >> 32 != (uint32_t)tid || rule >= source->settings.rule_count ||
	    source->rules[rule].signal != signal)
		return NULL;
	if (signal == SIGTRAP)
		__sync_bool_compare_and_swap(slot, entry, 0);
	return source->bindings[rule].spec;
}

void weir_perf_source_rearm(struct weir_perf_source *source, const struct weir_spec *spec,
			    uint64_t count)
{
	weir_for_each_binding(binding, source) {
		unsigned rule = weir_binding_rule(source, binding);

		if (binding->spec != spec || !(source->rules[rule].flags & WEIR_RULE_LIMITED))
			continue;
		WEIR_HOLD(&source->lock);
		__atomic_store_n(&source->rules[rule].remaining, WEIR_MIN(count, INT64_MAX),
				 __ATOMIC_RELAXED);
		if (count && binding->off && !source->closed) {
			weir_breakpoints_refresh(source, rule);
			weir_taps_switch(source, rule, true);
			binding->off = false;
		}
	}
}

static volatile struct weir_board_gates *slot_at(struct weir_perf_source *source, pid_t tid,
						 uint32_t probe)
{
	return &source->board->threads[(tid + probe) % WEIR_BOARD_SLOTS];
}

/* Slots are never freed, so the search for a thread's own can stop at the first free one. */
static volatile struct weir_board_gates *find_slot(struct weir_perf_source *source, pid_t tid)
{
	for (uint32_t probe = 0; probe < WEIR_BOARD_PROBES; probe++) {
		volatile struct weir_board_gates *slot = slot_at(source, tid, probe);
		uint32_t owner = slot->tid ?: __sync_val_compare_and_swap(&slot->tid, 0, tid);

		if (!owner || owner == (uint32_t)tid)
			return slot;
	}
	return NULL;
}

static bool has_ended(pid_t tid)
{
	int before = errno;
	bool ended = kill(tid, 0) && errno == ESRCH;

	errno = before;
	return ended;
}

static volatile struct weir_board_gates *reclaim_slot(struct weir_perf_source *source, pid_t tid)
{
	for (uint32_t probe = 0; probe < WEIR_BOARD_PROBES; probe++) {
		volatile struct weir_board_gates *slot = slot_at(source, tid, probe);
		uint32_t owner = slot->tid;

		if (owner == RECLAIMED || !has_ended((pid_t)owner) ||
		    !__sync_bool_compare_and_swap(&slot->tid, owner, RECLAIMED))
			continue;
		for (unsigned gate = 0; gate < WEIR_MAX_GATES; gate++)
			slot->depths[gate] = 0;
		__atomic_store_n(&slot->tid, tid, __ATOMIC_RELEASE);
		return slot;
	}
	return NULL;
}

bool weir_perf_source_move_gate(struct weir_perf_source *source, unsigned gate, pid_t tid,
				int change)
{
	volatile struct weir_board_gates *slot =
		source->set->gates[gate].per_process
			? &source->board->process
			: find_slot(source, tid) ?: reclaim_slot(source, tid);

	if (!slot)
		return false;
	/* Lowering a gate that is at 0 does nothing. */
	for (int32_t depth = slot->depths[gate]; change > 0 || depth > 0;) {
		if (__atomic_compare_exchange_n(&slot->depths[gate], &depth, depth + change, true,
						__ATOMIC_SEQ_CST, __ATOMIC_RELAXED))
			break;
	}
	return true;
}
