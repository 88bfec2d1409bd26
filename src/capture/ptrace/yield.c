/*
 * A thread can have one ptrace parent. When a traced program wants to be that, weir lets go of the
 * thread and has the call repeated. The probes still see the thread, but can no longer hold it.
 */
#include "capture/process/x86.h"
#include "capture/ptrace/state.h"

static void leave(struct weir_ptracer *ptracer, struct tracee *tracee, const struct tracee *asker)
{
	tracee->leaving = true;
	if (tracee != asker && !tracee->hold)
		ptrace(PTRACE_INTERRUPT, tracee->tid, NULL, NULL);
	ptracer->shown->gave_up = true;
}

static void tell(struct weir_ptracer *ptracer, const char *what, pid_t id)
{
	weir_queue_notice(ptracer->queue,
			  "the program uses ptrace on %s %d, so weir can no longer hold it; "
			  "its events are now dropped and counted when there is no room",
			  what, id);
}

bool weir_yield(struct weir_ptracer *ptracer, struct tracee *tracee)
{
	struct weir_enter enter;

	if (!weir_stop_read_call(tracee->tid, &enter))
		return false;
	enum weir_syscall call = weir_syscall_identify(enter.call.abi, enter.call.number);

	/* The tracer that PR_SET_PTRACER names may be one that weir cannot stop to repeat a call.
	 */
	if (call == WEIR_SYS_prctl) {
		weir_map_for_each(slot, &ptracer->tracees) {
			if (((struct tracee *)slot->value)->pid == tracee->pid)
				leave(ptracer, slot->value, tracee);
		}
		tell(ptracer, "process", tracee->pid);
		return true;
	}
	/* Under PREEMPT_RT the stop can come late, in another call. */
	if (call != WEIR_SYS_ptrace)
		return false;
	struct tracee *wanted = NULL;

	/* The command's parent is weir, which would only get it back. */
	if (enter.args[0] == PTRACE_TRACEME && tracee->pid != ptracer->command)
		wanted = tracee;
	else if (enter.args[0] == PTRACE_ATTACH || enter.args[0] == PTRACE_SEIZE)
		wanted = weir_tracee_find(ptracer, (pid_t)enter.args[1]);
	if (!wanted || (wanted != tracee && wanted->pid == tracee->pid) ||
	    (wanted == tracee && enter.args[0] != PTRACE_TRACEME) || wanted->leaving)
		return false;
	leave(ptracer, wanted, tracee);
	tell(ptracer, "thread", wanted->tid);
	weir_stop_repeat_refused_call(tracee->tid);
	return true;
}

bool weir_yield_is_pending(const struct weir_ptracer *ptracer)
{
	weir_map_for_each(slot, &ptracer->tracees) {
		const struct tracee *tracee = slot->value;

		if (tracee->leaving && tracee->hold != HELD_YIELDING)
			return true;
	}
	return false;
}
