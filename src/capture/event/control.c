/* What the owner of a source can ask and change while it runs. */
#include "capture/event/state.h"

pid_t weir_perf_source_last_signalled(const struct weir_perf_source *source)
{
	return source->board->signalled;
}

int weir_perf_source_sender(const struct weir_perf_source *source, pid_t tid)
{
	uint64_t entry = source->board->senders[(uint32_t)tid % WEIR_BOARD_SLOTS];

	return entry >> 32 == (uint32_t)tid ? (int32_t)entry : -1;
}

struct weir_error *weir_perf_source_rearm(struct weir_perf_source *source, unsigned event,
					  uint64_t count)
{
	weir_for_each_binding(binding, source) {
		unsigned rule = weir_binding_rule(source, binding);

		if (!(source->rules[rule].flags & WEIR_RULE_LIMITED) ||
		    source->rules[rule].event != event)
			continue;
		pthread_mutex_lock(&source->lock);
		__atomic_store_n(&source->rules[rule].remaining, WEIR_MIN(count, INT64_MAX),
				 __ATOMIC_RELAXED);
		if (binding->off && !source->closed) {
			weir_breakpoints_refresh(source, rule);
			weir_taps_switch(source, rule, true);
		}
		binding->off = false;
		pthread_mutex_unlock(&source->lock);
		return NULL;
	}
	return weir_error_create("event %u has no limit, so it cannot be armed again", event);
}

volatile int32_t *weir_perf_source_gate(struct weir_perf_source *source, unsigned gate, pid_t tid)
{
	if (source->set->gates[gate].per_process)
		return &source->board->process.depths[gate];
	for (uint32_t probe = 0; probe < WEIR_BOARD_PROBES; probe++) {
		volatile struct weir_board_gates *slot =
			&source->board->threads[(tid + probe) % WEIR_BOARD_SLOTS];
		uint32_t owner = __sync_val_compare_and_swap(&slot->tid, 0, tid);

		if (!owner || owner == (uint32_t)tid)
			return &slot->depths[gate];
	}
	return NULL;
}
