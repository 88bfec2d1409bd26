/* A process's share of the machine: scheduling, priorities, limits, and what it has used. */
#include <errno.h>
#include <inttypes.h>
#include <sched.h>

#include <linux/ioprio.h>
#include <linux/sched.h>

#include "syscall/plan/planner.h"
#include "syscall/process/generated/scheduling.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

enum {
	KIBI = 1024,
	SCHED_ATTR_SIZE = 56,
	SCHED_FLAGS_OFFSET = 8,
};

void weir_print_cpu_set(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t size = WEIR_MIN(value->count, value->out ? WEIR_CPU_SET_SIZE : sizeof(cpu_set_t));
	const uint8_t *bits = decoder->verbose ? weir_peek(decoder, value->number, size) : NULL;

	if (!bits) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_set);
	for (size_t byte = 0; byte < size; byte++) {
		for (unsigned int rest = bits[byte]; rest; rest &= rest - 1)
			weir_emit_unsigned(decoder, NULL, 8 * byte + __builtin_ctz(rest));
	}
	if (size < value->count)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

static void print_policy(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t policy = value->number & ~SCHED_RESET_ON_FORK;
	struct weir_expression expression;

	if (policy == value->number) {
		weir_emit_lone_enum(decoder, value->name, &weir_scheduling_policies, policy);
	} else if (weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_HEX,
					&weir_group_or, &expression)) {
		weir_emit_word(decoder, NULL, "SCHED_RESET_ON_FORK");
		weir_emit_named(decoder, NULL, policy, WEIR_FORMAT_HEX,
				weir_constant_name(&weir_scheduling_policies, policy));
		weir_close_expression(decoder, &expression);
	}
}

static void print_policy_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t policy = value->number & ~SCHED_RESET_ON_FORK;
	const char *name = weir_constant_name(&weir_scheduling_policies, policy);

	if (!name)
		return;
	weir_emit_open(decoder, value->name, &weir_group_note);
	weir_emit_wordf(decoder, "name", "%s%s",
			policy == value->number ? "" : "SCHED_RESET_ON_FORK|", name);
	weir_emit_close(decoder);
}

/*
 * When they are set, the flags can tell the kernel to ignore other members. It
 * refuses a negative policy all the same.
 */
static bool is_ignored(const char *member, uint64_t number, uint64_t flags)
{
	if (!strcmp(member, "sched_policy"))
		return (flags & SCHED_FLAG_KEEP_ALL) && (int)number >= 0;
	return (flags & SCHED_FLAG_KEEP_PARAMS) && strcmp(member, "size") != 0 &&
	       strcmp(member, "sched_flags") != 0 && !strstr(member, "_util_");
}

/* `given` bytes are read, and `size` decides which members are shown. */
static void show_sched_attr(struct weir_decoder *decoder, uint64_t address, size_t given,
			    size_t size, bool out)
{
	char bytes[SCHED_ATTR_SIZE];
	struct weir_reader reader = weir_reader_over(
		bytes, size < SCHED_ATTR_SIZE ? WEIR_FIRST_SCHED_ATTR_SIZE : SCHED_ATTR_SIZE);
	uint64_t flags = 0;

	if (size < WEIR_FIRST_SCHED_ATTR_SIZE)
		reader.left = sizeof(uint32_t);
	if (!weir_peek_extended(decoder, address, given, bytes, sizeof(bytes))) {
		weir_emit_unread(decoder, "attr", address);
		return;
	}
	if (!out)
		memcpy(&flags, bytes + SCHED_FLAGS_OFFSET, sizeof(flags));
	weir_emit_open(decoder, "attr", &weir_group_struct);
	for (const struct weir_field *member = weir_type_sched_attr.fields; reader.left; member++) {
		uint64_t number = weir_reader_uint(&reader, member->type->size[decoder->abi]);

		if (!is_ignored(member->name, number, flags))
			weir_decode_number(decoder, member->name, member->type, number);
	}
	if (size > sizeof(bytes) && !out)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

static void print_sched_attr(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t size;

	weir_peek_extended(decoder, value->number, value->count, &size, sizeof(size));
	show_sched_attr(decoder, value->number, value->count, size, true);
}

static void print_sched_setattr(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t address = decoder->args[1];
	uint32_t size;

	if (!decoder->exit) {
		weir_decode_number(decoder, "pid", &weir_type_pid, decoder->args[0]);
		if (weir_peek_or_address(decoder, "attr", address, &size, sizeof(size))) {
			size = size ?: WEIR_FIRST_SCHED_ATTR_SIZE;
			show_sched_attr(decoder, address,
					size < WEIR_FIRST_SCHED_ATTR_SIZE ? sizeof(size) : size,
					size, false);
		}
		weir_decode_continue(decoder);
		return;
	}
	/* The kernel answers a struct that is too large with the size that it knows. */
	if (decoder->result == -E2BIG && decoder->verbose &&
	    weir_peek_into(decoder, address, &size, sizeof(size))) {
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
		weir_emit_open(decoder, "attr", &weir_group_struct);
		weir_emit_unsigned(decoder, "size", size);
		weir_emit_close(decoder);
	}
	weir_decode_number(decoder, "flags", &weir_type_uint, decoder->args[2]);
}

static void show_ioprio(struct weir_decoder *decoder, const char *name, uint32_t priority)
{
	static const struct weir_group macro = { "IOPRIO_PRIO_VALUE(", ", ", ")",
						 WEIR_SHAPE_OBJECT };

	weir_emit_open(decoder, name, &macro);
	weir_emit_enum(decoder, "class", &weir_ioprio_classes, priority >> IOPRIO_CLASS_SHIFT);
	weir_emit_unsigned(decoder, "level", priority & IOPRIO_PRIO_MASK);
	weir_emit_close(decoder);
}

void weir_print_ioprio(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_expression expression;

	if (!weir_open_expression(decoder, value->name, value->number,
				  value->type->kind == WEIR_KIND_HEX ? WEIR_FORMAT_HEX
								     : WEIR_FORMAT_SIGNED,
				  NULL, &expression))
		return;
	/* Unlike in other expressions, -X verbose holds inside too. */
	decoder->emitter->style = expression.style;
	show_ioprio(decoder, value->name, value->number);
	weir_close_expression(decoder, &expression);
}

static void print_ioprio_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->emitter->style == WEIR_CONSTANTS_RAW)
		return;
	weir_emit_open(decoder, value->name, &weir_group_note);
	show_ioprio(decoder, "ioprio", value->number);
	weir_emit_close(decoder);
}

