/* The state of a run and of each thread. A thread is in scope while it has task storage. */
#pragma once

#include "bpf/kernel.h"
#include "bpf/shared.h"
#include "record/plan.h"

const volatile struct weir_bpf_settings settings;
/* The object of events shares .bss, which must hold only this and the plans. */
struct weir_bpf_control control;

enum call_phase {
	BETWEEN_CALLS,
	IN_CALL,
	IN_UNSEEN_CALL, /* filtered or lost, so its exit is not recorded either */
};

enum park_need {
	PARK_NOT,
	PARK_IF_HARMLESS, /* with any signal but SIGSTOP */
	PARK_SURELY,
};

struct registers {
	__u64 values[WEIR_PLAN_REGISTERS];
};

struct thread {
	struct weir_call_id call;
	__u32 pid; /* in weir's pid namespace, like the next */
	__u32 tid;
	struct weir_call_plan plan;
	__u8 phase;	 /* enum call_phase */
	__u8 park_need;	 /* enum park_need; acted on at the next point where the thread can wait */
	__u8 hidden;	 /* weir's own code in the command's process, before the execve */
	__u8 is_command; /* has not yet had its first exec */
	__u64 last_time;
	__u64 comm[WEIR_COMM_SIZE / sizeof(__u64)]; /* as the stream knows it */
	struct registers registers;
	__u32 live; /* counted in control.live_threads */

	/* In a leader: the SIGCONTs sent to its process, and the last thread to get one of its own.
	 */
	__u32 continues;
	__u64 continued_task;
	__u32 continued_tid;

	__u8 fatal_signal[WEIR_SIGINFO_SIZE] __attribute__((aligned(sizeof(__u64))));
	struct weir_exec_image image;
};

struct {
	__uint(type, BPF_MAP_TYPE_TASK_STORAGE);
	__uint(map_flags, BPF_F_NO_PREALLOC);
	__type(key, int);
	__type(value, struct thread);
} threads SEC(".maps");

/* Processes that are never parked, since they read weir's output. */
struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(max_entries, WEIR_MAX_EXEMPT);
	__type(key, __u32);
	__type(value, __u32);
} exempt SEC(".maps");

/* The task's state, or NULL if it is not in scope. */
static __always_inline struct thread *thread_of(struct task_struct *task)
{
	struct thread *thread = bpf_task_storage_get(&threads, task, NULL, 0);

	return thread && likely(!control.closed) ? thread : NULL;
}

/* The id as weir's pid namespace sees it. It must be from that namespace, or one below. */
static __always_inline __u32 visible_number(struct pid *pid)
{
	__u64 entry = (__u64)&pid->numbers[0];
	int id = 0;

	entry += (__u64)control.pid_level * bpf_core_type_size(struct upid);
	bpf_core_read(&id, sizeof(id), &((struct upid *)entry)->nr);
	return id;
}

static __always_inline __u32 visible_id(struct task_struct *task)
{
	return visible_number(BPF_CORE_READ(task, thread_pid));
}

/* A CLONE_UNTRACED child is not, and a park signal would really stop it. */
static __always_inline bool is_supervised(struct task_struct *task)
{
	return task->ptrace && task->parent->pid == control.supervisor_tid;
}

static __always_inline bool can_park(struct task_struct *task, struct thread *thread)
{
	__u32 pid = thread->pid;

	return !control.parking_suspended && is_supervised(task) &&
	       !bpf_map_lookup_elem(&exempt, &pid);
}
