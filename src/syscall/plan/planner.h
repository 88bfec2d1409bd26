/* Writing the steps of one plan: for plans.c, and for the `plan` functions of rows and types. */
#pragma once

#include "syscall/detail.h"

struct weir_planner {
	const struct weir_detail *detail;
	enum weir_abi abi;
	bool exiting;
	bool abbreviated;
	bool verbose;

	struct weir_plans *plans;
	/* Has room for WEIR_MOST_PLAN_STEPS. Later ones are only counted. */
	struct weir_plan_step *steps;
	size_t used;
	uint8_t free_temp; /* temporary registers from this one on are unused */
};

/* Where a value is when the plan runs. */
struct weir_plan_source {
	uint8_t value;	     /* a register */
	uint8_t count;	     /* a register, if `counted` */
	uint8_t count_flags; /* WEIR_PLAN_INT_COUNT or 0 */
	bool counted;
	bool out; /* the kernel writes it */
};

void weir_plan_add(struct weir_planner *planner, struct weir_plan_step step);
void weir_plan_collect(struct weir_planner *planner);
/* Copies up to `wanted` elements of `size` bytes. What a record cannot hold is collected. */
void weir_plan_copy(struct weir_planner *planner, const struct weir_plan_source *source,
		    size_t size, size_t wanted);
/* Copies `header` bytes, and up to `wanted` of those that the source counts after them. */
void weir_plan_copy_with_header(struct weir_planner *planner, const struct weir_plan_source *source,
				size_t header, size_t wanted);
/* Collects unless the pointer is NULL or its count is 0. */
void weir_plan_collect_unless_null(struct weir_planner *planner,
				   const struct weir_plan_source *source);
/* With `up_to_result`, the buffers hold only as many bytes as the call returned. */
void weir_plan_iovecs(struct weir_planner *planner, const struct weir_type *type,
		      const struct weir_plan_source *source, bool up_to_result);
bool weir_plan_is_needed_inside(const struct weir_planner *planner, const struct weir_type *type);

/* Whether showing a value takes more than the value's own bytes. */
static inline bool weir_plan_is_needed(const struct weir_planner *planner,
				       const struct weir_type *type)
{
	if (type->plan || (type->flags & WEIR_TYPE_COLLECT) || weir_type_is_pointer(type))
		return true;
	if (type->kind < WEIR_KIND_FD)
		return false;
	if (type->kind <= WEIR_KIND_DIRFD)
		return planner->detail->fds;
	if (type->kind == WEIR_KIND_PID)
		return planner->detail->processes;
	return !weir_type_is_scalar(type) && weir_plan_is_needed_inside(planner, type);
}

/* For what a value of `type`, which has been copied from `offset` past `base`, refers to. */
void weir_plan_contents(struct weir_planner *planner, const struct weir_type *type,
			const struct weir_plan_source *base, size_t offset);
/* The steps for a value of this type. Does not look at the direction. */
void weir_plan_value(struct weir_planner *planner, const struct weir_type *type,
		     const struct weir_plan_source *source);
/* The steps for arguments, the first of which is in register 0. */
void weir_plan_arguments(struct weir_planner *planner, const struct weir_field *arguments,
			 const struct weir_type *result);

/* The steps up to weir_plan_end_if() run only if (register & mask) == value, or with _unless not.
 */
size_t weir_plan_if(struct weir_planner *planner, uint8_t tested, uint32_t mask, uint32_t value);
size_t weir_plan_unless(struct weir_planner *planner, uint8_t tested, uint32_t mask,
			uint32_t value);
size_t weir_plan_if_succeeded(struct weir_planner *planner);
void weir_plan_end_if(struct weir_planner *planner, size_t condition);

/* Loads from `offset` past the address in `base`. Returns a register, which is held to the end. */
uint8_t weir_plan_load(struct weir_planner *planner, uint8_t base, size_t offset, size_t size);
