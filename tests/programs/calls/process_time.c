/*
 * Clocks, sleeps and timers. Whatever could set a clock is only pretended.
 *
 * Also with: -X verbose
 * Also with: -y
 */
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/timex.h>
#include <time.h>

#include "process.h"

/* The calls of one width of time. */
struct calls {
	int get, set, resolution, sleep, adjust, get_timer, set_timer, get_timerfd, set_timerfd;
	size_t timespec, timex;
};

static void clock_calls(const struct calls *call)
{
	long time = (long)pattern(call->timespec), timex = (long)pattern(call->timex);

	if (call->get < 0)
		return;
	CALL_BY(call->resolution, CLOCK_MONOTONIC, edge(NULL, call->timespec));
	CALL_BY(call->get, CLOCK_REALTIME, 0xbad0);
	CALL_BY(call->adjust, CLOCK_REALTIME, NULL);
	CALL_BY(call->sleep, CLOCK_MONOTONIC, 0, edge(NULL, call->timespec), time);
	CALL_BY(call->sleep, 99, -1, time, time + 1);
	pretend(call->get, 0);
	pretend(call->set, 0);
	pretend(call->adjust, 0);
	for (int clock = -2; clock <= CLOCK_TAI + 1; clock++)
		CALL_BY(call->get, clock, time);
	CALL_BY(call->set, CLOCK_REALTIME, time);
	CALL_BY(call->set, CLOCK_TAI, time + 1);
	CALL_BY(call->adjust, CLOCK_REALTIME, timex);
}

static void timer_calls(const struct calls *call, long timer, long fd)
{
	long zero = (long)edge(NULL, 2 * call->timespec), bad = (long)pattern(2 * call->timespec);

	CALL_BY(call->set_timer, timer, TIMER_ABSTIME, zero, zero);
	CALL_BY(call->set_timer, -1, 2, bad, bad);
	CALL_BY(call->get_timer, timer, zero);
	CALL_BY(call->get_timer, timer, zero + 1);
	CALL_BY(call->set_timerfd, fd, TFD_TIMER_ABSTIME, zero, zero);
	CALL_BY(call->set_timerfd, -1, -1, bad);
	CALL_BY(call->get_timerfd, fd, zero);
	CALL_BY(call->get_timerfd, -1, zero);
}

static void event_calls(void)
{
	struct sigevent *event = pattern(sizeof(*event));

	for (int kind = 0; kind <= SIGEV_THREAD_ID; kind++) {
		event->sigev_notify = kind;
		event->sigev_signo = SIGUSR1 * kind * kind;
		CALL(timer_create, 99, event, BAD);
		event->sigev_value.sival_ptr = kind == SIGEV_NONE ? BAD : NULL;
	}
	CALL(timer_create, 99, pattern(8), NULL);
	CALL(timer_getoverrun, -1);
	CALL(timer_delete, -1);
	CALL(timerfd_create, -1, -1);
	CALL(timerfd_create, CLOCK_BOOTTIME, 4);
	CALL(alarm, -1);
	CALL(alarm, 0);
	CALL(setitimer, ITIMER_PROF, edge(NULL, 4 * sizeof(long)), pattern(4 * sizeof(long)));
	CALL(setitimer, 3, pattern(4 * sizeof(long)), BAD);
	CALL(getitimer, ITIMER_VIRTUAL, pattern(4 * sizeof(long)));
	CALL(getitimer, ITIMER_REAL, BAD);
}

static void calendar_calls(void)
{
	static const int modes[] = { 0, ADJ_OFFSET_SS_READ, ADJ_OFFSET_SINGLESHOT, -1, 0x10000 };
	struct timeval *time = pattern(sizeof(*time));
	struct timezone *zone = pattern(sizeof(*zone));

	CALL(time, NULL);
	CALL(time, BAD);
	CALL(gettimeofday, BAD, NULL);
	CALL(nanosleep, EDGE(struct timespec, 0, 1), time);
	CALL(nanosleep, time, NULL);
	PRETEND(time);
	PRETEND(stime);
	PRETEND(gettimeofday);
	PRETEND(settimeofday);
	PRETEND(adjtimex);
	CALL(time, EDGE(long, 1000000000));
	CALL(time, EDGE(long, -1));
	CALL(time, EDGE(long, 0));
	CALL(stime, time);
	CALL(gettimeofday, time, zone);
	CALL(settimeofday, time, zone);
	CALL(settimeofday, BAD, NULL);
	for (size_t i = 0; i < COUNT(modes); i++)
		CALL(adjtimex, EDGE(struct timex, modes[i], .status = modes[i]));
	CALL(adjtimex, pattern(sizeof(struct timex)));
}

/* The codes with which a signal ends a relative sleep, and an absolute one. */
static void interrupted_sleeps(void)
{
	const int restart_block = 516, restart_unless_handled = 514;
	struct timespec *time = EDGE(struct timespec, 5, 6), *left = EDGE(struct timespec, 3, 4);

	PRETEND_FAILURE(nanosleep, restart_block);
	CALL(nanosleep, time, left);
	CALL(nanosleep, time, NULL);
	PRETEND_FAILURE(clock_nanosleep, restart_block);
	CALL(clock_nanosleep, CLOCK_REALTIME, 0, time, left);
	PRETEND_FAILURE(clock_nanosleep, restart_unless_handled);
	CALL(clock_nanosleep, CLOCK_REALTIME, TIMER_ABSTIME, time, left);
}

static void calls(void)
{
	static const struct calls widths[] = {
		{ NR_clock_gettime, NR_clock_settime, NR_clock_getres, NR_clock_nanosleep,
		  NR_clock_adjtime, NR_timer_gettime, NR_timer_settime, NR_timerfd_gettime,
		  NR_timerfd_settime, 2 * sizeof(long), sizeof(struct timex) },
		{ NR_clock_gettime64, NR_clock_settime64, NR_clock_getres_time64,
		  NR_clock_nanosleep_time64, NR_clock_adjtime64, NR_timer_gettime64,
		  NR_timer_settime64, NR_timerfd_gettime64, NR_timerfd_settime64, 16, 208 },
	};
	int *timer = edge(NULL, sizeof(int));
	long fd = CALL(timerfd_create, CLOCK_MONOTONIC, TFD_CLOEXEC);

	CALL(timer_create, CLOCK_MONOTONIC, NULL, timer);
	for (size_t i = 0; i < COUNT(widths); i++) {
		clock_calls(&widths[i]);
		timer_calls(&widths[i], *timer, fd);
	}
	event_calls();
	calendar_calls();
	interrupted_sleeps();
}
