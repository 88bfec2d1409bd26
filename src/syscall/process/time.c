/* Clocks, sleeps and timers. i386 has most calls twice: with 32 and with 64 bits of seconds. */
#include "syscall/process/generated/time.h"

#include "syscall/rows.h"

/* The type's element is the struct, and its count the argument that points there. */
static void print_clock_state(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->verbose && weir_peek(decoder, decoder->args[value->type->count],
					  weir_type_size(value->type->element, decoder->abi)))
		weir_print_name_note(
			decoder,
			&(struct weir_value){ value->name, ENUM(adjtimex_states), value->number });
}

/* clang-format off */
#define CLOCK_STATE(argument, timex) \
	NUMBER(UNSIGNED, WORD, .element = (timex), .count = (argument), PRINTER(print_clock_state))
#define CLOCK { "clockid", ENUM(clocks) }
#define TIMESPEC (&weir_type_timespec)
#define TIMESPEC64 (&weir_type_timespec64)
#define TIMEVAL (&weir_type_timeval)
#define SECONDS POINTER(NUMBER(SIGNED, WORD, PRINTER(weir_print_seconds)))
#define REMAINING(timespec) { "rem", POINTER(timespec, PRINTER(weir_print_if_interrupted)), OUT, \
	.flags = WEIR_FIELD_EVEN_FAILED }
#define INTERVAL(time) MEMBERS({ "it_interval", time }, { "it_value", time })

/* `number` is the type of a long. */
#define TIMEX(number, time) MEMBERS({ "modes", FLAGS(adjtimex_modes) }, \
	{ "offset", number }, { "freq", number }, { "maxerror", number }, \
	{ "esterror", number }, { "status", FLAGS(adjtimex_status) }, { "constant", number }, \
	{ "precision", number }, { "tolerance", number }, { "time", time }, { "tick", number }, \
	{ "ppsfreq", number }, { "jitter", number }, { "shift", INT }, { "stabil", number }, \
	{ "jitcnt", number }, { "calcnt", number }, { "errcnt", number }, { "stbcnt", number }, \
	{ "tai", INT }, PADDING(44))
#define ALIGNED64 NUMBER(SIGNED, .flags = WEIR_TYPE_ALIGNED, BYTES(8))

static const struct weir_type time_zone = { MEMBERS({ "tz_minuteswest", INT }, { "tz_dsttime", INT }) };
static const struct weir_type itimerval = { INTERVAL(TIMEVAL) };
static const struct weir_type itimerspec = { INTERVAL(TIMESPEC) };
static const struct weir_type itimerspec64 = { INTERVAL(TIMESPEC64) };
static const struct weir_type timex = { TIMEX(LONG, TIMEVAL) };
static const struct weir_type timex64 = {
	TIMEX(ALIGNED64, STRUCT({ "tv_sec", S64 }, { "tv_usec", U64 }))
};

#define CLOCK_SLEEP(timespec) FIELDS(CLOCK, { "flags", FLAGS(timer_flags) }, \
	{ "request", POINTER(timespec) }, REMAINING(timespec))
#define SET_TIMER(spec) { "new_value", POINTER(spec) }, { "old_value", POINTER(spec), OUT }
#define GET_TIMER(spec) { "curr_value", POINTER(spec), OUT }

