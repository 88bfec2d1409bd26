#include "event/set.h"

void weir_event_set_forget(struct weir_event_set *set)
{
	weir_event_set_contract(set);
	weir_for_each_spec(spec, set)
		weir_spec_forget(spec);
	weir_for_each_item(struct weir_program *, program, &set->programs)
		weir_program_destroy(*program);
	weir_buffer_release(&set->programs);
}

void weir_event_set_release(struct weir_event_set *set)
{
	weir_event_set_forget(set);
	weir_event_set_roll_back(set, 0, 0);
	weir_buffer_release(&set->specs);
	weir_tracefs_destroy(set->tracefs);
	*set = (struct weir_event_set){ 0 };
}

size_t weir_event_set_count_outputs(const struct weir_event_set *set)
{
	size_t count = 0;

	weir_for_each_spec(spec, set)
		count += spec->role == WEIR_ROLE_OUTPUT;
	return count;
}

void weir_event_set_remove(struct weir_event_set *set, size_t index)
{
	struct weir_spec **place = &WEIR_BUFFER_ITEMS(&set->specs, struct weir_spec *)[index];

	weir_spec_destroy(*place);
	weir_buffer_remove(&set->specs, place, sizeof(*place));
}

void weir_event_set_roll_back(struct weir_event_set *set, size_t spec_count, unsigned gate_count)
{
	while (weir_event_set_size(set) > spec_count)
		weir_event_set_remove(set, weir_event_set_size(set) - 1);
	while (set->gate_count > gate_count) {
		struct weir_gate *gate = &set->gates[--set->gate_count];

		weir_for_each_item(char *, name, &gate->guarded)
			free(*name);
		weir_buffer_release(&gate->guarded);
		free(gate->name);
	}
}

struct weir_error *weir_event_set_need_tracefs(struct weir_event_set *set)
{
	return set->tracefs ? NULL : weir_tracefs_create(&set->tracefs);
}

bool weir_event_set_is_among(const struct weir_event_set *set, const struct weir_spec *spec,
			     size_t first, size_t end)
{
	const struct weir_buffer *named = set->named_specs.data ? &set->named_specs : &set->specs;

	for (size_t index = first; index < end; index++) {
		if (WEIR_BUFFER_ITEMS(named, struct weir_spec *)[index] == (spec->pattern ?: spec))
			return true;
	}
	return false;
}
