/* Building a record with pieces, in scratch space, and storing it. */
#pragma once

#include "bpf/ring.bpf.h"

enum {
	/* A piece starts within this many bytes, and is no larger. */
	SCRATCH_ROOM = 32 * 1024,
	SCRATCH_SIZE = 2 * SCRATCH_ROOM + 64,
};

_Static_assert(WEIR_RING_SEAL_SIZE + SCRATCH_SIZE <= WEIR_RING_OVERHANG, "a record must fit");

struct scratch {
	__u32 size;
	__u32 short_size; /* where the spill may cut the record */
	__u16 piece_flags;
	__u8 incomplete;
	__u8 word_size;

	/* Loop variables. The verifier does not track values here, so it checks a loop's body once.
	 */
	__u32 step;
	__u32 item_size;
	__u32 path_start;
	__u64 cursor;
	__u64 budget;
	__u64 walk_dentry;
	__u64 walk_mount;

	__u64 data[SCRATCH_SIZE / sizeof(__u64)];
	char path[PATH_MAX + NAME_MAX + 1];
};

struct {
	__uint(type, BPF_MAP_TYPE_ARRAY);
	__type(key, __u32);
	__type(value, struct scratch);
} scratches SEC(".maps");

/* weir chooses programs that do not run twice at once on one CPU. See scratch_was_shared. */
static __always_inline struct scratch *scratch_of(__u32 cpu, enum weir_scratch_slot slot)
{
	__u32 key = cpu * WEIR_SCRATCH_SLOTS + slot;

	return bpf_map_lookup_elem(&scratches, &key);
}

/* Returns the record, whose body the caller fills in. */
static __always_inline void *record_start(struct scratch *scratch, struct thread *thread,
					  enum weir_record_type type, __u32 size, __u32 cpu)
{
	struct weir_record *record = (void *)scratch->data;

	record->type = type;
	record->body_words = size / sizeof(__u64);
	record->cpu = cpu;
	record->pid = thread->pid;
	record->tid = thread->tid;
	scratch->size = size;
	scratch->short_size = size;
	scratch->piece_flags = 0;
	scratch->incomplete = false;
	return record;
}

/*
 * Whether another thread has started a record here since this one has, as a kernel allows that
 * guards against recursion for each task. If that one is not done yet, it gets the same answer.
 */
static __always_inline bool scratch_was_shared(struct scratch *scratch, const struct thread *thread)
{
	struct weir_record *record = (void *)scratch->data;

	if (likely(READ_ONCE(record->tid) == thread->tid))
		return false;
	record->tid = 0;
	__sync_fetch_and_add(&control.shared_scratches, 1);
	return true;
}

/* Starts a piece, which has room for SCRATCH_ROOM bytes. It counts once piece_end is called. */
static __always_inline struct weir_piece *piece_start(struct scratch *scratch,
						      enum weir_piece_kind kind, __u64 key)
{
	__u64 offset = scratch->size;

	barrier_var(offset);
	if (unlikely(offset > SCRATCH_ROOM)) {
		scratch->incomplete = true;
		return NULL;
	}
	struct weir_piece *piece = (void *)((char *)scratch->data + offset);
	piece->kind = kind;
	piece->flags = scratch->piece_flags;
	piece->key = key;
	return piece;
}

static __always_inline void piece_end(struct scratch *scratch, struct weir_piece *piece, __u32 size)
{
	piece->size = size;
	scratch->size += sizeof(*piece) + ((size + 7) & ~7U);
	if (scratch->size <= WEIR_SPILL_RECORD)
		scratch->short_size = scratch->size;
}

/* Returns whether the memory could be copied. A probe cannot read a page that is not resident. */
static __always_inline bool add_memory(struct scratch *scratch, __u64 address, __u64 size)
{
	struct weir_piece *piece = piece_start(scratch, WEIR_PIECE_MEMORY, address);

	barrier_var(size);
	if (unlikely(!piece || size > SCRATCH_ROOM ||
		     bpf_probe_read_user(piece + 1, size, (void *)address))) {
		scratch->incomplete = true;
		return false;
	}
	piece_end(scratch, piece, size);
	return true;
}

__noinline int add_string(struct scratch *scratch, __u64 address, __u64 limit)
{
	if (!scratch)
		return 0;
	struct weir_piece *piece = piece_start(scratch, WEIR_PIECE_MEMORY, address);
	__u64 room = limit < SCRATCH_ROOM ? limit : SCRATCH_ROOM;

	barrier_var(room);
	if (!piece || room > SCRATCH_ROOM)
		return 0;
	/* The helper overwrites the last byte with a NUL, so ask for one more than is wanted. */
	long size = read_user_string(piece + 1, room + 1, (void *)address);
	if (size <= 0 || (size > room && room < limit))
		scratch->incomplete = true;
	else
		piece_end(scratch, piece, size > room ? room : size);
	return 0;
}

/* Adds a COMM piece if the thread's name is not the one that the stream knows. Call it first. */
static __always_inline void add_new_comm(struct scratch *scratch, struct task_struct *task,
					 struct thread *thread)
{
	const __u64 *comm = (const __u64 *)task->comm;

	if (likely(comm[0] == thread->comm[0] && comm[1] == thread->comm[1]))
		return;
	struct weir_piece *piece = piece_start(scratch, WEIR_PIECE_COMM, 0);
	if (!piece)
		return;
	thread->comm[0] = comm[0];
	thread->comm[1] = comm[1];
	__builtin_memcpy(piece + 1, thread->comm, WEIR_COMM_SIZE);
	piece_end(scratch, piece, WEIR_COMM_SIZE);
}

/* After a record was lost, since it may have carried the name. */
static __always_inline void forget_comm(struct thread *thread)
{
	thread->comm[0] = ~0ULL;
}

/* Returns an enum store_result. On STORE_SPILL, call cut_for_spill and then spill_scratch. */
__noinline int store_scratch(struct scratch *scratch, struct thread *thread, __u32 share)
{
	if (!scratch || !thread)
		return STORE_LOST;
	__u64 size = scratch->size;

	barrier_var(size);
	if (size > SCRATCH_SIZE)
		return STORE_LOST;
	return store_in_ring(thread, (void *)scratch->data, size, SCRATCH_SIZE, share);
}

/* Returns whether pieces had to go. */
static __always_inline bool cut_for_spill(struct scratch *scratch)
{
	if (scratch->size == scratch->short_size || spill_is_roomy(scratch->size))
		return false;
	scratch->size = scratch->short_size;
	return true;
}

__noinline int spill_scratch(struct scratch *scratch, struct thread *thread)
{
	if (!scratch || !thread)
		return false;
	__u64 size = scratch->size;

	barrier_var(size);
	if (size > SCRATCH_SIZE)
		return false;
	return store_in_spill((void *)scratch->data, size, SCRATCH_SIZE, &thread->last_time);
}
