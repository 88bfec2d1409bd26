/* The state of a run and of each thread. A thread is in scope while it has state. */
#pragma once

#include "bpf/read.bpf.h"
#include "record/file.h"
#include "record/plan.h"

/* The object of events shares .bss, which must hold only this, the doors and the plans. */
struct weir_bpf_control control;

enum call_phase {
	BETWEEN_CALLS,
	IN_CALL,
	IN_UNSEEN_CALL, /* filtered or lost, so its exit is not recorded either */
};

struct registers {
	__u64 values[WEIR_PLAN_REGISTERS];
};

/* As struct weir_switch_in has it. */
struct wakeup {
	__u64 time; /* 0 once it has been recorded */
	__u32 flags;
	__u32 waker;
	__u64 comm[WEIR_COMM_SIZE / sizeof(__u64)];
};

struct thread {
	struct weir_call_id call;
	__u32 pid; /* in weir's pid namespace, like the next */
	__u32 tid;
	struct weir_call_plan plan;
	__u8 phase;	 /* enum call_phase */
	__u8 park_need;	 /* a bit for each enum weir_park_reason, until the thread can wait */
	__u8 was_hidden; /* at its last exec, and so again if that fails */
	__u8 hidden;	 /* weir's own code in the command's process, before the execve */
	__u8 is_command; /* has not yet had its first exec */
	__u8 is_copying; /* a probe is reading its memory, which a watchpoint must not show */
	__u16 mark;	 /* the number of its last one, plus one; or 0 */
	__u16 withdrawals;
	__u16 delays; /* how often it has been kept from running since it asked */
	__u64 last_time;
	__u64 call_tick; /* the jiffy at which its last call began, or 0 */
	/* The same for the last that no signal has woken. One can wake a call before its probe. */
	__u64 quiet_tick;
	__u64 comm[WEIR_COMM_SIZE / sizeof(__u64)]; /* as the stream knows it */
	struct registers registers;
	__u32 live; /* counted in control.live_threads */
	/* For the spare programs, which must not record these again. */
	__u32 has_ended;
	__u64 last_exec;
	__u64 exec_with_jit; /* the last in which it has mapped generated code */
	struct wakeup wakeup;
	__u64 left_cpu_at;	/* or when it came into the trace */
	__s64 cpu_clock_offset; /* its CPU time less the monotonic clock, while it runs; or 0 */
	__u64 leader_cpu_time;	/* of the leaders that its execs have replaced */

	/* In a leader. */
	__u32 owes_end; /* it has left before the others, so its status is not known yet */
	/* When an ignored signal was last queued, only because weir ptraced a thread. */
	__u64 stray_tick;
	/* Who has sent the last signal, and its pid as the process knows it. */
	struct weir_process sender;
	__s32 sender_key;

	struct weir_exec_image image;
};

/*
 * Looking up task storage costs as much as the rest of a probe, and every process on the machine
 * would pay that. So a thread's state is in the home that its task's address picks, and only when
 * that is taken does the thread become a guest, with its state in task storage.
 */
enum {
	HOME_BITS = 10,
	HOME_COUNT = 1 << HOME_BITS,
	BEING_FURNISHED = 1, /* as an owner */
};

struct weir_door doors[HOME_COUNT];

struct {
	__uint(type, BPF_MAP_TYPE_ARRAY);
	__uint(max_entries, HOME_COUNT);
	__type(key, __u32);
	__type(value, struct thread);
} homes SEC(".maps");

/* Each thread in scope has one. */
struct tenancy {
	__u32 claimed;
	__u32 is_owner;
	__u32 is_guest;
	struct thread guest;
};

struct {
	__uint(type, BPF_MAP_TYPE_TASK_STORAGE);
	__uint(map_flags, BPF_F_NO_PREALLOC);
	__type(key, int);
	__type(value, struct tenancy);
} tenancies SEC(".maps");

static __always_inline __u32 home_number(struct task_struct *task)
{
	const __u32 golden_ratio = 0x9e3779b1;
	__u32 address;

	/* The verifier allows no arithmetic on a pointer, but takes half of one for a number. */
	asm("%0 = %1" : "=w"(address) : "w"((__u32)(__u64)task));
	return address * golden_ratio >> (32 - HOME_BITS);
}

static __always_inline struct tenancy *tenancy_of(struct task_struct *task)
{
	return bpf_task_storage_get(&tenancies, task, NULL, 0);
}

/*
 * The verifier follows the code after this twice, for a home and for a guest, up to the last use of
 * the result. It checks a __noinline function once, so a rare path does its work in one.
 *
 * A task can be freed unseen, and a stranger then gets its address. So the owner is known by its
 * start time too. An exec from a thread changes that, and then the tenancy decides.
 */