static void print_limit(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t size = value->type->size[decoder->abi];
	char product[32];
	const char *symbol = NULL;

	if (weir_sign_extend(value->number, size) == -1) {
		symbol = size == sizeof(uint64_t) ? "RLIM64_INFINITY" : "RLIM_INFINITY";
	} else if (value->number > KIBI && value->number % KIBI == 0 &&
		   !decoder->emitter->structured) {
		snprintf(product, sizeof(product), "%" PRIu64 "*%d", value->number / KIBI, KIBI);
		symbol = product;
	}
	weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_UNSIGNED, symbol);
}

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
#define CPU_MASK BUFFER_WITH(.count = WEIR_CPU_SET_SIZE, PRINTER(weir_print_cpu_set))
#define LIMITS(...) POINTER(STRUCT({ "rlim_cur", NUMBER(UNSIGNED, __VA_ARGS__, PRINTER(print_limit)) }, \
	{ "rlim_max", NUMBER(UNSIGNED, __VA_ARGS__, PRINTER(print_limit)) }))
#define RESOURCE { "resource", ENUM(resources) }
#define TICKS NUMBER(SIGNED, WORD, PRINTER(weir_print_ticks))
/* Whom a priority is for: `which` is that of a process, or next of a group, or else of a user. */
#define TARGET(table, process, ...) FIELDS({ "which", ENUM(table) }, \
	CHOICE(0, ((const struct weir_case[]){ { process, FIELDS({ "who", PID }, ##__VA_ARGS__) }, \
		{ (process) + 1, FIELDS({ "who", GROUP_ID }, ##__VA_ARGS__) } }), \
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
	  FIELDS({ "pid", PID }, { "cpusetsize", UINT }, { "mask", CPU_MASK, OUT, BY_RESULT }) },
	{ SYS(sched_setaffinity), 0,
	  FIELDS({ "pid", PID }, { "cpusetsize", UINT }, { "mask", CPU_MASK, IN, BY(1) }) },
	{ SYS(getcpu), 0,
	  FIELDS({ "cpu", POINTER(UINT), OUT }, { "node", POINTER(UINT), OUT }, { "tcache", ADDRESS }) },

	{ SYS(sched_getparam), 0, FIELDS({ "pid", PID }, { "param", POINTER(INT), OUT }) },
	{ SYS(sched_setparam), 0, FIELDS({ "pid", PID }, { "param", POINTER(INT) }) },
	{ SYS(sched_getscheduler), 0, FIELDS({ "pid", PID }),
	  NUMBER(UNSIGNED, BYTES(4), PRINTER(print_policy_note)) },
	{ SYS(sched_setscheduler), 0,
	  FIELDS({ "pid", PID }, { "policy", NUMBER(HEX, BYTES(4), PRINTER(print_policy)) },
		 { "param", POINTER(INT) }) },
	{ SYS(sched_getattr), 0,
	  FIELDS({ "pid", PID },
		 { "attr", POINTER(&weir_type_sched_attr, PRINTER(print_sched_attr)), OUT, BY(2) },
		 { "size", UINT }, { "flags", UINT }) },
	{ SYS(sched_setattr), 0,
	  FIELDS({ "pid", PID },
		 { "attr", NUMBER(ADDRESS, WORD, .plan = plan_sched_attr), INOUT,
		   .flags = WEIR_FIELD_EVEN_FAILED },
		 { "flags", UINT }), PRINTER(print_sched_setattr) },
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
	  NUMBER(UNSIGNED, BYTES(4), PRINTER(print_ioprio_note)) },
	{ SYS(ioprio_set), 0,
	  TARGET(ioprio_targets, UAPI_IOPRIO_WHO_PROCESS,
		 { "ioprio", NUMBER(SIGNED, BYTES(4), PRINTER(weir_print_ioprio)) }) },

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
