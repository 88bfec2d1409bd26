/* futex, and the calls that were split from it. */
#include <linux/futex.h>

#include "syscall/plan/planner.h"
#include "syscall/process/generated/futex.h"
#include "syscall/process/generated/time.h"
#include "syscall/rows.h"

/* Only the waits can be timed by the other clock. */
static bool has_clock(uint32_t command)
{
	command &= FUTEX_CMD_MASK;
	return command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET ||
	       command == FUTEX_WAIT_REQUEUE_PI;
}

static void print_futex_command(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t command = value->number;
	const char *suffix = NULL;
	struct weir_expression expression;

	if ((command & FUTEX_CLOCK_REALTIME) && has_clock(command)) {
		command &= ~FUTEX_CLOCK_REALTIME;
		suffix = "FUTEX_CLOCK_REALTIME";
	} else if (command == (FUTEX_FD | FUTEX_PRIVATE_FLAG)) {
		command = FUTEX_FD;
		suffix = "FUTEX_PRIVATE_FLAG";
	}
	if (!suffix) {
		weir_emit_lone_enum(decoder, value->name, &weir_futex_commands, command);
	} else if (weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_HEX,
					&weir_group_or, &expression)) {
		weir_emit_enum(decoder, NULL, &weir_futex_commands, command);
		weir_emit_word(decoder, NULL, suffix);
		weir_close_expression(decoder, &expression);
	}
}

static void show_shifted(struct weir_decoder *decoder, const char *name,
			 const struct weir_constants *table, uint32_t number, const char *shift)
{
	const char *symbol = weir_constant_name(table, number);

	weir_emit_named(decoder, name, number, WEIR_FORMAT_HEX, symbol);
	weir_emit_decoration(decoder, shift);
	if (!symbol || decoder->emitter->style == WEIR_CONSTANTS_RAW)
		weir_emit_comment(decoder, "%s", table->unknown);
}

static void print_futex_wake_op(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group parts = { "", "|", "", WEIR_SHAPE_OBJECT };
	uint32_t operation = value->number >> 28;

	weir_emit_open(decoder, value->name, &parts);
	if (operation & FUTEX_OP_OPARG_SHIFT) {
		weir_emit_named(decoder, "op_flag", FUTEX_OP_OPARG_SHIFT, WEIR_FORMAT_HEX,
				"FUTEX_OP_OPARG_SHIFT");
		weir_emit_decoration(decoder, "<<28");
	}
	show_shifted(decoder, "op", &weir_futex_operations, operation & ~FUTEX_OP_OPARG_SHIFT,
		     "<<28");
	weir_emit_hex(decoder, "oparg", value->number >> 12 & 0xfff);
	weir_emit_decoration(decoder, "<<12");
	show_shifted(decoder, "cmp", &weir_futex_comparisons, value->number >> 24 & 0xf, "<<24");
	weir_emit_hex(decoder, "cmparg", value->number & 0xfff);
	weir_emit_close(decoder);
}

static void print_two_waiters(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value pair = *value;

	pair.count = 2;
	weir_decode_plain(decoder, &pair);
}

/* clang-format off */
#define VALUE { "val", UINT }
#define BITSET { "bitset", ENUM(futex_bitsets), AT(5) }
#define SECOND { "val2", UINT }, { "uaddr2", ADDRESS }
#define TIMEOUT(timespec) { "timeout", POINTER(timespec), AT(3) }
#define FUTEX2_FLAGS { "flags", FLAGS(futex2_flags) }
#define DEADLINE { "timeout", POINTER(&weir_type_timespec64) }, { "clockid", ENUM(clocks) }

#define FUTEX_CASES(timespec) \
	{ UAPI_FUTEX_WAKE, FIELDS(VALUE) }, \
	{ UAPI_FUTEX_WAIT, FIELDS(VALUE, TIMEOUT(timespec)) }, \
	{ UAPI_FUTEX_WAIT_BITSET, FIELDS(VALUE, TIMEOUT(timespec), BITSET) }, \
	{ UAPI_FUTEX_WAKE_BITSET, FIELDS(VALUE, BITSET) }, \
	{ UAPI_FUTEX_LOCK_PI, FIELDS(TIMEOUT(timespec)) }, \
	{ UAPI_FUTEX_LOCK_PI2, FIELDS(TIMEOUT(timespec)) }, \
	{ UAPI_FUTEX_UNLOCK_PI }, \
	{ UAPI_FUTEX_TRYLOCK_PI }, \
	{ UAPI_FUTEX_FD, FIELDS(VALUE) }, \
	{ UAPI_FUTEX_REQUEUE, FIELDS(VALUE, SECOND) }, \
	{ UAPI_FUTEX_CMP_REQUEUE, FIELDS(VALUE, SECOND, { "val3", UINT }) }, \
	{ UAPI_FUTEX_CMP_REQUEUE_PI, FIELDS(VALUE, SECOND, { "val3", UINT }) }, \
	{ UAPI_FUTEX_WAIT_REQUEUE_PI, FIELDS(VALUE, TIMEOUT(timespec), { "uaddr2", ADDRESS }) }, \
	{ UAPI_FUTEX_WAKE_OP, \
	  FIELDS(VALUE, SECOND, { "wake_op", NUMBER(HEX, BYTES(4), PRINTER(print_futex_wake_op)) }) }

#define FUTEX(cases) FIELDS({ "uaddr", ADDRESS }, \
	{ "op", NUMBER(HEX, BYTES(4), PRINTER(print_futex_command)) }, \
	CHOICE(1, cases, .mask = 0x7f, .otherwise = unknown_command))

static const struct weir_case futex_cases[] = { FUTEX_CASES(&weir_type_timespec) };
static const struct weir_case futex_cases64[] = { FUTEX_CASES(&weir_type_timespec64) };
static const struct weir_field unknown_command[] = {
	VALUE, { "arg3", ADDRESS }, { "uaddr2", ADDRESS }, { "arg5", HEX32 }, { 0 },
};

static const struct weir_type waiter = {
	MEMBERS({ "val", HEX64 }, { "uaddr", NUMBER(ADDRESS, BYTES(8)) }, FUTEX2_FLAGS,
		{ "__reserved", HEX32, NONZERO })
};

static void plan_two_waiters(struct weir_planner *planner, const struct weir_plan_source *source)
{
	weir_plan_value(planner, POINTER(ELEMENTS(&waiter, 2)), source);
}

const struct weir_row weir_futex_rows[] = {
	{ SYS(futex), 0, FUTEX(futex_cases) },
	{ SYS(futex_time64), 0, FUTEX(futex_cases64) },
	{ SYS(futex_waitv), 0,
	  FIELDS({ "waiters", ARRAY(&waiter), IN, BY(1) }, { "nr_futexes", UINT }, { "flags", HEX32 },
		 DEADLINE) },
	{ SYS(futex_wake), 0,
	  FIELDS({ "uaddr", ADDRESS }, { "mask", ENUM_OF(futex_bitsets, WORD) }, { "nr", INT },
		 FUTEX2_FLAGS) },
	{ SYS(futex_wait), 0,
	  FIELDS({ "uaddr", ADDRESS }, { "val", ULONG }, { "mask", ENUM_OF(futex_bitsets, WORD) },
		 FUTEX2_FLAGS, DEADLINE) },
	{ SYS(futex_requeue), 0,
	  FIELDS({ "waiters", ARRAY(&waiter, PRINTER(print_two_waiters), .plan = plan_two_waiters) },
		 { "flags", HEX32 }, { "nr_wake", INT }, { "nr_requeue", INT }) },
	{ 0 },
};
/* clang-format on */
