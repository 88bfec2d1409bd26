/* Arms watchpoints and breakpoints in each process, as their addresses there become known. */
#include <bpf/bpf.h>
#include <errno.h>
#include <sys/uio.h>

#include "capture/event/state.h"
#include "capture/queue.h"

struct arming {
	struct weir_perf_source *source;
	const struct weir_place *place;
	struct weir_watched known;
};

static int watched_fd(const struct arming *arming)
{
	return arming->source->fds.watched;
}

static struct weir_error *publish(const struct arming *arming)
{
	if (bpf_map_update_elem(watched_fd(arming), &arming->place->pid, &arming->known, BPF_ANY))
		return weir_error_from_errno(errno, "cannot note the watchpoints of process %d",
					     arming->place->pid);
	return NULL;
}

/* Memory that is not mapped yet will start as zeros. */
static uint64_t read_value(pid_t tid, uint64_t address, size_t size)
{
	uint64_t value = 0;
	const struct iovec here = { &value, size };
	const struct iovec there = { (void *)address, size };

	process_vm_readv(tid, &here, 1, &there, 1, 0);
	return value;
}

/* Moves a slot to `address`, or with 0 empties it. */
static struct weir_error *arm_slot(struct arming *arming, const struct weir_binding *binding,
				   unsigned slot, uint64_t address)
{
	struct weir_perf_source *source = arming->source;
	unsigned rule = weir_binding_rule(source, binding);
	bool moves = arming->known.addresses[slot] != address;
	struct weir_tapping what = {
		.attributes = binding->spec->attributes,
		.name = binding->spec->name,
		.tap = { .rule = rule, .slot = slot },
		.overflow_program = source->fds.on_breakpoint,
	};

	if (moves && arming->known.addresses[slot])
		weir_taps_close_slot(source, arming->place->pid, slot);
	arming->known.addresses[slot] = address;
	arming->known.rules[slot] = rule;
	arming->known.values[slot] =
		read_value(arming->place->tid, address, binding->spec->variable.size);
	WEIR_TRY(publish(arming));
	what.attributes.bp_addr = address;
	what.attributes.sample_period = 1;
	what.attributes.sig_data = rule;
	what.attributes.remove_on_exec = true;
	return moves && address ? weir_taps_open(source, &what, arming->place) : NULL;
}

/* Returns 0 while the process has not mapped the variable's file. */
static uint64_t address_in(const struct weir_variable *variable, pid_t tid)
{
	uint64_t bias = 0;

	if (variable->base == WEIR_VARIABLE_STATIC &&
	    !weir_module_find_bias(variable->module, tid, &bias))
		return 0;
	return variable->address + bias;
}

struct weir_error *weir_breakpoints_arm(struct weir_perf_source *source,
					const struct weir_place *place, bool fresh)
{
	struct arming arming = { source, place };

	if (fresh)
		bpf_map_delete_elem(watched_fd(&arming), &place->pid);
	weir_for_each_binding(binding, source) {
		if (!binding->slot_count || binding->spec->variable.base == WEIR_VARIABLE_RETURNED)
			continue;
		uint64_t address = address_in(&binding->spec->variable, place->tid);

		bpf_map_lookup_elem(watched_fd(&arming), &place->pid, &arming.known);
		if (address != arming.known.addresses[binding->first_slot])
			WEIR_TRY(arm_slot(&arming, binding, binding->first_slot, address));
	}
	return NULL;
}

struct weir_error *weir_breakpoints_arm_object(struct weir_perf_source *source,
					       const struct weir_place *place, unsigned maker,
					       uint64_t object)
{
	const struct weir_spec *spec = source->bindings[maker].spec;
	uint64_t address = object + spec->variable.address;
	struct weir_binding *binding = source->bindings;
	struct arming arming = { source, place };

	while (binding->spec != spec || !binding->slot_count)
		binding++;
	bpf_map_lookup_elem(watched_fd(&arming), &place->pid, &arming.known);
	for (unsigned index = 0; index < binding->slot_count; index++) {
		if (arming.known.addresses[binding->first_slot + index] == address)
			return arm_slot(&arming, binding, binding->first_slot + index, address);
	}
	unsigned slot = binding->first_slot + binding->turn++ % binding->slot_count;

	if (arming.known.addresses[slot] && !binding->overrun) {
		binding->overrun = true;
		weir_queue_notice(
			source->queue,
			"%s: there are more objects than debug registers, so only the latest %u are watched; choose among the calls, as in 'create(id == 7)->field'",
			spec->name, binding->slot_count);
	}
	return arm_slot(&arming, binding, slot, address);
}

void weir_breakpoints_refresh(struct weir_perf_source *source, unsigned rule)
{
	const struct weir_binding *binding = &source->bindings[rule];

	weir_for_each_item(struct weir_tap, tap, &source->taps) {
		const struct weir_place place = { tap->pid, tap->pid };
		struct arming arming = { source, &place };

		if (tap->rule == rule && binding->slot_count &&
		    bpf_map_lookup_elem(watched_fd(&arming), &place.pid, &arming.known) == 0)
			weir_error_destroy(arm_slot(&arming, binding, tap->slot,
						    arming.known.addresses[tap->slot]));
	}
}
