#include "syscall/plans.h"

#include <string.h>

#include "syscall/descriptor_uses.h"
#include "syscall/path_uses.h"
#include "syscall/plan/planner.h"

static bool same_steps(const struct weir_planner *planner, size_t start, size_t other)
{
	const struct weir_plan_step *steps = planner->steps;

	return other && planner->used <= WEIR_MOST_PLAN_STEPS &&
	       !memcmp(&steps[start], &steps[other], (planner->used - start) * sizeof(*steps));
}

/* Returns the first step of the plan, which is that of `twin` if the two are the same. */
static size_t compile_phase(struct weir_planner *planner, const struct weir_row *row, size_t twin)
{
	size_t start = planner->used;

	planner->free_temp = WEIR_PLAN_TEMP0;
	if (planner->detail->positions && !planner->exiting)
		weir_plan_add(planner,
			      (struct weir_plan_step){ WEIR_PLAN_POSITION, .b = WEIR_PLAN_TEMP0 });
	if (planner->detail->cpu_times)
		weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_CPU_TIME });
	if (row)
		weir_plan_arguments(planner, row->arguments, row->result);
	if (row && row->plan)
		row->plan(planner);
	if (row && planner->detail->answers) {
		weir_plan_path_uses(planner, row->call);
		weir_plan_descriptor_uses(planner, row->call);
	}
	if (planner->used == start)
		return 0;
	weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_END });
	if (!same_steps(planner, start, twin))
		return start;
	planner->used = start;
	return twin;
}

/* The plan that is most likely the same: the call's in the first ABI, or else the previous one. */
static struct weir_call_plan find_twin(const struct weir_planner *planner, int number)
{
	const char *name = weir_syscall_name(planner->abi, number);
	int native = name && planner->abi ? weir_syscall_number(WEIR_ABI_X86_64, name) : -1;

	if (native >= 0)
		return planner->plans->calls[WEIR_ABI_X86_64][native];
	return number ? planner->plans->calls[planner->abi][number - 1] : (struct weir_call_plan){};
}

static void compile_call(struct weir_planner *planner, int number, struct weir_call_plan *bare)
{
	const struct weir_detail *detail = planner->detail;
	enum weir_abi abi = planner->abi;
	bool raw = weir_call_set_has(&detail->raw, abi, number);
	const struct weir_row *row = raw ? NULL : weir_syscall_row(abi, number);
	struct weir_call_plan *plan = &planner->plans->calls[abi][number];

	/* All numbers that have no row have the same plan. */
	if (!row && bare->flags) {
		*plan = *bare;
		return;
	}
	struct weir_call_plan twin = find_twin(planner, number);

	planner->abbreviated =
		weir_call_set_has(&detail->abbreviated, abi, number) &&
		!weir_detail_captures_whole(detail, weir_syscall_identify(abi, number));
	planner->verbose = weir_call_set_has(&detail->verbose, abi, number);
	plan->flags = WEIR_PLAN_SELECTED;
	planner->exiting = false;
	plan->enter = compile_phase(planner, row, twin.enter);
	planner->exiting = true;
	plan->exit = compile_phase(planner, row, twin.exit);
	if (!row)
		*bare = *plan;
}

struct weir_error *weir_plans_compile(const struct weir_detail *detail, struct weir_plans *plans,
				      struct weir_plan_steps *steps)
{
	/* Only the pages that are used take memory. */
	steps->items = calloc(WEIR_MOST_PLAN_STEPS, sizeof(*steps->items));
	struct weir_planner planner = {
		.detail = detail, .plans = plans, .steps = steps->items, .used = 1
	};
	struct weir_call_plan bare = {};

	if (!steps->items)
		return weir_error_no_memory();
	for (planner.abi = 0; planner.abi < WEIR_ABI_COUNT; planner.abi++) {
		for (int number = 0; number < WEIR_PLAN_CALLS; number++) {
			if (weir_detail_selects(detail, planner.abi, number))
				compile_call(&planner, number, &bare);
		}
	}
	if (planner.used > WEIR_MOST_PLAN_STEPS)
		return weir_error_create(
			"the capture plans need %zu steps, but there is room for %d; trace fewer calls",
			planner.used, WEIR_MOST_PLAN_STEPS);
	steps->count = planner.used;
	for (size_t i = 1; i < steps->count; i++) {
		if (steps->items[i].op == WEIR_PLAN_END)
			steps->items[i - 1].flags |= WEIR_PLAN_LAST;
	}
	return NULL;
}
