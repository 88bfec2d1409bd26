/* Arms watchpoints and breakpoints in each process, as their addresses there become known. */
#include <bpf/bpf.h>
#include <errno.h>
#include <inttypes.h>

#include "base/proc.h"
#include "capture/probes/sites.h"
#include "capture/stream/queue.h"
#include "symbol/maps.h"

struct arming {
	struct weir_perf_source *source;
	const struct weir_place *place;
	struct weir_watched known;
};

static int watched_fd(const struct arming *arming)
{
	return WEIR_MAP_FD(arming->source, watched);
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

	weir_proc_read_memory(weir_live_thread(tid), address, &value, size);
	return value;
}

static struct weir_error *open_slot(const struct arming *arming, unsigned slot)
{
	const struct weir_watched *known = &arming->known;
	const struct weir_spec *spec = arming->source->bindings[known->rules[slot]].spec;
	struct weir_tapping what = {
		.attributes = spec->attributes,
		.name = spec->name,
		.tap = { .rule = known->rules[slot], .slot = slot, .arming = known->armings[slot] },
		.overflow_program = WEIR_PROGRAM_FD(arming->source, on_breakpoint),
	};

	if (known->probes[slot].action == WEIR_PROBE_LOOP || known->probes[slot].loop_pointer.size)
		what.tap.rule = WEIR_NO_RULE;
	what.attributes.bp_addr = known->addresses[slot];
	what.attributes.sample_period = 1;
	what.attributes.sig_data = (uint64_t)known->armings[slot] << 32 | known->rules[slot];
	what.attributes.remove_on_exec = true;
	return weir_taps_open(arming->source, &what, arming->place);
}

/* Notes what the slot's address holds now. With `anew`, it gets events of its own. */
static struct weir_error *renew_slot(struct arming *arming, unsigned slot, bool anew)
{
	struct weir_watched *known = &arming->known;
	const struct weir_spec *spec = arming->source->bindings[known->rules[slot]].spec;

	if (anew)
		known->armings[slot] = known->addresses[slot] ? ++arming->source->last_arming : 0;
	known->shared_keys[slot] = 0;
	known->values[slot] =
		read_value(arming->place->tid, known->addresses[slot], spec->variable.size);
	WEIR_TRY(publish(arming));
	return anew && known->addresses[slot] ? open_slot(arming, slot) : NULL;
}

/* Those that had inherited the events run on meanwhile. */
static struct weir_error *rearm_heirs(const struct arming *owner, unsigned slot)
{
	struct weir_perf_source *source = owner->source;
	struct weir_place place;

	for (void *after = NULL; !bpf_map_get_next_key(watched_fd(owner), after, &place.pid);
	     after = &place.pid) {
		struct arming heir = { source, &place };

		place = (struct weir_place){ place.pid, place.pid };
		if (place.pid == owner->place->pid ||
		    bpf_map_lookup_elem(watched_fd(owner), &place.pid, &heir.known) ||
		    heir.known.armings[slot] != owner->known.armings[slot])
			continue;
		if (!source->has_gaps)
			weir_queue_notice(
				source->queue,
				"%s has moved in process %d, so its children were without it for a moment",
				source->bindings[heir.known.rules[slot]].spec->name,
				owner->place->pid);
		source->has_gaps = true;
		WEIR_TRY(renew_slot(&heir, slot, true));
	}
	return NULL;
}

static bool is_same_arming(const struct weir_tap *tap, const void *other)
{
	return tap->arming == ((const struct weir_tap *)other)->arming &&
	       tap->pid == ((const struct weir_tap *)other)->pid;
}

/* Returns whether the process had events of its own there. Inherited ones cannot be closed. */
static bool close_slot(const struct arming *arming, unsigned slot)
{
	const struct weir_tap own = { .pid = arming->place->pid,
				      .arming = arming->known.armings[slot] };
	size_t before = arming->source->taps.size;

	if (own.arming)
		weir_taps_close(arming->source, is_same_arming, &own);
	return arming->source->taps.size != before;
}

/* Moves a slot to `address`, or with 0 empties it. */
static struct weir_error *arm_slot(struct arming *arming, struct weir_binding *binding,
				   unsigned slot, uint64_t address)
{
	const struct weir_watched before = arming->known;
	bool moves = before.addresses[slot] != address;
	bool closed = moves && close_slot(arming, slot);

	if (closed && before.has_forked)
		WEIR_TRY(rearm_heirs(arming, slot));
	arming->known.addresses[slot] = address;
	arming->known.rules[slot] = weir_binding_rule(arming->source, binding);
	struct weir_error *error = renew_slot(arming, slot, moves);

	binding->was_armed |= address && !error;
	/* With no debug register left, what it has inherited is better than nothing. */
	if (error && moves && !closed) {
		arming->known = before;
		weir_error_destroy(publish(arming));
	}
	return error;
}

/* The exec has removed its events, but they keep their debug registers while they are open. */
static void forget_old_program(struct weir_perf_source *source, pid_t pid)
{
	bool has_taps = false;

	bpf_map_delete_elem(WEIR_MAP_FD(source, watched), &pid);
	weir_for_each_item(struct weir_tap, tap, &source->taps)
		has_taps |= tap->arming && tap->pid == pid;
	if (has_taps)
		weir_sweep(source);
}

/* What the slots of a binding are to hold in one process. */
struct setting {
	uint64_t addresses[WEIR_MAX_BREAKPOINTS];
	struct weir_probe probes[WEIR_MAX_BREAKPOINTS];
	uint64_t object;
};

/* Returns false while the process has not mapped the file. */
static bool set_on_function(const struct weir_function *function, pid_t tid, uint32_t entry,
			    struct setting *setting)
{
	size_t count = 0;
	uint64_t bias;

