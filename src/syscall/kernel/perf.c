/* perf_event_open. */
#include "syscall/kernel/generated/perf.h"

#include <linux/perf_event.h>

#include "syscall/kernel/rows.h"
#include "syscall/planner.h"

/* The struct says how large it is. 0 means its first version. */
static void plan_attr(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (!planner->verbose)
		return;
	weir_plan_copy(planner, source, PERF_ATTR_SIZE_VER0, 1);
	uint8_t size = weir_plan_load(planner, source->value,
				      offsetof(struct perf_event_attr, size), sizeof(uint32_t));

	weir_plan_copy(planner, &(struct weir_plan_source){ source->value, size, .counted = true },
		       1, WEIR_PERF_ATTR_SIZE);
}

/* clang-format off */
const struct weir_type weir_type_perf_attr = {
	WEIR_KIND_ADDRESS, WORD, PRINTER(perf_event_attr), .plan = plan_attr
};

const struct weir_row weir_perf_rows[] = {
	{ SYS(perf_event_open), CLASS_DESC,
	  FIELDS({ "attr", &weir_type_perf_attr }, { "pid", PID }, { "cpu", INT }, { "group_fd", FD },
		 { "flags", FLAGS_OF(perf_open_flags, WORD) }), FD },
	{ 0 },
};
/* clang-format on */
