/* The ptrace back end: at each syscall stop, the collector makes the record that a probe would. */
#include <sys/wait.h>

#include "base/clock.h"
#include "capture/process/proc.h"
#include "capture/process/status.h"
#include "capture/process/x86.h"
#include "capture/ptrace/call_filter.h"
#include "capture/ptrace/state.h"
#include "record/builder.h"

/*
 * Another thread can rename this one at any time. With many threads each waits long for its turn,
 * and a fixed lifetime would have the name read again for every call.
 */
#define SHORTEST_COMM_LIFETIME (50 * WEIR_MILLISECOND)
#define COMM_LIFETIME_PER_THREAD (250 * WEIR_MICROSECOND)

static void add_new_comm(const struct weir_ptracer *ptracer, struct tracee *tracee)
{
	uint64_t lifetime =
		WEIR_MAX(SHORTEST_COMM_LIFETIME, ptracer->tracees.count * COMM_LIFETIME_PER_THREAD);
	char known[WEIR_COMM_SIZE];

	if (tracee->comm_time && tracee->last_time - tracee->comm_time < lifetime)
		return;
	tracee->comm_time = tracee->last_time;
	memcpy(known, tracee->comm, sizeof(known));
	weir_proc_comm(tracee->tid, tracee->comm);
	if (memcmp(known, tracee->comm, sizeof(known)) != 0)
		weir_builder_add(&tracee->enter, WEIR_PIECE_COMM, 0, tracee->comm, WEIR_COMM_SIZE);
}

static void collect_and_push(struct weir_ptracer *ptracer, struct tracee *tracee,
			     struct weir_buffer *record, const struct weir_enter *enter,
			     const struct __ptrace_syscall_info *info)
{
	const struct weir_position position = { info->instruction_pointer, info->stack_pointer };
	struct weir_memory memory = weir_memory_of(tracee->tid);

	memory.position = &position;
	weir_collect(&ptracer->collector, record, enter, &memory);
	if (!enter)
		weir_add_snapshot(ptracer, tracee, record);
	tracee->last_time = weir_queue_push(ptracer->queue, weir_builder_record(record));
	/* At the exit, the collector asks when the call started. */
	if (!record->failed)
		weir_builder_record(record)->time = tracee->last_time;
}

/* Returns whether the call is to be recorded. */
static bool admit(struct weir_ptracer *ptracer, struct tracee *tracee, struct weir_call_id call)
{
	enum weir_syscall which = weir_syscall_identify(call.abi, call.number);
	struct weir_event_source *source = ptracer->config->source;

	tracee->hidden &= which != WEIR_SYS_execve;
	if (tracee->hidden)
		return false;
	if (tracee->may_have_renamed)
		tracee->comm_time = 0;
	tracee->may_have_renamed = which == WEIR_SYS_prctl;
	ptracer->shown->produced++;
	if (!weir_detail_selects(ptracer->config->detail, call.abi, call.number))
		ptracer->shown->filtered++;
	else if (source && source->admits_call &&
		 !source->admits_call(source, tracee->pid, tracee->tid, call))
		ptracer->shown->gated++;
	else if (weir_park_queue_is_full(ptracer) && !weir_park_is_allowed(ptracer, tracee))
		ptracer->shown->lost++;
	else
		return true;
	return false;
}

static void handle_enter(struct weir_ptracer *ptracer, struct tracee *tracee,
			 const struct __ptrace_syscall_info *info)
{
	struct weir_enter enter = {
		weir_tracee_header(tracee, WEIR_RECORD_ENTER),
		.call = { (int)info->entry.nr, weir_stop_abi(info) },
	};
	struct injection injection = {};

	for (size_t i = 0; i < WEIR_ARGUMENT_COUNT; i++)
		enter.args[i] = enter.call.abi == WEIR_ABI_I386 ? (__u32)info->entry.args[i]
								: info->entry.args[i];
	tracee->call.id = enter.call;
	memcpy(tracee->call.args, enter.args, sizeof(enter.args));
	tracee->earlier_call_start = tracee->call_start;
	tracee->call_start = weir_now();
	tracee->is_in_call = true;
	tracee->is_forged = tracee->was_stopped = false;
	weir_stop_unpack_subcall(tracee->tid, &enter);
	tracee->enter.size = 0;
	if (admit(ptracer, tracee, enter.call)) {
		weir_builder_start(&tracee->enter, &enter.header, sizeof(enter));
		if (!tracee->enter.failed)
			injection = weir_inject_enter(ptracer, tracee);
		add_new_comm(ptracer, tracee);
		collect_and_push(ptracer, tracee, &tracee->enter, NULL, info);
	}
	if (injection.delay)
		weir_inject_resume(ptracer, tracee, injection);
	else
		weir_tracee_resume_in_call(ptracer, tracee, injection.signal);
}

static struct injection record_exit(struct weir_ptracer *ptracer, struct tracee *tracee,
				    const struct __ptrace_syscall_info *info)
{
	const struct weir_enter *enter = (void *)tracee->enter.data;
	struct weir_exit exit = {
		weir_tracee_header(tracee, WEIR_RECORD_EXIT),
		.call = { enter->call.number, enter->call.abi },
		.result = tracee->call.result,
	};
	struct injection injection = weir_inject_exit(ptracer, tracee, &exit);

	weir_builder_start(&ptracer->record, &exit.header, sizeof(exit));
	collect_and_push(ptracer, tracee, &ptracer->record, enter, info);
	tracee->enter.size = 0;
	return injection;
}