	if (!weir_module_find_bias(function->module, tid, &bias))
		return false;
	weir_for_each_item(struct weir_site, site, &function->sites) {
		if (site->kind != WEIR_SITE_ENTRY && !weir_site_is_loop(site))
			continue;
		setting->addresses[count] = site->address + bias;
		setting->probes[count++] = weir_sites_action(site);
	}
	setting->probes[0].first_entry = entry;
	setting->probes[0].entry_count = 1;
	return true;
}

/* The same. A pointer that was followed at the attach says nothing about the other processes. */
static bool set_on_variable(const struct weir_spec *spec, const struct weir_place *place,
			    struct setting *setting)
{
	const struct weir_variable *variable = &spec->variable;
	uint64_t bias = 0;

	if (variable->base == WEIR_VARIABLE_STATIC
		    ? !weir_module_find_bias(variable->module, place->tid, &bias)
		    : variable->object && weir_program_pid(spec->program) != place->tid &&
			      weir_program_pid(spec->program) != place->pid)
		return false;
	setting->addresses[0] = variable->address + bias;
	setting->object = variable->object;
	return true;
}

static struct setting setting_of(const struct weir_binding *binding, const struct weir_place *place)
{
	struct setting setting = { 0 };
	uint32_t entry = binding->first_entry;

	weir_for_each_twin(spec, binding->spec)
	{
		if (spec->function.module
			    ? set_on_function(&spec->function, place->tid, entry++, &setting)
			    : set_on_variable(spec, place, &setting))
			break;
	}
	for (size_t index = 0; binding->spec->function.module && index < binding->slot_count;
	     index++)
		setting.probes[index].loop_bit = 2 << binding->first_slot;
	return setting;
}

static struct weir_error *arm_binding(struct arming *arming, struct weir_binding *binding,
				      enum weir_occasion occasion)
{
	const struct setting setting = setting_of(binding, arming->place);

	for (unsigned index = 0; index < binding->slot_count; index++) {
		unsigned slot = binding->first_slot + index;
		uint64_t address = setting.addresses[index];

		bpf_map_lookup_elem(watched_fd(arming), &arming->place->pid, &arming->known);
		arming->known.probes[slot] = setting.probes[index];
		arming->known.objects[slot] = setting.object;
		if (address != arming->known.addresses[slot])
			WEIR_TRY(arm_slot(arming, binding, slot, address));
		else if (address && occasion == WEIR_AT_ATTACH && !arming->source->config->follow)
			WEIR_TRY(open_slot(arming, slot));
	}
	return NULL;
}

struct weir_error *weir_breakpoints_arm(struct weir_perf_source *source,
					const struct weir_place *place, enum weir_occasion occasion)
{
	struct arming arming = { source, place };

	if (occasion == WEIR_AT_EXEC)
		forget_old_program(source, place->pid);
	weir_for_each_binding(binding, source) {
		if (binding->slot_count && binding->spec->variable.base != WEIR_VARIABLE_RETURNED &&
		    (!binding->spec->variable.object || occasion == WEIR_AT_ATTACH))
			WEIR_TRY(arm_binding(&arming, binding, occasion));
	}
	return NULL;
}

static struct weir_error *arm_on_object(struct arming *arming, struct weir_binding *binding,
					unsigned slot, uint64_t object)
{
	arming->known.objects[slot] = object;
	return arm_slot(arming, binding, slot, object + binding->spec->variable.address);
}

struct weir_error *weir_breakpoints_end_object(struct weir_perf_source *source,
					       const struct weir_place *place, uint64_t object)
{
	struct arming arming = { source, place };

	bpf_map_lookup_elem(watched_fd(&arming), &place->pid, &arming.known);
	for (unsigned slot = 0; slot < WEIR_MAX_BREAKPOINTS; slot++) {
		struct weir_binding *binding = &source->bindings[arming.known.rules[slot]];

		if (arming.known.objects[slot] != object)
			continue;
		if (!binding->was_freed)
			weir_queue_notice(
				source->queue,
				"%s: the object at %#" PRIx64
				" is freed or reallocated, which ends the watch on an object",
				binding->spec->name, object);
		binding->was_freed = true;
		arming.known.objects[slot] = 0;
		WEIR_TRY(arm_slot(&arming, binding, slot, 0));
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
			return arm_on_object(&arming, binding, binding->first_slot + index, object);
	}
	for (unsigned index = 0; index < binding->slot_count; index++) {
		if (!arming.known.addresses[binding->first_slot + index])
			return arm_on_object(&arming, binding, binding->first_slot + index, object);
	}
	uint8_t *turn = &arming.known.turns[binding->first_slot];
	unsigned slot = binding->first_slot + *turn;

	*turn = (*turn + 1) % binding->slot_count;
	if (!binding->overrun) {
		binding->overrun = true;
		weir_queue_notice(
			source->queue,
			"%s: there are more objects than debug registers, so only the latest %u are watched; choose among the calls, as in 'create(id == 7)->field'",
			spec->name, binding->slot_count);
	}
	return arm_on_object(&arming, binding, slot, object);
}

void weir_breakpoints_refresh(struct weir_perf_source *source, unsigned rule)
{
	struct weir_binding *binding = &source->bindings[rule];

	weir_for_each_item(struct weir_tap, tap, &source->taps) {
		const struct weir_place place = { tap->pid, tap->pid };
		struct arming arming = { source, &place };

		if (tap->rule == rule && binding->slot_count &&
		    bpf_map_lookup_elem(watched_fd(&arming), &place.pid, &arming.known) == 0)
			weir_error_destroy(arm_slot(&arming, binding, tap->slot,
						    arming.known.addresses[tap->slot]));
	}
}
