/* futex, and the calls that were split from it. */
#include "syscall/process/generated/futex.h"

#include "syscall/planner.h"
#include "syscall/process/generated/time.h"
#include "syscall/process/printers.h"
#include "syscall/rows.h"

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
	  FIELDS(VALUE, SECOND, { "wake_op", NUMBER(HEX, BYTES(4), PRINTER(futex_wake_op)) }) }

#define FUTEX(cases) FIELDS({ "uaddr", ADDRESS }, \
	{ "op", NUMBER(HEX, BYTES(4), PRINTER(futex_command)) }, \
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
	  FIELDS({ "waiters", ARRAY(&waiter, PRINTER(two_waiters), .plan = plan_two_waiters) },
		 { "flags", HEX32 }, { "nr_wake", INT }, { "nr_requeue", INT }) },
	{ 0 },
};
/* clang-format on */