/* In this order, since a signal goes from the queue to a stop, and is noted there. */
static bool process_was_signalled(struct weir_ptracer *ptracer, const struct tracee *tracee)
{
	const struct tracee *leader = weir_tracee_find(ptracer, tracee->pid);
	struct weir_status status;
	siginfo_t report;

	if ((leader && leader->signalled_at > tracee->earlier_call_start) ||
	    (weir_status_read(tracee->tid, &status) && status.pending & ~status.blocked))
		return true;
	weir_map_for_each(slot, &ptracer->tracees) {
		const struct tracee *other = slot->value;

		if (other->pid == tracee->pid &&
		    weir_wait_peek(ptracer, other->tid, &report, WNOHANG) &&
		    report.si_code == CLD_TRAPPED && report.si_status < NSIG)
			return true;
	}
	return false;
}

/* Another thread may take the signal that has woken this one, which then has no stop for it. */
static void look_for_cut(struct weir_ptracer *ptracer, struct tracee *tracee)
{
	if (ptracer->tracees.count == 1 || !weir_cut_is_possible(&tracee->call))
		return;
	weir_suspect_call(ptracer, tracee);
	if (tracee->repair.phase && tracee->call.result > 0 &&
	    !process_was_signalled(ptracer, tracee))
		tracee->repair.phase = WEIR_REPAIR_IDLE;
}

static void handle_exit(struct weir_ptracer *ptracer, struct tracee *tracee,
			const struct __ptrace_syscall_info *info)
{
	bool is_recorded = tracee->enter.size && !tracee->enter.failed;
	bool was_repeated = tracee->repair.phase;
	struct injection injection = {};

	tracee->call.result =
		tracee->call.id.abi == WEIR_ABI_I386 ? (__s32)info->exit.rval : info->exit.rval;
	if (weir_repair_settle(&tracee->repair, tracee->tid, true))
		tracee->call.result = tracee->repair.cut.call.result;
	if (is_recorded)
		injection = record_exit(ptracer, tracee, info);
	if (!was_repeated)
		look_for_cut(ptracer, tracee);
	tracee->is_in_call = false;
	/* After a failed exec of the command, weir's own code goes on. */
	tracee->hidden = !tracee->has_execed;
	if (!injection.delay && weir_park_serve(ptracer, tracee, AT_CALL_EXIT))
		return;
	bool may_park = !injection.delay && weir_park_is_allowed(ptracer, tracee);

	/* A call that is not recorded can still make records, as a fork does. */
	if (may_park && weir_park_queue_is_full(ptracer))
		weir_park(ptracer, tracee, WEIR_PARK_FULL,
			  is_recorded ? tracee->last_time : weir_now());
	else if (may_park && is_recorded && ptracer->config->park_always)
		weir_park(ptracer, tracee, WEIR_PARK_ALWAYS, tracee->last_time);
	else
		weir_inject_resume(ptracer, tracee, injection);
}

/* With BPF a thread stops at its calls only for a repair, or to be parked without a signal. */
static void step(struct weir_ptracer *ptracer, struct tracee *tracee, bool at_exit)
{
	if (!at_exit) {
		weir_tracee_resume_in_call(ptracer, tracee, 0);
		return;
	}
	weir_park_note_step(ptracer, tracee);
	weir_repair_settle(&tracee->repair, tracee->tid, true);
	if (!weir_park_serve(ptracer, tracee, AT_CALL_EXIT))
		weir_tracee_resume(ptracer, tracee, 0);
}

/*
 * The stop for weir's filter stands for that at the enter, unless the thread has had one. A filter
 * of the program's own that asks for a tracer has none, and its call fails.
 */
static bool is_enter(struct weir_ptracer *ptracer, struct tracee *tracee,
		     struct __ptrace_syscall_info *info)
{
	if (info->seccomp.ret_data != WEIR_CALL_FILTER_MARK)
		weir_stop_set_call(tracee->tid, -1);
	if (tracee->is_in_call) {
		weir_tracee_resume_in_call(ptracer, tracee, 0);
		return false;
	}
	info->op = PTRACE_SYSCALL_INFO_ENTRY;
	return true;
}

void weir_handle_syscall(struct weir_ptracer *ptracer, struct tracee *tracee)
{
	struct __ptrace_syscall_info info = {};

	ptrace(PTRACE_GET_SYSCALL_INFO, tracee->tid, sizeof(info), &info);
	if (info.op == PTRACE_SYSCALL_INFO_SECCOMP && !is_enter(ptracer, tracee, &info))
		return;
	if (info.op == PTRACE_SYSCALL_INFO_ENTRY) {
		weir_repair_note_enter(&tracee->repair);
		if (weir_repair_deadline(&tracee->repair))
			weir_watch_deadline(ptracer, tracee);
	}
	if (ptracer->calls != WEIR_CALLS_FROM_PTRACE)
		step(ptracer, tracee, info.op == PTRACE_SYSCALL_INFO_EXIT);
	else if (info.op == PTRACE_SYSCALL_INFO_ENTRY)
		handle_enter(ptracer, tracee, &info);
	else if (info.op == PTRACE_SYSCALL_INFO_EXIT)
		handle_exit(ptracer, tracee, &info);
	else
		weir_tracee_resume(ptracer, tracee, 0);
}
