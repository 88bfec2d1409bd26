/* The ptrace back end: at each syscall stop, the collector makes the record that a probe would. */
#include "base/clock.h"
#include "capture/process/proc.h"
#include "capture/ptrace/state.h"
#include "capture/ptrace/x86.h"
#include "record/builder.h"

/*
 * Another thread can rename this one at any time. With many threads each waits long for its turn,
 * and a fixed lifetime would have the name read again for every call.
 */
#define SHORTEST_COMM_LIFETIME (50 * WEIR_MILLISECOND)
#define COMM_LIFETIME_PER_THREAD (250 * WEIR_MICROSECOND)

static void add_new_comm(const struct weir_supervisor *supervisor, struct tracee *tracee)
{
	uint64_t lifetime = WEIR_MAX(SHORTEST_COMM_LIFETIME,
				     supervisor->tracees.count * COMM_LIFETIME_PER_THREAD);
	char known[WEIR_COMM_SIZE];

	if (tracee->comm_time && tracee->last_time - tracee->comm_time < lifetime)
		return;
	tracee->comm_time = tracee->last_time;
	memcpy(known, tracee->comm, sizeof(known));
	weir_proc_comm(tracee->tid, tracee->comm);
	if (memcmp(known, tracee->comm, sizeof(known)) != 0)
		weir_builder_add(&tracee->enter, WEIR_PIECE_COMM, 0, tracee->comm, WEIR_COMM_SIZE);
}

static void collect_and_push(struct weir_supervisor *supervisor, struct tracee *tracee,
			     struct weir_buffer *record, const struct weir_enter *enter,
			     const struct __ptrace_syscall_info *info)
{
	const struct weir_position position = { info->instruction_pointer, info->stack_pointer };
	struct weir_memory memory = weir_memory_of(tracee->tid);

	memory.position = &position;
	weir_collect(&supervisor->collector, record, enter, &memory);
	if (!enter)
		weir_add_snapshot(supervisor, tracee, record);
	tracee->last_time = weir_queue_push(supervisor->queue, weir_builder_record(record));
	/* At the exit, the collector asks when the call started. */
	if (!record->failed)
		weir_builder_record(record)->time = tracee->last_time;
}

/* Returns whether the call is to be recorded. */
static bool admit(struct weir_supervisor *supervisor, struct tracee *tracee,
		  struct weir_call_id call)
{
	enum weir_syscall which = weir_syscall_identify(call.abi, call.number);
	struct weir_event_source *source = supervisor->config->source;

	tracee->hidden &= which != WEIR_SYS_execve;
	if (tracee->hidden)
		return false;
	if (tracee->may_have_renamed)
		tracee->comm_time = 0;
	tracee->may_have_renamed = which == WEIR_SYS_prctl;
	supervisor->shown.produced++;
	if (!weir_detail_selects(supervisor->config->detail, call.abi, call.number))
		supervisor->shown.filtered++;
	else if (source && source->admits_call &&
		 !source->admits_call(source, tracee->pid, tracee->tid, call))
		supervisor->shown.gated++;
	else if (weir_park_queue_is_full(supervisor) && !weir_park_is_allowed(supervisor, tracee))
		supervisor->shown.lost++;
	else
		return true;
	return false;
}

static void handle_enter(struct weir_supervisor *supervisor, struct tracee *tracee,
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
	weir_stop_unpack_subcall(tracee->tid, &enter);
	tracee->enter.size = 0;
	if (admit(supervisor, tracee, enter.call)) {
		weir_builder_start(&tracee->enter, &enter.header, sizeof(enter));
		if (!tracee->enter.failed)
			injection = weir_inject_enter(supervisor, tracee);
		add_new_comm(supervisor, tracee);
		collect_and_push(supervisor, tracee, &tracee->enter, NULL, info);
	}
	weir_inject_resume(supervisor, tracee, injection);
}

static void handle_exit(struct weir_supervisor *supervisor, struct tracee *tracee,
			const struct __ptrace_syscall_info *info)
{
	const struct weir_enter *enter = (void *)tracee->enter.data;
	struct weir_exit exit = {
		weir_tracee_header(tracee, WEIR_RECORD_EXIT),
		.call = { enter->call.number, enter->call.abi },
		.result =
			enter->call.abi == WEIR_ABI_I386 ? (__s32)info->exit.rval : info->exit.rval,
	};
	struct injection injection = weir_inject_exit(tracee, &exit);

	weir_builder_start(&supervisor->record, &exit.header, sizeof(exit));
	collect_and_push(supervisor, tracee, &supervisor->record, enter, info);
	tracee->enter.size = 0;
	if (!injection.delay &&
	    (weir_park_queue_is_full(supervisor) || supervisor->config->park_always) &&
	    weir_park_is_allowed(supervisor, tracee))
		weir_park(supervisor, tracee, tracee->last_time);
	else
		weir_inject_resume(supervisor, tracee, injection);
}

void weir_handle_syscall(struct weir_supervisor *supervisor, struct tracee *tracee)
{
	struct __ptrace_syscall_info info = {};

	ptrace(PTRACE_GET_SYSCALL_INFO, tracee->tid, sizeof(info), &info);
	if (info.op == PTRACE_SYSCALL_INFO_ENTRY)
		handle_enter(supervisor, tracee, &info);
	else if (info.op == PTRACE_SYSCALL_INFO_EXIT && tracee->enter.size && !tracee->enter.failed)
		handle_exit(supervisor, tracee, &info);
	/* A call that is not recorded can still make records, as a fork does. */
	else if (info.op == PTRACE_SYSCALL_INFO_EXIT && weir_park_queue_is_full(supervisor) &&
		 weir_park_is_allowed(supervisor, tracee))
		weir_park(supervisor, tracee, weir_now());
	else
		weir_tracee_resume(supervisor, tracee, 0);
}