static __always_inline struct thread *find_thread(struct task_struct *task)
{
	__u32 number = home_number(task);
	struct weir_door *door = &doors[number];
	bool has_address = READ_ONCE(door->owner) == (__u64)task;

	if (has_address && likely(READ_ONCE(door->start_time) == task->start_time))
		return bpf_map_lookup_elem(&homes, &number);
	struct tenancy *tenancy = unlikely(has_address || door->guests) ? tenancy_of(task) : NULL;

	if (!tenancy)
		return NULL;
	if (READ_ONCE(tenancy->is_guest))
		return &tenancy->guest;
	if (!has_address || !tenancy->is_owner)
		return NULL;
	door->start_time = task->start_time;
	return bpf_map_lookup_elem(&homes, &number);
}

/* The task's state, or NULL if it is not in scope. */
static __always_inline struct thread *thread_of(struct task_struct *task)
{
	struct thread *thread = find_thread(task);

	return thread && likely(!control.closed) ? thread : NULL;
}

/*
 * Brings a task into scope with all of the state `first` at once. Returns NULL if it was there
 * already, since a fork and seeding can meet, or if the kernel has no memory, which is counted.
 */
static __always_inline struct thread *move_in(struct task_struct *task, const struct thread *first)
{
	struct tenancy *tenancy =
		bpf_task_storage_get(&tenancies, task, NULL, BPF_LOCAL_STORAGE_GET_F_CREATE);
	__u32 number = home_number(task);
	struct weir_door *door = &doors[number];
	struct thread *home = bpf_map_lookup_elem(&homes, &number);

	/* Of two CPUs that make it at once, one gets nothing. */
	if (!tenancy)
		tenancy = bpf_task_storage_get(&tenancies, task, NULL,
					       BPF_LOCAL_STORAGE_GET_F_CREATE);
	if (!tenancy || !home) {
		if (!(READ_ONCE(task->flags) & PF_EXITING))
			__sync_fetch_and_add(&control.lost_threads, 1);
		return NULL;
	}
	if (__sync_lock_test_and_set(&tenancy->claimed, 1))
		return NULL;
	/* An owner of the same address is dead. */
	if (door->owner == (__u64)task ||
	    !__sync_val_compare_and_swap(&door->owner, 0, BEING_FURNISHED)) {
		bpf_probe_read_kernel(home, sizeof(*home), first);
		READ_ONCE(door->start_time) = task->start_time;
		READ_ONCE(tenancy->is_owner) = true;
		READ_ONCE(door->owner) = (__u64)task;
		return home;
	}
	bpf_probe_read_kernel(&tenancy->guest, sizeof(tenancy->guest), first);
	__sync_fetch_and_add(&door->guests, 1);
	READ_ONCE(tenancy->is_guest) = true;
	return &tenancy->guest;
}

/* Any task may be passed. */
static __always_inline void move_out(struct task_struct *task)
{
	struct weir_door *door = &doors[home_number(task)];

	if (door->owner == (__u64)task) {
		READ_ONCE(door->owner) = 0;
		return;
	}
	struct tenancy *tenancy = door->guests ? tenancy_of(task) : NULL;

	if (tenancy && __sync_lock_test_and_set(&tenancy->is_guest, 0))
		__sync_fetch_and_add(&door->guests, -1);
}

static __always_inline struct thread *leader_of(struct task_struct *task, struct thread *thread)
{
	struct thread *leader = find_thread(task->group_leader);

	return leader ? leader : thread;
}

static __always_inline __u32 number_at_level(struct pid *pid, __u32 level)
{
	__u64 entry = (__u64)&pid->numbers[0];
	int id = 0;

	entry += (__u64)level * bpf_core_type_size(struct upid);
	bpf_core_read(&id, sizeof(id), &((struct upid *)entry)->nr);
	return id;
}

static __always_inline __u64 namespace_at_level(struct pid *pid, __u32 level)
{
	__u64 entry = (__u64)&pid->numbers[0] + (__u64)level * bpf_core_type_size(struct upid);

	return (__u64)BPF_CORE_READ((struct upid *)entry, ns);
}

/* Whether the task has an id in weir's pid namespace. */
static __always_inline bool is_visible(struct task_struct *task)
{
	struct pid *pid = BPF_CORE_READ(task, thread_pid);

	return BPF_CORE_READ(pid, level) >= control.pid_level &&
	       namespace_at_level(pid, control.pid_level) == control.pid_namespace;
}

/* The id as weir's pid namespace sees it. It must be from that namespace, or one below. */
static __always_inline __u32 visible_number(struct pid *pid)
{
	return number_at_level(pid, control.pid_level);
}

static __always_inline __u32 visible_id(struct task_struct *task)
{
	return visible_number(BPF_CORE_READ(task, thread_pid));
}
