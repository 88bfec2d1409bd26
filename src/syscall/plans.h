/* Compiles the rows into the capture plans of one run. */
#pragma once

#include "syscall/detail.h"

struct weir_plan_steps {
	struct weir_plan_step *items;
	size_t count;
};

static inline void weir_plan_steps_release(struct weir_plan_steps *steps)
{
	free(steps->items);
}

/* `plans` must be zeroed. Release `steps` even after an error. */
struct weir_error *weir_plans_compile(const struct weir_detail *detail, struct weir_plans *plans,
				      struct weir_plan_steps *steps);
