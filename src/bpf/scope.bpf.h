/* How threads come into scope and leave it, and the records of their lives. */
#pragma once

#include "bpf/hits/kernel.h"
#include "bpf/signal.bpf.h"
#include "bpf/switch.bpf.h"
#include "bpf/syscall.bpf.h"

/* Holds the state that seeding is preparing, so that a thread gets all of it at once. */
static struct thread seedling SEC(".data.seedling");

/* Notes the call that a thread sleeps in, so that it can be shown without waking the thread. */
static __always_inline void seed_call(struct task_struct *task, struct weir_seed *report)
{
	struct weir_enter *enter = &report->enter;
	struct pt_regs *regs = (struct pt_regs *)bpf_task_pt_regs(task);

	/* Rules can judge it only in the thread itself, at the exit. */
	if (settings.ruled || !(task->__state & TASK_SLEEPING) || call_number(regs) < 0)
		return;
	if (!note_call(&seedling, task, regs, call_number(regs), false))
		return;
	seedling.phase = IN_CALL;
	seedling.call.flags |= WEIR_CALL_IN_PROGRESS | WEIR_CALL_INCOMPLETE;
	if (settings.stacks) {
		seedling.call.flags |= WEIR_CALL_DEEP_STACK;
		report->thread_block = TASK_FIELD(task, thread.fsbase);
		bpf_probe_read_kernel(report->registers, sizeof(report->registers), regs);
	}
	enter->header.type = WEIR_RECORD_ENTER;
	enter->call = seedling.call;
	__builtin_memcpy(enter->args, seedling.registers.values, sizeof(enter->args));
}

static __always_inline void learn_from_supervisor(struct task_struct *supervisor)
{
	control.pid_level = BPF_CORE_READ(supervisor, thread_pid, level);
	control.pid_namespace =
		namespace_at_level(BPF_CORE_READ(supervisor, thread_pid), control.pid_level);
	control.root_cgroup =
		(__u64)BPF_CORE_READ(supervisor, nsproxy, cgroup_ns, root_cset, dfl_cgrp);
	control.weir_pid = supervisor->tgid;
	control.supervisor_tid = supervisor->pid;
	control.root_dentry = (__u64)BPF_CORE_READ(supervisor, fs, root.dentry);
	control.root_mount = (__u64)BPF_CORE_READ(supervisor, fs, root.mnt);
}

static __always_inline bool is_last_thread(struct task_struct *task)
{
	struct signal_struct *process = BPF_CORE_READ(task, signal);

	return BPF_CORE_READ(task, thread_node.next) == &process->thread_head;
}

/* Returns whether the stream is to know of the thread: a fork or its exit may have come first. */
static __always_inline bool plant_seedling(struct task_struct *task)
{
	struct thread *thread = move_in(task, &seedling);

	if (!thread) {
		end_thread(&seedling);
		return false;
	}
	if (!(READ_ONCE(task->flags) & PF_EXITING))
		return true;
	end_thread(thread);
	if (READ_ONCE(thread->last_time))
		return true;
	thread->has_ended = true;
	return false;
}

/* Runs in the supervisor's thread, for each thread of one process, or of all. */
PROGRAM("iter/task")
int seed(struct bpf_iter__task *context)
{
	struct seq_file *reports = context->meta->seq;
	struct task_struct *task = context->task;
	struct weir_seed report = {};
	__u32 first_cpu = 0;

	if (!task)
		return 0;
	control.seed_is_cut = !is_last_thread(task);
	learn_from_supervisor(bpf_get_current_task_btf());
	if (control.seed_tid && control.seed_tid != visible_id(task))
		return 0;
	if (task->flags & PF_EXITING || tenancy_of(task))
		return 0;
	if (settings.scope && !control.seed_hidden && !(is_in_cgroup(task) && may_join(task)))
		return 0;
	/* After a write that does not fit, the kernel comes back with the same task. */
	if (BPF_CORE_READ(reports, count) + sizeof(report) >= BPF_CORE_READ(reports, size)) {
		bpf_seq_write(reports, &report, sizeof(report));
		return 0;
	}
	seedling.phase = BETWEEN_CALLS;
	start_thread(&seedling, task);
	if (settings.running_threads && !control.seed_hidden)
		seed_call(task, &report);
	seedling.hidden = control.seed_hidden;
	seedling.is_command = control.seed_hidden;
	if (settings.waits && task->__state)
		describe_wait(&report.asleep, task, &seedling, task->__state);
	if (!settings.scope && task->__state & TASK_STOPPED)
		report.stop_signal = task->jobctl & JOBCTL_STOP_SIGMASK;
	report.enter.header.pid = seedling.pid;
	report.enter.header.tid = seedling.tid;
	report.cgroup = id_of_cgroup(cgroup_of(task));
	report.container_pid = container_pid_of(task);
	__builtin_memcpy(report.comm, seedling.comm, sizeof(report.comm));
	if (!plant_seedling(task))
		return 0;
	bpf_seq_write(reports, &report, sizeof(report));
	struct weir_call_counters *counters = bpf_map_lookup_elem(&call_counters, &first_cpu);

	if (counters && report.enter.header.type)
		__sync_fetch_and_add(&counters->produced_late, 1);
	return 0;
}

