/* A thread's start and end in the trace, and the THREAD record that tells where it lives. */
#pragma once

#include "bpf/ring.bpf.h"

static __always_inline void start_thread(struct thread *thread, struct task_struct *task)
{
	thread->pid = visible_id(BPF_CORE_READ(task, group_leader));
	thread->tid = visible_id(task);
	thread->registers.values[WEIR_PLAN_ONE] = 1;
	thread->registers.values[WEIR_PLAN_CWD] = AT_FDCWD;
	thread->live = true;
	if (settings.waits)
		thread->left_cpu_at = bpf_ktime_get_ns();
	bpf_probe_read_kernel(thread->comm, WEIR_COMM_SIZE, task->comm);
	__sync_fetch_and_add(&control.live_threads, 1);
}

/* Seeding and the thread's own exit can both get here. Returns whether it was the last. */
static __always_inline bool end_thread(struct thread *thread)
{
	if (__sync_lock_test_and_set(&thread->live, 0))
		return __sync_fetch_and_add(&control.live_threads, -1) == 1;
	return false;
}

/* Returns the size of the record. */
static __always_inline __u32 add_comm_to_note(union note *note, __u32 body_size,
					      const struct thread *subject)
{
	struct weir_piece *piece = (void *)((char *)note + body_size);

	*piece = (struct weir_piece){ .size = WEIR_COMM_SIZE, .kind = WEIR_PIECE_COMM };
	__builtin_memcpy(piece + 1, subject->comm, WEIR_COMM_SIZE);
	return body_size + sizeof(*piece) + WEIR_COMM_SIZE;
}

static __always_inline struct cgroup *cgroup_of(struct task_struct *task)
{
	return BPF_CORE_READ(task, cgroups, dfl_cgrp);
}

static __always_inline __u64 id_of_cgroup(struct cgroup *cgroup)
{
	return BPF_CORE_READ(cgroup, kn, id);
}

static __always_inline const char *name_of_cgroup(struct cgroup *cgroup)
{
	return BPF_CORE_READ(cgroup, kn, name);
}

static __always_inline int level_of_cgroup(struct cgroup *cgroup)
{
	return BPF_CORE_READ(cgroup, level);
}

/* The state of a cgroup lies at its start. */
static __always_inline struct cgroup *parent_of(struct cgroup *cgroup)
{
	return (void *)BPF_CORE_READ(cgroup, self.parent);
}

/* The pid that the process itself sees, or 0 if that is the one that weir sees. */
static __always_inline __u32 container_pid_of(struct task_struct *task)
{
	struct pid *process = BPF_CORE_READ(task, group_leader, thread_pid);
	__u32 level = BPF_CORE_READ(process, level);

	return level > control.pid_level ? number_at_level(process, level) : 0;
}

enum {
	START_SIZE = sizeof(struct weir_thread_start) + sizeof(struct weir_piece) + WEIR_COMM_SIZE,
	CGROUP_PATH_SIZE = 1024,
	DEEPEST_CGROUP = 64,
};

/* A THREAD record with a path is too large for the stack. The thread that stores it has this. */
struct draft {
	struct {
		__u64 start[START_SIZE / sizeof(__u64)];
		struct weir_piece piece;
		char cgroup[CGROUP_PATH_SIZE + sizeof(__u64)];
	} record;
	__u64 next_cgroup;
	__u64 path_start;
	char name[NAME_MAX + 1];
	char path[CGROUP_PATH_SIZE + NAME_MAX + 1];
};

struct {
	__uint(type, BPF_MAP_TYPE_TASK_STORAGE);
	__uint(map_flags, BPF_F_NO_PREALLOC);
	__type(key, int);
	__type(value, struct draft);
} drafts SEC(".maps");

