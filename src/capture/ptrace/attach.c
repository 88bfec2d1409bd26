/* Taking hold of threads that exist already, and bringing them into the stream. */
#include <errno.h>
#include <fcntl.h>
#include <sys/uio.h>

#include "base/clock.h"
#include "capture/process/proc.h"
#include "capture/ptrace/state.h"
#include "capture/ptrace/x86.h"
#include "record/builder.h"

/* A fork that began before its thread was in scope is over well within this time. */
#define STRAGGLER_TIME WEIR_SECOND

static struct weir_error *explain_refusal(pid_t tid, int failure)
{
	long tracer = weir_proc_number(tid, "status", "TracerPid");
	long owner = weir_proc_number(tid, "status", "Uid");
	char comm[WEIR_COMM_SIZE] = "a process";

	if (failure == ESRCH || weir_proc_is_zombie(tid))
		return weir_error_with_errno(
			ESRCH, "cannot attach to %d: there is no such process, or it has ended",
			tid);
	if (failure != EPERM)
		return weir_error_from_errno(failure, "cannot attach to %d", tid);
	if (weir_proc_number(tid, "status", "Tgid") == getpid())
		return weir_error_with_errno(EPERM, "cannot attach to %d: that is weir itself",
					     tid);
	if (tracer > 0) {
		weir_proc_comm((pid_t)tracer, comm);
		return weir_error_with_errno(
			EPERM,
			"cannot attach to %d: it is already traced by %s (pid %ld); "
			"use --overflow=drop",
			tid, comm, tracer);
	}
	if (geteuid() && owner != getuid())
		return weir_error_with_errno(
			EPERM,
			"cannot attach to %d: it belongs to another user; run weir with sudo", tid);
	return weir_error_with_errno(
		EPERM,
		"cannot attach to %d: ptrace is not permitted; run weir with sudo, "
		"or check kernel.yama.ptrace_scope and the container's limits",
		tid);
}

/* Reading memory takes the same permission as ptrace, and an address that fails comes second. */
static int check_permission(pid_t tid)
{
	char byte;
	const struct iovec local = { &byte, sizeof(byte) };
	const struct iovec remote = { NULL, sizeof(byte) };

	return process_vm_readv(tid, &local, 1, &remote, 1, 0) >= 0 || errno == EFAULT ? 0 : errno;
}

static int take_thread(struct weir_supervisor *supervisor, pid_t tid, pid_t pid)
{
	if (supervisor->config->drop)
		return check_permission(tid);
	supervisor->seizing_pid = pid;
	supervisor->seizing_tid = tid;
	int failure = weir_tracee_seize(supervisor, tid);

	/* An exec may have replaced the leader during the wait. */
	if (failure == EPERM && tid == pid)
		failure = weir_tracee_seize(supervisor, tid);
	supervisor->seizing_tid = 0;
	/* A thread that was created by one of ours has come with it. */
	if (failure &&
	    !(failure == EPERM && weir_proc_number(tid, "status", "TracerPid") == supervisor->tid))
		return failure;
	return weir_tracee_add(supervisor, tid, pid) ? 0 : ENOMEM;
}

/* Goes over the threads until no new one turns up. */
static struct weir_error *take_process(struct weir_supervisor *supervisor, pid_t id, pid_t pid)
{
	bool found = false;

	for (bool changed = true; changed;) {
		WEIR_CLEANUP(closedir_at) DIR *threads = weir_proc_list(pid, "task");
		size_t known = supervisor->tracees.count;

		for (pid_t tid; (tid = weir_proc_next_id(threads)) >= 0;) {
			int failure = weir_tracee_find(supervisor, tid)
					      ? 0
					      : take_thread(supervisor, tid, pid);

			found |= !failure;
			if (failure && failure != ESRCH && !weir_proc_is_zombie(tid) &&
			    weir_proc_number(tid, "status", "Tgid") > 0)
				return explain_refusal(tid, failure);
		}
		changed = known != supervisor->tracees.count;
		/* After an exec the leader is another thread. */
		if (weir_vanish_forget(supervisor, pid)) {
			weir_tracee_remove(supervisor, pid);
			changed = true;
		}
	}
	return found ? NULL : explain_refusal(id, ESRCH);
}

static void add_command_line(struct weir_buffer *record, pid_t tid)
{
	WEIR_AUTO_BUFFER struct weir_buffer content = {};

	if (weir_proc_read(tid, "cmdline", &content)) {
		for (size_t at = 0; at < content.size; at += strlen(content.data + at) + 1)
			weir_builder_add_text(record, WEIR_TEXT_ARGUMENT, content.data + at);
	}
}

/* With `time` 0 the record is stamped now. */
static void announce(struct weir_supervisor *supervisor, struct weir_record header,
		     const char *comm, bool running)
{
	WEIR_AUTO_BUFFER struct weir_buffer directory = {};
	struct weir_buffer *record = &supervisor->record;
	struct weir_thread_start start = { header };

	start.header.type = WEIR_RECORD_THREAD;
	start.header.cpu = WEIR_CPU_UNKNOWN;
	weir_builder_start(record, &start.header, sizeof(start));
	weir_builder_add(record, WEIR_PIECE_COMM, 0, comm, WEIR_COMM_SIZE);
	if (header.tid == header.pid || !supervisor->config->follow) {
		if (running)
			add_command_line(record, (pid_t)header.tid);
		if (weir_proc_file((pid_t)header.tid, AT_FDCWD, &directory))
			weir_builder_add(record, WEIR_PIECE_FILE, (__u32)AT_FDCWD, directory.data,
					 directory.size);
	}
	weir_queue_push(supervisor->queue, weir_builder_record(record));
}

