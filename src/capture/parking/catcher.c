#include "capture/parking/catcher.h"

#include <sys/epoll.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>

#include "base/clock.h"

enum {
	SYSCALL_STOP = SIGTRAP | 0x80,
	EVENT_SHIFT = 8,
	LONGEST_SLEEP = 60 * 60 * 1000, /* in milliseconds */
};

/* A thread that this catcher ptraces. */
struct catch
{
	struct weir_catcher *catcher;
	uint32_t number;
	struct weir_mark *mark;
	struct weir_repair *repair;
	pid_t tid;
};

bool weir_catcher_raise_priority(void)
{
	const struct sched_param highest = { sched_get_priority_max(SCHED_FIFO) };

	return !sched_setscheduler(0, SCHED_FIFO, &highest);
}

bool weir_catcher_pin(int cpu)
{
	cpu_set_t only;

	CPU_ZERO(&only);
	CPU_SET(cpu, &only);
	return !sched_setaffinity(0, sizeof(only), &only);
}

static struct catch catch_at(struct weir_catcher *catcher, uint32_t number)
{
	struct weir_mark *mark = &catcher->marks->slots[number];

	return (struct catch){ catcher, number, mark, &catcher->repairs[number],
			       (pid_t)weir_mark_tid(mark) };
}

static void tell_supervisor(const struct weir_catcher *catcher)
{
	/* A pipe that is full wakes it just as well. */
	(void)!write(catcher->news_fd, "", 1);
}

static void note_taken_until(const struct catch *catch, uint64_t time)
{
	catch->catcher->marks->takes[catch->tid % WEIR_STAMP_SLOTS] =
		(struct weir_stamp){ time, catch->tid };
}

static void take(struct weir_catcher *catcher, uint32_t number)
{
	struct catch catch = catch_at(catcher, number);

	if (catch.mark->cpu != (uint32_t)catcher->cpu ||
	    !weir_mark_step(catch.mark, catch.tid, WEIR_CLAIM)) {
		/* An exec has changed its id. */
		if (weir_mark_state(catch.mark, catch.tid) == WEIR_TAKING)
			weir_desk_order(catcher->desk, catcher->marks, catch.mark);
		return;
	}
	catch.mark->catcher = catcher->number;
	catch.repair->phase = WEIR_REPAIR_IDLE;
	note_taken_until(&catch, UINT64_MAX);
	if (!ptrace(PTRACE_SEIZE, catch.tid, NULL, PTRACE_O_TRACESYSGOOD)) {
		ptrace(PTRACE_INTERRUPT, catch.tid, NULL, NULL);
		__sync_fetch_and_or(&catch.mark->flags, WEIR_MARK_INTERRUPTED);
		return;
	}
	note_taken_until(&catch, 0);
	weir_mark_step(catch.mark, catch.tid, WEIR_RELEASE);
	catcher->desk->refused = catch.tid;
	tell_supervisor(catcher);
}

/* The mark goes first, since the thread may ask for the next one at once. */
static void detach(const struct catch *catch, int signal)
{
	weir_mark_step(catch->mark, catch->tid, WEIR_RELEASE);
	ptrace(PTRACE_DETACH, catch->tid, NULL, (long)signal);
	note_taken_until(catch, weir_now());
}

static void go_on(const struct catch *catch, int signal)
{
	bool has_yielded = catch->mark->reasons & 1U << WEIR_PARK_YIELD;

	if (catch->mark->flags & WEIR_MARK_MENDED)
		weir_stop_set_ip(catch->tid, catch->mark->trap_address);
	else if (catch->mark->flags & WEIR_MARK_AT_TRAP)
		signal = SIGTRAP;
	__sync_fetch_and_and(&catch->mark->flags,
			     ~(WEIR_MARK_TRAPPED | WEIR_MARK_AT_TRAP | WEIR_MARK_MENDED));
	catch->mark->reasons = 0;
	if (has_yielded)
		weir_stop_repeat_refused_call(catch->tid);
	if (catch->catcher->desk->is_closing)
		weir_repair_leave(catch->repair, catch->tid);
	if (weir_repair_go_on(catch->repair, catch->tid) &&
	    weir_mark_step(catch->mark, catch->tid, WEIR_REPAIR))
		ptrace(PTRACE_SYSCALL, catch->tid, NULL, (long)signal);
	else
		detach(catch, signal);
}

static void watch_deadline(void *context, uint32_t number)
{
	struct weir_catcher *catcher = context;
	struct catch catch = catch_at(catcher, number);
	uint64_t deadline = weir_repair_deadline(catch.repair);

	if (!deadline || catch.mark->catcher != catcher->number ||
	    weir_mark_state(catch.mark, catch.tid) != WEIR_REPAIRING)
		return;
	if (deadline <= weir_now()) {
		weir_repair_expire(catch.repair, catch.tid);
		return;
	}
	weir_mark_set_add(&catcher->timed, number);
	catcher->next_deadline = WEIR_MIN(catcher->next_deadline ?: UINT64_MAX, deadline);
}

static void enter_call(const struct catch *catch)
{
	weir_repair_note_enter(catch->repair);
	ptrace(PTRACE_SYSCALL, catch->tid, NULL, NULL);
	watch_deadline(catch->catcher, catch->number);
}

static void report_stop(const struct catch *catch)
{
	/* It has run user code since its call, which may have changed what the collector wants. */
	if (catch->mark->held_call && !weir_stop_is_in_call(catch->tid))
		catch->mark->held_call = 0;
	catch->mark->stopped_at = weir_now();
	weir_mark_step(catch->mark, catch->tid, WEIR_STOP);
	weir_mark_set_add(&catch->catcher->desk->stopped, catch->number);
	tell_supervisor(catch->catcher);
}