/* The child returns from the fork too. */
static struct thread newborn SEC(".data.seedling") = { .phase = IN_UNSEEN_CALL };

PROGRAM_WITH_SPARES("tp_btf/sched_process_fork", on_fork, struct task_struct *parent_task,
		    struct task_struct *task)
{
	struct thread *parent = thread_of(parent_task);

	/* CLONE_INTO_CGROUP takes a child into the scope, or out of it. */
	if (settings.scope ? !is_in_cgroup(task) || !(parent || (control.is_open && may_join(task)))
			   : !parent)
		return 0;
	struct thread *child = move_in(task, &newborn);

	if (!child)
		return 0;
	start_thread(child, task);
	forget_killer(child);
	if (control.attaching && task->tgid != parent_task->tgid)
		__sync_fetch_and_add(&control.early_children, 1);
	announce(task, child, parent);
	if (!parent)
		note_joining(child);
	return 0;
}

/*
 * For a script, the kernel drops argv[0] from the new stack. If the enter could not read it, this
 * is the last chance. The tracepoint came with Linux 6.10.
 */
PROGRAM_WITH_SPARES("tp_btf/sched_prepare_exec", on_prepare_exec, struct task_struct *task)
{
	struct thread *thread = thread_of(task);
	__u64 first = 0;

	if (!thread || !(thread->call.flags & WEIR_CALL_INCOMPLETE))
		return 0;
	__u64 *args = thread->registers.values;
	__u64 argv = thread->plan.flags & WEIR_PLAN_IS_EXECVEAT ? args[2] : args[1];

	bpf_probe_read_user(&first, word_size(thread->call.abi), (void *)argv);
	long size = read_user_string(thread->image.first_argument, WEIR_FIRST_ARGUMENT_SIZE,
				     (void *)first);
	if (size > 0 && size < WEIR_FIRST_ARGUMENT_SIZE)
		thread->image.first_argument_size = size;
	return 0;
}

PROGRAM_WITH_SPARES("tp_btf/sched_process_exec", on_exec, struct task_struct *task, int old_id,
		    struct linux_binprm *binary)
{
	struct thread *thread = thread_of(task);
	union note note;

	if (!thread || thread->last_exec == task->self_exec_id)
		return 0;
	__u32 old_tid = thread->tid;

	thread->last_exec = task->self_exec_id;
	if (old_tid != thread->pid) {
		const struct weir_stamp *leader =
			&control.leader_cpu_times[thread->pid % WEIR_STAMP_SLOTS];

		if (settings.cpu_times && leader->id == thread->pid)
			thread->leader_cpu_time = leader->time;
		rename_mark(thread, thread->pid);
	}
	thread->tid = thread->pid;
	thread->hidden = false;
	thread->image.script = BPF_CORE_READ(binary, interp) != BPF_CORE_READ(binary, filename);
	bpf_get_current_comm(thread->comm, WEIR_COMM_SIZE);

	struct weir_exec *exec = start_note(&note, thread, WEIR_RECORD_EXEC, sizeof(*exec));
	exec->old_tid = old_tid;
	store_note(thread, &note, add_comm_to_note(&note, sizeof(*exec), thread));
	if (settings.detach_on_exec && !thread->is_command) {
		detach(task, thread);
		return 0;
	}
	thread->is_command = false;
	return 0;
}

/*
 * The kernel adds to a running thread's time only at each tick, and a short process sees none. The
 * clock also runs while a hypervisor has taken the CPU away, so it is trusted for one tick.
 */
static __always_inline __u64 cpu_time_of(struct task_struct *task, const struct thread *thread,
					 bool is_running)
{
	__u64 counted = BPF_CORE_READ(task, se.sum_exec_runtime);

	if (!settings.cpu_times)
		return counted;
	__s64 more = is_running && thread->cpu_clock_offset
			     ? thread->cpu_clock_offset + bpf_ktime_get_ns() - counted
			     : 0;

	if (more > 0)
		counted += more < settings.tick ? more : settings.tick;
	return counted + thread->leader_cpu_time;
}

