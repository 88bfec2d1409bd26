/*
 * Waiting and reaping. A ptrace parent in the real parent's process would reap a child for good, so
 * the library leaves those that it did not start. Such a zombie cannot be detached, and a wait for
 * ends would report it again and again. So while there is one, ends are looked for by the clock.
 */
#include <sys/wait.h>

#include "base/clock.h"
#include "capture/process/proc.h"
#include "capture/ptrace/state.h"

enum {
	OURS = __WALL | __WNOTHREAD,
};

#define TIME_BETWEEN_CHECKS (10 * WEIR_MILLISECOND)

/* A stop stays unreaped: if weir dies then, the thread still gets its signal. */
static bool peek(pid_t tid, siginfo_t *report, int flags)
{
	report->si_pid = 0;
	return !waitid(tid ? P_PID : P_ALL, tid, report, flags | WNOWAIT | OURS) && report->si_pid;
}

static bool has_ended(pid_t tid, siginfo_t *report)
{
	return tid && peek(tid, report, WEXITED | WNOHANG) && report->si_code != CLD_TRAPPED;
}

static bool find_end(struct weir_ptracer *ptracer, siginfo_t *report)
{
	weir_map_for_each(slot, &ptracer->tracees) {
		if (has_ended((pid_t)slot->key, report))
			return true;
	}
	return has_ended(ptracer->doorbell.pid, report);
}

static bool has_zombie(struct weir_ptracer *ptracer)
{
	struct weir_buffer *spared = &ptracer->spared;
	siginfo_t report;

	for (; spared->size; spared->size -= sizeof(pid_t)) {
		if (has_ended(
			    WEIR_BUFFER_ITEMS(spared, pid_t)[WEIR_BUFFER_COUNT(spared, pid_t) - 1],
			    &report))
			return true;
	}
	return false;
}

bool weir_wait_peek(struct weir_ptracer *ptracer, pid_t tid, siginfo_t *report, int flags)
{
	if (tid || !has_zombie(ptracer))
		return peek(tid, report, WEXITED | WSTOPPED | flags);
	uint64_t now = weir_now();

	if (now >= ptracer->ends_checked_at + TIME_BETWEEN_CHECKS) {
		if (find_end(ptracer, report))
			return true;
		ptracer->ends_checked_at = now;
	}
	if (!flags)
		weir_doorbell_set_alarm(&ptracer->doorbell,
					ptracer->ends_checked_at + TIME_BETWEEN_CHECKS);
	return peek(0, report, WSTOPPED | flags);
}

static bool is_child(pid_t tid)
{
	return weir_proc_number(tid, "status", "PPid") == getpid() &&
	       weir_proc_number(tid, "status", "Tgid") == tid;
}

void weir_wait_reap(struct weir_ptracer *ptracer, pid_t tid, bool is_command)
{
	siginfo_t reaped;

	if (!is_command && ptracer->config->spares_children && is_child(tid) &&
	    weir_buffer_reserve(&ptracer->spared, sizeof(tid)))
		weir_buffer_append(&ptracer->spared, &tid, sizeof(tid));
	else
		waitid(P_PID, tid, &reaped, WEXITED | WNOHANG | OURS);
}
