#include "syscall/plan/planner.h"

enum {
	/* About what a record of the BPF back end holds. */
	MOST_PLANNED_BYTES = 32 * 1024
};

void weir_plan_add(struct weir_planner *planner, struct weir_plan_step step)
{
	if (planner->used < WEIR_MOST_PLAN_STEPS)
		planner->steps[planner->used] = step;
	planner->used++;
}

void weir_plan_collect(struct weir_planner *planner)
{
	weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_COLLECT });
}

void weir_plan_copy(struct weir_planner *planner, const struct weir_plan_source *source,
		    size_t size, size_t wanted)
{
	size_t most = WEIR_MAX(MOST_PLANNED_BYTES / size, 1);
	struct weir_plan_step step = {
		.op = WEIR_PLAN_COPY,
		.flags = source->count_flags | (wanted > most ? WEIR_PLAN_WHOLE : 0),
		.a = source->value,
		.b = source->counted ? source->count : WEIR_PLAN_ONE,
		.size = size,
		.limit = WEIR_MIN(wanted, most),
	};

	if (wanted)
		weir_plan_add(planner, step);
}

static size_t add_match(struct weir_planner *planner, uint8_t flags, uint8_t tested, uint32_t mask,
			uint32_t value)
{
	weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_MATCH, flags, tested,
							.size = value, .limit = mask });
	return planner->used - 1;
}

size_t weir_plan_if(struct weir_planner *planner, uint8_t tested, uint32_t mask, uint32_t value)
{
	return add_match(planner, 0, tested, mask, value);
}

size_t weir_plan_unless(struct weir_planner *planner, uint8_t tested, uint32_t mask, uint32_t value)
{
	return add_match(planner, WEIR_PLAN_NEGATE, tested, mask, value);
}

size_t weir_plan_if_succeeded(struct weir_planner *planner)
{
	return weir_plan_if(planner, WEIR_PLAN_FAILED, 1, 0);
}

void weir_plan_end_if(struct weir_planner *planner, size_t condition)
{
	if (planner->used == condition + 1)
		planner->used--;
	else if (condition < WEIR_MOST_PLAN_STEPS)
		planner->steps[condition].skip = planner->used - condition - 1;
}

uint8_t weir_plan_load(struct weir_planner *planner, uint8_t base, size_t offset, size_t size)
{
	if (planner->free_temp == WEIR_PLAN_REGISTERS) {
		weir_plan_collect(planner);
		return WEIR_PLAN_FAILED;
	}
	weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_LOAD, 0, base, planner->free_temp,
							.size = size, .limit = offset });
	return planner->free_temp++;
}

void weir_plan_copy_with_header(struct weir_planner *planner, const struct weir_plan_source *source,
				size_t header, size_t wanted)
{
	const uint16_t count_bits = 31;
	struct weir_plan_source whole = { source->value, planner->free_temp++, .counted = true };
	struct weir_plan_step extract = { WEIR_PLAN_EXTRACT, .a = source->count, .b = whole.count,
					  .size = count_bits, .limit = UINT32_MAX };

	/* The sum is cut to 32 bits, so a count that is near them is left to the collector. */
	weir_plan_add(planner, extract);
	size_t huge = weir_plan_unless(planner, whole.count, UINT32_MAX, 0);

	weir_plan_collect(planner);
	weir_plan_end_if(planner, huge);
	extract.size = 0;
	extract.skip = header;
	weir_plan_add(planner, extract);
	weir_plan_copy(planner, &whole, 1, header + wanted);
}
