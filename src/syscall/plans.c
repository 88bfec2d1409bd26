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

/* Plans that a later call is likely to have too. */
struct earlier {
	struct weir_call_plan by_call[WEIR_SYS_COUNT]; /* in the first ABI that has the call */
	struct weir_call_plan bare;		       /* of all numbers that have no row */
};

static void compile_call(struct weir_planner *planner, int number, struct earlier *earlier)
{
	const struct weir_detail *detail = planner->detail;
	enum weir_abi abi = planner->abi;
	bool raw = weir_call_set_has(&detail->raw, abi, number) && !weir_detail_has_dumps(detail);
	const struct weir_row *row = raw ? NULL : weir_syscall_row(abi, number);
	struct weir_call_plan *plan = &planner->plans->calls[abi][number];

	if (!row && earlier->bare.flags) {
		*plan = earlier->bare;
		return;
	}
	enum weir_syscall call = weir_syscall_identify(abi, number);
	struct weir_call_plan twin = earlier->by_call[call];

	if (!twin.flags && number)
		twin = plan[-1];
	planner->abbreviated = weir_call_set_has(&detail->abbreviated, abi, number) &&
			       !weir_detail_captures_whole(detail, call);
	planner->verbose = weir_call_set_has(&detail->verbose, abi, number);
	plan->flags = WEIR_PLAN_SELECTED;
	planner->exiting = false;
	plan->enter = compile_phase(planner, row, twin.enter);
	planner->exiting = true;
	plan->exit = compile_phase(planner, row, twin.exit);
	if (!earlier->by_call[call].flags)
		earlier->by_call[call] = *plan;
	if (!row)
		earlier->bare = *plan;
}

struct weir_error *weir_plans_compile(const struct weir_detail *detail, struct weir_plans *plans,
				      struct weir_plan_steps *steps)
{
	/* Only the pages that are used take memory. */
	steps->items = calloc(WEIR_MOST_PLAN_STEPS, sizeof(*steps->items));
	struct weir_planner planner = {
		.detail = detail, .plans = plans, .steps = steps->items, .used = 1
	};
	struct earlier earlier = {};

	if (!steps->items)
		return weir_error_no_memory();
	for (planner.abi = 0; planner.abi < WEIR_ABI_COUNT; planner.abi++) {
		for (int number = 0; number < WEIR_PLAN_CALLS; number++) {
			if (weir_detail_selects(detail, planner.abi, number))
				compile_call(&planner, number, &earlier);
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