/* It clears next_cgroup at the root of weir's cgroup namespace. */
static long prepend_cgroup(__u32 index, struct draft **context)
{
	struct draft *draft = *context;
	struct cgroup *cgroup = (void *)draft->next_cgroup;
	struct cgroup *parent = parent_of(cgroup);

	if (!parent || (__u64)cgroup == control.root_cgroup) {
		draft->next_cgroup = 0;
		return 1;
	}
	__u64 size = bpf_probe_read_kernel_str(draft->name, sizeof(draft->name),
					       name_of_cgroup(cgroup)) -
		     1;
	__u64 start = draft->path_start - size - 1;

	barrier_var(size);
	barrier_var(start);
	if (size > NAME_MAX || start >= CGROUP_PATH_SIZE)
		return 1;
	draft->path[start] = '/';
	bpf_probe_read_kernel(&draft->path[start + 1], size, draft->name);
	draft->path_start = start;
	draft->next_cgroup = (__u64)parent;
	return 0;
}

/* Returns the size of the record. A path that is too long is left out. */
__noinline int draft_place(struct draft *draft, __u64 task)
{
	struct draft *context = draft;

	if (!draft)
		return 0;
	draft->next_cgroup = (__u64)cgroup_of((void *)task);
	draft->path_start = CGROUP_PATH_SIZE;
	bpf_loop(DEEPEST_CGROUP, prepend_cgroup, &context, 0);
	__u64 start = draft->path_start;

	if (start == CGROUP_PATH_SIZE)
		draft->path[start = CGROUP_PATH_SIZE - 1] = '/';
	start %= CGROUP_PATH_SIZE;
	__u64 size = draft->next_cgroup ? 0 : CGROUP_PATH_SIZE - start;

	/* As a number, since the verifier cannot see that start + size stays inside. */
	draft->next_cgroup = (__u64)&draft->path[start];
	__builtin_memset(&draft->record.cgroup[size & ~7ULL], 0, sizeof(__u64));
	bpf_probe_read_kernel(draft->record.cgroup, size, (void *)READ_ONCE(draft->next_cgroup));
	draft->record.piece = (struct weir_piece){ size, WEIR_PIECE_PLACE,
						   .key = container_pid_of((void *)task) };
	return START_SIZE + sizeof(draft->record.piece) + ((size + 7) & ~7U);
}

/* `thread` is the current one, or NULL if that is not in scope. Returns whether the record is safe.
 */
__noinline int store_draft(struct thread *thread, struct draft *draft, __u64 size)
{
	if (!draft || size > sizeof(draft->record))
		return false;
	barrier_var(size);
	if (!thread)
		return store_counted((void *)&draft->record, size, sizeof(draft->record), false);
	return store_rare(thread, (void *)&draft->record, size, sizeof(draft->record));
}

/* `current` is the current thread, or NULL if that is not in scope. */
static __always_inline void announce(struct task_struct *task, struct thread *thread,
				     struct thread *current)
{
	struct draft *draft = settings.places
				      ? bpf_task_storage_get(&drafts, bpf_get_current_task_btf(),
							     NULL, BPF_LOCAL_STORAGE_GET_F_CREATE)
				      : NULL;
	union note note;
	struct weir_thread_start *start =
		start_note(&note, thread, WEIR_RECORD_THREAD, sizeof(*start));
	bool is_stored;

	if (current && current != thread) {
		start->parent_pid = current->pid;
		start->parent_tid = current->tid;
	}
	add_comm_to_note(&note, sizeof(*start), thread);
	if (draft) {
		__builtin_memcpy(draft->record.start, &note, START_SIZE);
		draft->next_cgroup = (__u64)task;
		is_stored = store_draft(current, draft,
					draft_place(draft, READ_ONCE(draft->next_cgroup)));
	} else {
		is_stored = current ? store_own_note(current, &note, START_SIZE)
				    : store_stranger_note(&note, START_SIZE);
	}
	if (!is_stored)
		__sync_fetch_and_add(&control.lost_notes, 1);
}
