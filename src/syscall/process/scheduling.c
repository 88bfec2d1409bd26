/* A process's share of the machine: scheduling, priorities, limits, and what it has used. */
#include "syscall/process/generated/scheduling.h"

#include "syscall/planner.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

/* The struct starts with its own size, where 0 stands for that of the first version. */
static void plan_sched_attr(struct weir_planner *planner, const struct weir_plan_source *source)
{
	struct weir_plan_source sized = { source->value, .counted = true };

	weir_plan_value(planner, POINTER(UINT), source);
	if (planner->exiting)
		return;
	sized.count = weir_plan_load(planner, source->value, 0, sizeof(uint32_t));
	weir_plan_value(planner, POINTER(&weir_type_sched_attr), &sized);
	size_t is_first = weir_plan_if(planner, sized.count, UINT32_MAX, 0);

	weir_plan_value(planner, POINTER(RAW_BYTES(WEIR_FIRST_SCHED_ATTR_SIZE)), source);
	weir_plan_end_if(planner, is_first);
}

/* clang-format off */
#define POLICY ENUM(scheduling_policies)
#define CPU_SET BUFFER_WITH(.count = WEIR_CPU_SET_SIZE, PRINTER(cpu_set))
#define LIMITS(...) POINTER(STRUCT({ "rlim_cur", NUMBER(UNSIGNED, __VA_ARGS__, PRINTER(limit)) }, \
	{ "rlim_max", NUMBER(UNSIGNED, __VA_ARGS__, PRINTER(limit)) }))
#define RESOURCE { "resource", ENUM(resources) }
#define TICKS NUMBER(SIGNED, WORD, PRINTER(ticks))
/* Whom a priority is for: a process if `which` says so, and otherwise a group or a user. */
#define TARGET(table, process, ...) FIELDS({ "which", ENUM(table) }, \
	CHOICE(0, ((const struct weir_case[]){ { process, FIELDS({ "who", PID }, ##__VA_ARGS__) } }), \
	       .otherwise = FIELDS({ "who", INT }, ##__VA_ARGS__)))
#define COUNTER(name) { name, ULONG, VERBOSE }

const struct weir_type weir_type_sched_attr = {
	MEMBERS({ "size", UINT }, { "sched_policy", POLICY },
		{ "sched_flags", FLAGS_OF(scheduling_flags, BYTES(8)) }, { "sched_nice", INT },
		{ "sched_priority", UINT }, { "sched_runtime", U64 }, { "sched_deadline", U64 },
		{ "sched_period", U64 }, { "sched_util_min", UINT }, { "sched_util_max", UINT })
};

const struct weir_type weir_type_rusage = {
	MEMBERS({ "ru_utime", &weir_type_timeval }, { "ru_stime", &weir_type_timeval },
		COUNTER("ru_maxrss"), COUNTER("ru_ixrss"), COUNTER("ru_idrss"), COUNTER("ru_isrss"),
		COUNTER("ru_minflt"), COUNTER("ru_majflt"), COUNTER("ru_nswap"), COUNTER("ru_inblock"),
		COUNTER("ru_oublock"), COUNTER("ru_msgsnd"), COUNTER("ru_msgrcv"),
		COUNTER("ru_nsignals"), COUNTER("ru_nvcsw"), COUNTER("ru_nivcsw"))
};

const struct weir_row weir_scheduling_rows[] = {
	{ SYS(sched_yield) },
	{ SYS(sched_getaffinity), 0,
	  FIELDS({ "pid", PID }, { "cpusetsize", UINT }, { "mask", CPU_SET, OUT, BY_RESULT }) },
	{ SYS(sched_setaffinity), 0,
	  FIELDS({ "pid", PID }, { "cpusetsize", UINT }, { "mask", CPU_SET, IN, BY(1) }) },
	{ SYS(getcpu), 0,
	  FIELDS({ "cpu", POINTER(UINT), OUT }, { "node", POINTER(UINT), OUT }, { "tcache", ADDRESS }) },

	{ SYS(sched_getparam), 0, FIELDS({ "pid", PID }, { "param", POINTER(INT), OUT }) },
	{ SYS(sched_setparam), 0, FIELDS({ "pid", PID }, { "param", POINTER(INT) }) },
	{ SYS(sched_getscheduler), 0, FIELDS({ "pid", PID }),
	  NUMBER(UNSIGNED, BYTES(4), PRINTER(policy_note)) },
	{ SYS(sched_setscheduler), 0,
	  FIELDS({ "pid", PID }, { "policy", NUMBER(HEX, BYTES(4), PRINTER(policy)) },
		 { "param", POINTER(INT) }) },
	{ SYS(sched_getattr), 0,
	  FIELDS({ "pid", PID },
		 { "attr", POINTER(&weir_type_sched_attr, PRINTER(sched_attr)), OUT, BY(2) },
		 { "size", UINT }, { "flags", UINT }) },
	{ SYS(sched_setattr), 0,
	  FIELDS({ "pid", PID },
		 { "attr", NUMBER(ADDRESS, WORD, .plan = plan_sched_attr), INOUT,
		   .flags = WEIR_FIELD_EVEN_FAILED },
		 { "flags", UINT }), PRINTER(sched_setattr) },
	{ SYS(sched_get_priority_max), 0, FIELDS({ "policy", POLICY }) },
	{ SYS(sched_get_priority_min), 0, FIELDS({ "policy", POLICY }) },
	{ SYS(sched_rr_get_interval), 0,
	  FIELDS({ "pid", PID }, { "tp", POINTER(&weir_type_timespec), OUT }) },
	{ SYS(sched_rr_get_interval_time64), 0,
	  FIELDS({ "pid", PID }, { "tp", POINTER(&weir_type_timespec64), OUT }) },

	{ SYS(nice), 0, FIELDS({ "inc", INT }) },
	{ SYS(getpriority), 0, TARGET(priority_targets, UAPI_PRIO_PROCESS) },
	{ SYS(setpriority), 0, TARGET(priority_targets, UAPI_PRIO_PROCESS, { "prio", INT }) },
	{ SYS(ioprio_get), 0, TARGET(ioprio_targets, UAPI_IOPRIO_WHO_PROCESS),
	  NUMBER(UNSIGNED, BYTES(4), PRINTER(ioprio_note)) },
	{ SYS(ioprio_set), 0,
	  TARGET(ioprio_targets, UAPI_IOPRIO_WHO_PROCESS,
		 { "ioprio", NUMBER(SIGNED, BYTES(4), PRINTER(ioprio)) }) },

	{ SYS(prlimit64), 0,
	  FIELDS({ "pid", PID }, RESOURCE, { "new_limit", LIMITS(BYTES(8)) },
		 { "old_limit", LIMITS(BYTES(8)), OUT }) },
	{ SYS(getrlimit), 0, FIELDS(RESOURCE, { "rlim", LIMITS(WORD), OUT }) },
	{ SYS(ugetrlimit), 0, FIELDS(RESOURCE, { "rlim", LIMITS(WORD), OUT }) },
	{ SYS(setrlimit), 0, FIELDS(RESOURCE, { "rlim", LIMITS(WORD) }) },
	{ SYS(getrusage), 0,
	  FIELDS({ "who", ENUM(rusage_targets) }, { "usage", POINTER(&weir_type_rusage), OUT }) },
	{ SYS(times), 0,
	  FIELDS({ "buf", POINTER(STRUCT({ "tms_utime", TICKS }, { "tms_stime", TICKS },
					 { "tms_cutime", TICKS }, { "tms_cstime", TICKS })), OUT }) },
	{ 0 },
};
/* clang-format on */
