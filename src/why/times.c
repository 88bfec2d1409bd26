#include "why/times.h"

#include <sched.h>
#include <sys/stat.h>

#include <linux/futex.h>

#include "base/clock.h"
#include "capture/process/proc.h"
#include "why/threads.h"

enum {
	RELATIVE = -1,
	CPU_FIELD = 39,
};

/* When the thread was last on a CPU, by the scheduler's clock for that CPU; or 0. */
static uint64_t last_run(pid_t tid)
{
	WEIR_AUTO_BUFFER struct weir_buffer text = {};
	char *line =
		weir_proc_read(tid, "sched", &text) ? strstr(text.data, "\nse.exec_start") : NULL;
	char *next = line ? strchr(line, ':') : NULL;

	if (!next)
		return 0;
	uint64_t milliseconds = strtoull(next + 1, &next, 10);

	return milliseconds * WEIR_MILLISECOND + strtoull(next + (*next == '.'), NULL, 10);
}

/*
 * How far that clock is behind the monotonic one. It leaves out interrupts and what a hypervisor
 * steals, so each CPU has its own, which weir reads by running there.
 */
static uint64_t measure_lag(int cpu)
{
	cpu_set_t before, only;
	uint64_t lag = WEIR_WHY_UNKNOWN_TIME, time;

	CPU_ZERO(&only);
	CPU_SET(cpu, &only);
	if (sched_getaffinity(0, sizeof(before), &before) ||
	    sched_setaffinity(0, sizeof(only), &only))
		return lag;
	/* This brings the scheduler's record up to date. */
	weir_clock_read(CLOCK_THREAD_CPUTIME_ID);
	if ((time = last_run(gettid())))
		lag = weir_now() - time;
	sched_setaffinity(0, sizeof(before), &before);
	return lag;
}

static uint64_t time_waited(struct weir_why *why, pid_t tid)
{
	uint64_t time = last_run(tid);
	int cpu = time ? (int)weir_proc_stat_field(tid, CPU_FIELD) : -1;
	uint64_t *lag = cpu < 0 ? NULL : weir_map_obtain(&why->clocks, cpu, sizeof(*lag));

	if (lag && !*lag)
		*lag = measure_lag(cpu);
	return lag && *lag != WEIR_WHY_UNKNOWN_TIME ? weir_time_between(time + *lag, weir_now())
						    : WEIR_WHY_UNKNOWN_TIME;
}

static void set_duration(struct weir_why_thread *thread, uint64_t duration)
{
	bool is_restarted = thread->call_name && !strcmp(thread->call_name, "restart_syscall");

	thread->has_timeout = true;
	if (thread->waited != WEIR_WHY_UNKNOWN_TIME && !is_restarted)
		thread->left = weir_time_between(thread->waited, duration);
}

static bool has_our_clocks(pid_t tid)
{
	struct stat ours, theirs;

	return stat("/proc/self/ns/time", &ours) ||
	       (!stat(WEIR_PROC_PATH(tid, "ns/time"), &theirs) && ours.st_ino == theirs.st_ino);
}

/* Of a timespec, or with a `unit` of a microsecond a timeval. `clock` may be RELATIVE. */
static void read_timeout(struct weir_why_thread *thread, uint64_t address, uint64_t unit,
			 clockid_t clock)
{
	bool is_narrow = thread->process->abi == WEIR_ABI_I386 &&
			 !strstr(thread->call_name, "time64") &&
			 thread->call != WEIR_SYS_epoll_pwait2;
	size_t size = is_narrow ? sizeof(uint32_t) : sizeof(uint64_t);
	uint64_t seconds = 0;
	uint32_t fraction;

	thread->has_timeout = address;
	if (!address || !weir_why_read(thread, address, &seconds, size) ||
	    !weir_why_read(thread, address + size, &fraction, sizeof(fraction)) ||
	    seconds > UINT32_MAX)
		return;
	uint64_t time = seconds * WEIR_SECOND + fraction * unit;

	if (clock == RELATIVE)
		set_duration(thread, time);
	else if (clock == CLOCK_REALTIME ||
		 ((clock == CLOCK_MONOTONIC || clock == CLOCK_BOOTTIME) &&
		  has_our_clocks(thread->tid)))
		thread->left = weir_time_between(weir_clock_read(clock), time);
}

static void read_milliseconds(struct weir_why_thread *thread, int milliseconds)
{
	if (milliseconds >= 0)
		set_duration(thread, milliseconds * WEIR_MILLISECOND);
}

static clockid_t futex_clock(int operation)
{
	if ((operation & FUTEX_CMD_MASK) == FUTEX_WAIT)
		return RELATIVE;
	return operation & FUTEX_CLOCK_REALTIME || (operation & FUTEX_CMD_MASK) == FUTEX_LOCK_PI
		       ? CLOCK_REALTIME
		       : CLOCK_MONOTONIC;
}

void weir_why_read_times(struct weir_why *why, struct weir_why_thread *thread)
{
	const uint64_t *args = thread->args;

	thread->waited = time_waited(why, thread->tid);
	switch (thread->call) {
	case WEIR_SYS_futex:
	case WEIR_SYS_futex_time64:
		return read_timeout(thread, args[3], 1, futex_clock(args[1]));
	case WEIR_SYS_nanosleep:
		return read_timeout(thread, args[0], 1, RELATIVE);
	case WEIR_SYS_clock_nanosleep:
	case WEIR_SYS_clock_nanosleep_time64:
		return read_timeout(thread, args[2], 1,
				    args[1] & TIMER_ABSTIME ? (clockid_t)args[0] : RELATIVE);
	case WEIR_SYS_ppoll:
	case WEIR_SYS_ppoll_time64:
	case WEIR_SYS_rt_sigtimedwait:
	case WEIR_SYS_rt_sigtimedwait_time64:
		return read_timeout(thread, args[2], 1, RELATIVE);
	case WEIR_SYS_select:
	case WEIR_SYS__newselect:
		return read_timeout(thread, args[4], WEIR_MICROSECOND, RELATIVE);
	case WEIR_SYS_pselect6:
	case WEIR_SYS_pselect6_time64:
		return read_timeout(thread, args[4], 1, RELATIVE);
	case WEIR_SYS_epoll_pwait2:
		return read_timeout(thread, args[3], 1, RELATIVE);
	case WEIR_SYS_poll:
		return read_milliseconds(thread, args[2]);
	case WEIR_SYS_epoll_wait:
	case WEIR_SYS_epoll_pwait:
		return read_milliseconds(thread, args[3]);
	default:
		thread->has_timeout = thread->call == WEIR_SYS_restart_syscall;
	}
}
