/*
 * Threads that vanish. An exec from a thread retires that thread's id, and replaces the leader.
 * Only the exec's stop tells of either, and it never comes if the thread is killed first or is not
 * ours. An entry that stayed in the table would keep weir waiting for ever.
 */
#include <sys/wait.h>

#include "base/clock.h"
#include "capture/process/proc.h"
#include "capture/ptrace/state.h"

#define TIME_BETWEEN_CHECKS (500 * WEIR_MILLISECOND)

/* The stop of its exec may be waiting, and needs the entry. */
static bool may_have_become_leader(const struct tracee *tracee)
{
	return weir_tracee_is_ours(tracee->pid) && !weir_proc_is_zombie(tracee->pid);
}

bool weir_vanish_forget(struct weir_ptracer *ptracer, pid_t attaching)
{
	WEIR_AUTO_BUFFER struct weir_buffer gone = {};

	weir_map_for_each(slot, &ptracer->tracees) {
		const struct tracee *tracee = slot->value;

		if ((attaching && tracee->pid != attaching) || weir_tracee_is_ours(tracee->tid))
			continue;
		if (attaching || !may_have_become_leader(tracee))
			weir_buffer_append(&gone, &tracee->tid, sizeof(tracee->tid));
	}
	weir_for_each_item(pid_t, tid, &gone)
		weir_tracee_remove(ptracer, *tid);
	return gone.size;
}

void weir_vanish_suspect(struct weir_ptracer *ptracer)
{
	if (!ptracer->vanish_check_at)
		ptracer->vanish_check_at = weir_now() + TIME_BETWEEN_CHECKS;
}

void weir_vanish_review(struct weir_ptracer *ptracer)
{
	if (ptracer->vanish_check_at && weir_now() >= ptracer->vanish_check_at) {
		ptracer->vanish_check_at = 0;
		weir_vanish_forget(ptracer, 0);
	}
	/*
	 * Threads that are not traced give no cause to look. A stop at the leader's exit would, but
	 * it could deadlock an attach, and keep a killed process alive.
	 */
	if (!ptracer->config->follow && !ptracer->command)
		weir_vanish_suspect(ptracer);
	if (ptracer->vanish_check_at && ptracer->tracees.count)
		weir_doorbell_set_alarm(&ptracer->doorbell, ptracer->vanish_check_at);
}

void weir_vanish_let_exec_pass(pid_t pid)
{
	siginfo_t report;

	/* A thread in a ptrace stop is reported too, and that report must stay. */
	weir_proc_for_each_id(tid, WEIR_PROC_PATH(pid, "task")) {
		if (tid != pid && weir_proc_is_zombie(tid))
			waitid(P_PID, tid, &report, WEXITED | WNOHANG | __WALL);
	}
}