static bool has_trap_queued(pid_t tid)
{
	siginfo_t queued[8];
	const struct __ptrace_peeksiginfo_args first = { .nr = WEIR_COUNT(queued) };

	for (long count = ptrace(PTRACE_PEEKSIGINFO, tid, &first, queued); count-- > 0;) {
		if (queued[count].si_signo == SIGTRAP)
			return true;
	}
	return false;
}

/* Holds the thread at its SIGTRAP, which comes after the stop that was asked for. */
static bool awaits_trap(const struct catch *catch, int signal)
{
	if (signal == SIGTRAP &&
	    weir_stop_breakpoint_address(catch->tid) == catch->mark->trap_address) {
		__sync_fetch_and_or(&catch->mark->flags, WEIR_MARK_AT_TRAP);
		report_stop(catch);
		return true;
	}
	return has_trap_queued(catch->tid) && !ptrace(PTRACE_CONT, catch->tid, NULL, (long)signal);
}

static void handle_stop(const struct catch *catch, const siginfo_t *info)
{
	bool is_event = info->si_code >> EVENT_SHIFT == PTRACE_EVENT_STOP;
	bool at_exit = info->si_code == SYSCALL_STOP;
	int signal = is_event || at_exit ? 0 : info->si_signo;
	bool wants_park = catch->mark->reasons & ~(1U << WEIR_PARK_REPAIR) &&
			  !catch->catcher->desk->is_closing;

	if (wants_park && catch->mark->flags & WEIR_MARK_TRAPPED && awaits_trap(catch, signal))
		return;
	weir_repair_settle(catch->repair, catch->tid, at_exit);
	if (catch->mark->flags & WEIR_MARK_DISTURBED &&
	    weir_mark_state(catch->mark, catch->tid) == WEIR_TAKING)
		weir_repair_suspect(catch->repair, catch->tid, catch->catcher->marks, 0);
	/* That of job control is what a trap has in a process that is stopping. */
	if (signal || (is_event && info->si_signo != SIGTRAP))
		weir_repair_note_signal(catch->repair, catch->tid, info->si_signo);
	if (!wants_park) {
		go_on(catch, signal);
	} else if (!signal) {
		report_stop(catch);
	} else {
		/* A signal that was held here would be late, so the park takes a stop of its own.
		 */
		ptrace(PTRACE_INTERRUPT, catch->tid, NULL, NULL);
		ptrace(PTRACE_CONT, catch->tid, NULL, (long)signal);
	}
}

/* An order says only that there may be something to do. */
static void attend(void *context, uint32_t number)
{
	struct weir_catcher *catcher = context;
	struct catch catch = catch_at(catcher, number);
	enum weir_park_state state = weir_mark_state(catch.mark, catch.tid);
	siginfo_t info;

	if (catch.mark->catcher != catcher->number)
		return;
	if (state == WEIR_KICKED) {
		go_on(&catch, 0);
	} else if (state != WEIR_TAKING && state != WEIR_REPAIRING) {
		return;
	} else if (ptrace(PTRACE_GETSIGINFO, catch.tid, NULL, &info)) {
		if (state == WEIR_TAKING || catcher->desk->is_closing)
			ptrace(PTRACE_INTERRUPT, catch.tid, NULL, NULL);
	} else if (info.si_code == SYSCALL_STOP && catch.repair->phase == WEIR_REPAIR_REWOUND) {
		enter_call(&catch);
	} else {
		handle_stop(&catch, &info);
	}
}

static void follow_orders(struct weir_catcher *catcher)
{
	struct weir_catcher_tray *tray = &catcher->desk->trays[catcher->number];
	pid_t stray = catcher->desk->stray;

	if (!atomic_exchange(&tray->has_orders, false))
		return;
	weir_mark_set_drain(&tray->orders, attend, catcher);
	if (stray && !weir_marks_find(catcher->marks, stray))
		ptrace(PTRACE_DETACH, stray, NULL, NULL);
}

/* Returns how many milliseconds there are until the next one, or -1. */
static int watch_deadlines(struct weir_catcher *catcher)
{
	if (catcher->next_deadline && catcher->next_deadline <= weir_now()) {
		catcher->next_deadline = 0;
		weir_mark_set_drain(&catcher->timed, watch_deadline, catcher);
	}
	if (!catcher->next_deadline)
		return -1;
	uint64_t left = weir_time_between(weir_now(), catcher->next_deadline);

	return (int)WEIR_MIN(left / WEIR_MILLISECOND + 1, LONGEST_SLEEP);
}

/* A CPU that goes offline, or leaves the cpuset, takes its threads' affinity with it. */
static void return_to_cpu(const struct weir_catcher *catcher)
{
	unsigned int cpu = 0;

	syscall(SYS_getcpu, &cpu, NULL, NULL);
	if ((int)cpu != catcher->cpu)
		weir_catcher_pin(catcher->cpu);
}

_Noreturn void weir_catcher_serve(struct weir_catcher *catcher)
{
	struct epoll_event event;
	sigset_t all_but_orders;

	sigfillset(&all_but_orders);
	sigdelset(&all_but_orders, WEIR_ORDER_SIGNAL);
	for (;;) {
		for (uint32_t number; weir_bell_take(&catcher->bell, &number);) {
			if (number < WEIR_NO_MARK)
				take(catcher, number);
		}
		follow_orders(catcher);
		return_to_cpu(catcher);
		epoll_pwait(catcher->waiting_fd, &event, 1, watch_deadlines(catcher),
			    &all_but_orders);
	}
}
