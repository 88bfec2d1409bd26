#include "capture/parking/repair.h"

#include <errno.h>
#include <signal.h>
#include <sys/ptrace.h>

#include "base/clock.h"
#include "capture/process/status.h"
#include "syscall/common/generated/common.h"

#define SIGNAL_BIT(signal) (UINT64_C(1) << ((signal)-1))

/* The signals that would reach a handler, or stop or end the thread. */
static uint64_t effective_signals(const struct weir_status *status)
{
	const uint64_t idle_by_default = SIGNAL_BIT(SIGCHLD) | SIGNAL_BIT(SIGCONT) |
					 SIGNAL_BIT(SIGURG) | SIGNAL_BIT(SIGWINCH);

	return ~status->ignored & (status->caught | ~idle_by_default);
}

void weir_repair_suspect(struct weir_repair *repair, pid_t tid, struct weir_marks *marks,
			 uint64_t call_start)
{
	if (repair->phase || !weir_cut_find(tid, &repair->cut))
		return;
	struct weir_interruption *noted =
		marks ? &marks->interruptions[tid % WEIR_STAMP_SLOTS] : NULL;

	repair->noted = noted && noted->tid == (__u32)tid && repair->cut.call.result == -EINTR
				? noted
				: NULL;
	if (!call_start && repair->noted)
		call_start = repair->noted->call_start;
	repair->has_expired = false;
	repair->phase = WEIR_REPAIR_DUE;
	repair->deadline =
		repair->cut.has_timeout ? (call_start ?: weir_now()) + repair->cut.timeout : 0;
}

static bool is_interruption(int64_t result)
{
	return result == -EINTR ||
	       (result <= -UAPI_ERESTARTSYS && result >= -UAPI_ERESTART_RESTARTBLOCK);
}

/* Takes in what the repeated call has returned, and returns whether there is more to do. */
static bool add_result(struct weir_return *call, int64_t result)
{
	if (is_interruption(result))
		return true;
	/* After some bytes an error is for the next call to report. */
	if (call->result > 0)
		call->result += WEIR_MAX(result, 0);
	else
		call->result = result;
	return false;
}

/* Whether the try has ended for want of time, and the trace shows it so. Else there is another. */
static bool take_expiry(struct weir_repair *repair, pid_t tid)
{
	struct weir_interruption *noted = repair->noted;
	bool has_expired = repair->has_expired;
	bool was_missed = noted && noted->tid == (__u32)tid && noted->is_timeout;

	repair->has_expired = false;
	if (was_missed)
		noted->is_timeout = false;
	return has_expired && !was_missed;
}

bool weir_repair_settle(struct weir_repair *repair, pid_t tid, bool at_exit)
{
	struct weir_return *call = &repair->cut.call;
	bool was_transfer = call->result > 0;
	struct weir_return part;

	if (repair->phase < WEIR_REPAIR_REWOUND)
		return false;
	bool has_returned = at_exit && repair->phase == WEIR_REPAIR_IN_CALL &&
			    weir_stop_read_return(tid, &part);
	bool is_open = !has_returned || add_result(call, part.result);
	bool is_late = take_expiry(repair, tid) && is_open;

	/* The next element of a vector takes a call of its own. */
	if (has_returned && was_transfer && part.result > 0)
		is_open = true;
	if (is_late && !was_transfer)
		call->result = repair->cut.timeout_result;
	repair->phase = is_open && !is_late ? WEIR_REPAIR_DUE : WEIR_REPAIR_IDLE;
	weir_stop_restore_return(tid, call);
	return is_late && !was_transfer;
}

void weir_repair_note_enter(struct weir_repair *repair)
{
	if (repair->phase == WEIR_REPAIR_REWOUND)
		repair->phase = WEIR_REPAIR_IN_CALL;
}

void weir_repair_note_signal(struct weir_repair *repair, pid_t tid, int signal)
{
	struct weir_status status;

	if (repair->phase != WEIR_REPAIR_DUE)
		return;
	/* A write that ends with one of these has not been cut, but has sent it. */
	bool is_own = repair->cut.call.result > 0 && (signal == SIGPIPE || signal == SIGXFSZ);

	if (is_own || !weir_status_read(tid, &status) ||
	    effective_signals(&status) & SIGNAL_BIT(signal))
		repair->phase = WEIR_REPAIR_IDLE;
}

/* Whether the call would have gone on, had nobody traced the thread. */
static bool is_due(struct weir_repair *repair, pid_t tid)
{
	struct weir_status status;

	if (repair->phase != WEIR_REPAIR_DUE)
		return false;
	repair->phase = WEIR_REPAIR_IDLE;
	return weir_status_read(tid, &status) &&
	       !(status.pending & ~status.blocked & effective_signals(&status));
}

bool weir_repair_go_on(struct weir_repair *repair, pid_t tid)
{
	struct weir_return *call = &repair->cut.call;
	uint64_t args[WEIR_ARGUMENT_COUNT];

	if (!is_due(repair, tid))
		return repair->phase;
	if (call->result > 0 && repair->deadline && weir_now() >= repair->deadline)
		return false;
	if (call->result == -EINTR && !repair->deadline) {
		weir_stop_undo_interruption(tid);
	} else if (weir_cut_rest(tid, &repair->cut, args)) {
		weir_stop_rewind(tid, call, args);
		repair->phase = WEIR_REPAIR_REWOUND;
	}
	return repair->phase;
}

void weir_repair_leave(struct weir_repair *repair, pid_t tid)
{
	if (is_due(repair, tid))
		weir_stop_undo_interruption(tid);
}

void weir_repair_expire(struct weir_repair *repair, pid_t tid)
{
	if (repair->has_expired)
		return;
	repair->has_expired = true;
	if (repair->noted)
		*repair->noted = (struct weir_interruption){
			.tid = tid,
			.is_timeout = true,
			.timeout_result = (__s16)repair->cut.timeout_result,
		};
	ptrace(PTRACE_INTERRUPT, tid, NULL, NULL);
}