const struct weir_row weir_time_rows[] = {
	{ SYS(time), CLASS_CLOCK, FIELDS({ "tloc", SECONDS, OUT }),
	  NUMBER(UNSIGNED, WORD, PRINTER(weir_print_date_note)) },
	{ SYS(stime), 0, FIELDS({ "t", SECONDS }) },
	{ SYS(gettimeofday), CLASS_CLOCK,
	  FIELDS({ "tv", POINTER(TIMEVAL), OUT }, { "tz", POINTER(&time_zone), OUT }) },
	{ SYS(settimeofday), CLASS_CLOCK,
	  FIELDS({ "tv", POINTER(TIMEVAL) }, { "tz", POINTER(&time_zone) }) },
	{ SYS(clock_gettime), CLASS_CLOCK, FIELDS(CLOCK, { "tp", POINTER(TIMESPEC), OUT }) },
	{ SYS(clock_gettime64), CLASS_CLOCK, FIELDS(CLOCK, { "tp", POINTER(TIMESPEC64), OUT }) },
	{ SYS(clock_settime), CLASS_CLOCK, FIELDS(CLOCK, { "tp", POINTER(TIMESPEC) }) },
	{ SYS(clock_settime64), CLASS_CLOCK, FIELDS(CLOCK, { "tp", POINTER(TIMESPEC64) }) },
	{ SYS(clock_getres), CLASS_CLOCK, FIELDS(CLOCK, { "res", POINTER(TIMESPEC), OUT }) },
	{ SYS(clock_getres_time64), CLASS_CLOCK, FIELDS(CLOCK, { "res", POINTER(TIMESPEC64), OUT }) },
	{ SYS(adjtimex), CLASS_CLOCK, FIELDS({ "buf", POINTER(&timex), OUT }), CLOCK_STATE(0, &timex) },
	{ SYS(clock_adjtime), CLASS_CLOCK, FIELDS(CLOCK, { "buf", POINTER(&timex), OUT }),
	  CLOCK_STATE(1, &timex) },
	{ SYS(clock_adjtime64), CLASS_CLOCK, FIELDS(CLOCK, { "buf", POINTER(&timex64), OUT }),
	  CLOCK_STATE(1, &timex64) },

	{ SYS(nanosleep), 0, FIELDS({ "request", POINTER(TIMESPEC) }, REMAINING(TIMESPEC)) },
	{ SYS(clock_nanosleep), 0, CLOCK_SLEEP(TIMESPEC) },
	{ SYS(clock_nanosleep_time64), 0, CLOCK_SLEEP(TIMESPEC64) },

	{ SYS(alarm), 0, FIELDS({ "seconds", UINT }) },
	{ SYS(getitimer), 0, FIELDS({ "which", ENUM(interval_timers) }, GET_TIMER(&itimerval)) },
	{ SYS(setitimer), 0, FIELDS({ "which", ENUM(interval_timers) }, SET_TIMER(&itimerval)) },

	{ SYS(timer_create), 0,
	  FIELDS(CLOCK, { "sevp", POINTER(&weir_type_sigevent) }, { "timerid", POINTER(INT), OUT }) },
	{ SYS(timer_delete), 0, FIELDS({ "timerid", INT }) },
	{ SYS(timer_getoverrun), 0, FIELDS({ "timerid", INT }) },
	{ SYS(timer_gettime), 0, FIELDS({ "timerid", INT }, GET_TIMER(&itimerspec)) },
	{ SYS(timer_gettime64), 0, FIELDS({ "timerid", INT }, GET_TIMER(&itimerspec64)) },
	{ SYS(timer_settime), 0,
	  FIELDS({ "timerid", INT }, { "flags", FLAGS(timer_flags) }, SET_TIMER(&itimerspec)) },
	{ SYS(timer_settime64), 0,
	  FIELDS({ "timerid", INT }, { "flags", FLAGS(timer_flags) }, SET_TIMER(&itimerspec64)) },

	{ SYS(timerfd_create), CLASS_DESC, FIELDS(CLOCK, { "flags", FLAGS(timerfd_flags) }), FD },
	{ SYS(timerfd_gettime), CLASS_DESC, FIELDS({ "fd", FD }, GET_TIMER(&itimerspec)) },
	{ SYS(timerfd_gettime64), CLASS_DESC, FIELDS({ "fd", FD }, GET_TIMER(&itimerspec64)) },
	{ SYS(timerfd_settime), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "flags", FLAGS(timerfd_flags) }, SET_TIMER(&itimerspec)) },
	{ SYS(timerfd_settime64), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "flags", FLAGS(timerfd_flags) }, SET_TIMER(&itimerspec64)) },
	{ 0 },
};
/* clang-format on */