/* `status` is the thread's own, unless the whole process is ending. Returns the record's size. */
static __always_inline __u32 build_end(union note *note, struct task_struct *task,
				       const struct thread *thread, __u32 status, bool is_running)
{
	struct weir_thread_end *end =
		start_note(note, thread, WEIR_RECORD_THREAD_END, sizeof(*end));
	struct signal_struct *process = BPF_CORE_READ(task, signal);

	end->cpu_time = cpu_time_of(task, thread, is_running);
	end->status = BPF_CORE_READ(process, flags) & SIGNAL_GROUP_EXIT
			      ? BPF_CORE_READ(process, group_exit_code)
			      : status;
	if (thread->tid == control.command_pid)
		control.command_status = end->status + 1;
	struct weir_killer *killer = &control.killers[thread->pid % WEIR_STAMP_SLOTS];

	if (!weir_killer_explains(killer, thread->pid, end->status))
		return sizeof(*end);
	return add_note_piece(note, sizeof(*end),
			      (struct weir_piece){ sizeof(killer->sender), WEIR_PIECE_KILLER },
			      &killer->sender);
}

/*
 * Seccomp can end a thread on the spot, before either probe of the call. The memory may be gone by
 * now, so the record has only the registers.
 */
__noinline int record_fatal_call(struct thread *thread)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct pt_regs *regs = (struct pt_regs *)bpf_task_pt_regs(task);
	__u32 cpu = bpf_get_smp_processor_id();
	union note note;

	if (!thread || thread->hidden || !bpf_core_field_exists(task->seccomp.mode) ||
	    task->seccomp.mode != SECCOMP_MODE_DEAD || task->flags & PF_SIGNALED)
		return 0;
	struct weir_call_counters *counters = bpf_map_lookup_elem(&call_counters, &cpu);

	if (!counters || !note_call(thread, task, regs, call_number(regs), true))
		return 0;
	struct weir_enter *enter = start_note(&note, thread, WEIR_RECORD_ENTER, sizeof(*enter));

	enter->call = thread->call;
	enter->call.flags = thread->plan.enter ? WEIR_CALL_TRUNCATED : 0;
	__builtin_memcpy(enter->args, thread->registers.values, sizeof(enter->args));
	__sync_fetch_and_add(&counters->produced_late, 1);
	if (!store_own_note(thread, &note, sizeof(*enter)))
		count_late(counters, CALL_LOST, 1);
	return 0;
}

/* The supervisor records the end of the threads that it has. */
__noinline int record_end(struct thread *thread)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct signal_struct *process = BPF_CORE_READ(task, signal);
	bool is_leader = task->pid == task->tgid;
	union note note;

	if (!thread)
		return 0;
	note_oom_kill(task, thread->pid);
	/* A thread that ends by itself is in the call that does it. */
	if (thread->phase == BETWEEN_CALLS && thread->call.flags & CALL_NEEDS_COLLECTOR)
		note_kill(thread->tid);
	if (settings.cpu_times && is_leader)
		control.leader_cpu_times[thread->pid % WEIR_STAMP_SLOTS] =
			(struct weir_stamp){ cpu_time_of(task, thread, true), thread->pid };
	/* Rules cannot judge a call without its memory. */
	if (!settings.ruled)
		record_fatal_call(thread);
	if (is_leader && BPF_CORE_READ(process, group_exec_task)) {
		note_moving_on(thread->tid);
	} else if (is_supervised(task)) {
		return 0;
	} else if (is_leader && !(BPF_CORE_READ(process, flags) & SIGNAL_GROUP_EXIT) &&
		   BPF_CORE_READ(process, live.counter)) {
		__sync_lock_test_and_set(&thread->owes_end, 1);
	} else {
		store_note(thread, &note, build_end(&note, task, thread, task->exit_code, true));
	}
	return 0;
}

/* In the last thread of a process, which need not be in scope. `leader` may be NULL. */
__noinline int end_process(struct thread *leader)
{
	struct task_struct *task = bpf_get_current_task_btf();
	union note note;

	if (!leader && !(settings.scope && is_visible(task)))
		return 0;
	__u32 pid = visible_id(BPF_CORE_READ(task, group_leader));

	bpf_map_delete_elem(&exempt, &pid);
	if (!leader || !__sync_lock_test_and_set(&leader->owes_end, 0))
		return 0;
	__u32 size =
		build_end(&note, BPF_CORE_READ(task, group_leader), leader, task->exit_code, false);

	if (!store_stranger_note(&note, size))
		__sync_fetch_and_add(&control.lost_notes, 1);
	return 0;
}

PROGRAM_WITH_SPARES("tp_btf/sched_process_exit", on_thread_end, struct task_struct *task)
{
	struct thread *thread = thread_of(task);

	if (thread && !__sync_lock_test_and_set(&thread->has_ended, 1)) {
		record_end(thread);
		release_mark(thread);
	}
	if (!BPF_CORE_READ(task, signal, live.counter))
		end_process(thread_of(task->group_leader));
	if (thread && end_thread(thread))
		wake_reader();
	return 0;
}

/* Makes the home free for another thread. Nothing but speed depends on that. */
PROGRAM("tp_btf/sched_process_free")
int BPF_PROG(on_task_freed, struct task_struct *task)
{
	move_out(task);
	return 0;
}