static void announce_call(struct weir_supervisor *supervisor, struct weir_seed *seed)
{
	struct weir_snapshot snapshot = weir_snapshot_of_registers(seed->registers);
	struct weir_buffer *record = &supervisor->record;

	seed->enter.header.cpu = WEIR_CPU_UNKNOWN;
	weir_builder_start(record, &seed->enter.header, sizeof(seed->enter));
	if (supervisor->config->stacks)
		weir_builder_add(record, WEIR_PIECE_SNAPSHOT, 0, &snapshot, sizeof(snapshot));
	weir_queue_push(supervisor->queue, weir_builder_record(record));
}

/* A thread makes records as soon as it is seeded, so ours bear the `time` before that. */
static struct weir_error *seed(struct weir_supervisor *supervisor, pid_t pid, pid_t tid,
			       uint64_t time, bool *found)
{
	WEIR_AUTO_BUFFER struct weir_buffer seeds = {};

	WEIR_TRY(weir_kernel_seed(supervisor->kernel, pid, tid, &seeds));
	weir_for_each_item(struct weir_seed, seed, &seeds) {
		seed->enter.header.time = time;
		announce(supervisor, seed->enter.header, seed->comm,
			 !supervisor->kernel->control->seed_hidden);
		if (seed->enter.header.type)
			announce_call(supervisor, seed);
	}
	*found = seeds.size;
	return NULL;
}

/* With `tid` 0, the whole process. */
static struct weir_error *bring_into_stream(struct weir_supervisor *supervisor, pid_t pid,
					    pid_t tid, bool running)
{
	pid_t id = tid ?: pid;

	if (supervisor->config->journal)
		weir_journal_follow(supervisor->config->journal, id, running);
	if (supervisor->kernel) {
		supervisor->kernel->control->seed_hidden = !running;
		for (bool found = true; found; found &= !tid)
			WEIR_TRY(seed(supervisor, pid, tid, weir_now(), &found));
		supervisor->kernel->control->seed_hidden = false;
	}
	weir_map_for_each(slot, &supervisor->tracees) {
		struct tracee *tracee = slot->value;

		if (tracee->announced)
			continue;
		tracee->announced = true;
		weir_proc_comm(tracee->tid, tracee->comm);
		announce(supervisor, weir_tracee_header(tracee, WEIR_RECORD_THREAD), tracee->comm,
			 running);
	}
	struct weir_event_source *source = supervisor->config->source;

	supervisor->shown.first_target = supervisor->shown.first_target ?: id;
	if (source)
		WEIR_TRY(source->open(source, id, !running));
	return weir_host_check_descriptors();
}

static struct weir_error *attach_one(struct weir_supervisor *supervisor, pid_t id)
{
	long process = weir_proc_number(id, "status", "Tgid");
	pid_t pid = process > 0 ? (pid_t)process : id;
	bool whole = supervisor->config->follow && process > 0;

	if (weir_tracee_find(supervisor, id))
		return NULL;
	if (whole) {
		WEIR_TRY(take_process(supervisor, id, pid));
	} else {
		int failure = take_thread(supervisor, id, pid);

		if (failure)
			return explain_refusal(id, failure);
	}
	return bring_into_stream(supervisor, pid, whole ? 0 : id, true);
}

struct weir_error *weir_attach(struct weir_supervisor *supervisor, const struct weir_target *target)
{
	if (target->before_exec)
		return weir_attach_before_exec(supervisor, target->ids[0]);
	weir_host_raise_descriptor_limit(supervisor);
	WEIR_TRY(weir_host_check_descriptors());
	if (supervisor->kernel)
		supervisor->kernel->control->attaching = true;
	for (size_t i = 0; i < target->id_count; i++)
		WEIR_TRY(attach_one(supervisor, target->ids[i]));
	if (supervisor->kernel)
		supervisor->kernel->control->attaching = false;
	supervisor->attached_at = weir_now();
	weir_vanish_suspect(supervisor);
	return NULL;
}

struct weir_error *weir_attach_before_exec(struct weir_supervisor *supervisor, pid_t pid)
{
	int failure = supervisor->config->drop ? 0 : take_thread(supervisor, pid, pid);
	struct tracee *tracee = weir_tracee_find(supervisor, pid);

	if (failure)
		return weir_error_wrap(explain_refusal(pid, failure), "cannot trace the command");
	weir_host_raise_descriptor_limit(supervisor);
	if (tracee) {
		tracee->hidden = true;
		tracee->has_execed = false;
	}
	return bring_into_stream(supervisor, pid, pid, false);
}

void weir_attach_straggler(struct weir_supervisor *supervisor, pid_t pid, pid_t tid)
{
	bool found = false;

	if (supervisor->kernel && supervisor->attached_at &&
	    weir_now() - supervisor->attached_at < STRAGGLER_TIME)
		weir_error_destroy(seed(supervisor, pid, tid, 0, &found));
	if (found && tid == pid)
		supervisor->kernel->control->early_children++;
}
