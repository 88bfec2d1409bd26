/* Storing a finished record: in this CPU's ring, or else in the spill. */
#pragma once

#include "bpf/mark.bpf.h"

/* User space gives each value the size of a whole ring. */
struct {
	__uint(type, BPF_MAP_TYPE_ARRAY);
	__uint(map_flags, BPF_F_MMAPABLE);
	__uint(key_size, sizeof(__u32));
} rings SEC(".maps");

/* An array cannot be polled, so this is also what wakes the reader. */
struct {
	__uint(type, BPF_MAP_TYPE_RINGBUF);
} spill SEC(".maps");

/* How much of a ring a record may fill, in eighths. */
enum ring_share {
	SHARE_UNPARKED = 4, /* past this, a thread that can wait is parked */
	SHARE_COUNTED = 6,  /* samples and tracepoints leave room for lossless events */
	SHARE_ENTER = 7,    /* an enter leaves room for exits, so that calls are lost whole */
	SHARE_ALL = 8,
};

enum {
	/* Up to this size, a copy word by word beats the call of a helper. */
	SMALL_RECORD = 128,
	/* Only an interrupt, or a CPU that shares the ring, makes a try fail. */
	RESERVE_TRIES = 8,
};

/* The end of a ring as a producer has seen it, and how full an entry there would make the ring. */
struct ring_place {
	struct weir_ring_head *ring;
	__u64 position;
	__u64 size;
	__u64 used;
};

static __always_inline bool find_place(struct ring_place *place, __u32 cpu, __u64 record_size)
{
	__u32 index = likely(cpu < settings.ring_count) ? cpu : cpu % settings.ring_count;
	struct weir_ring_head *ring = bpf_map_lookup_elem(&rings, &index);

	if (!ring)
		return false;
	/* In this order, so that the ring never looks emptier than it is. */
	__u64 consumer = READ_ONCE(ring->consumer);

	place->ring = ring;
	place->position = READ_ONCE(ring->producer);
	place->size = WEIR_RING_SEAL_SIZE + record_size;
	place->used = place->position - consumer + place->size;
	return true;
}

static __always_inline bool fits(const struct ring_place *place, enum ring_share share)
{
	return place->used <= settings.ring_size / SHARE_ALL * share;
}

static __always_inline bool reserve(const struct ring_place *place)
{
	return __sync_val_compare_and_swap(&place->ring->producer, place->position,
					   place->position + place->size) == place->position;
}

static __always_inline bool passes_wake_level(const struct ring_place *place)
{
	return place->used - settings.wake_level < place->size;
}

static __always_inline bool wakes_reader(const struct ring_place *place)
{
	return control.reader_idle || passes_wake_level(place);
}

/* The reserving can fail in an NMI. An idle reader is then woken by the next record. */
static __always_inline void wake_reader(void)
{
	void *nothing = bpf_ringbuf_reserve(&spill, sizeof(__u64), 0);

	if (!nothing)
		return;
	control.reader_idle = 0;
	bpf_ringbuf_discard(nothing, BPF_RB_FORCE_WAKEUP);
}

/*
 * Call it after reserving: the merge relies on that. Times of one thread never repeat, so its
 * order survives the sort.
 */
static __always_inline __u64 read_clock(__u64 *last_time)
{
	__u64 time = bpf_ktime_get_ns();

	if (last_time) {
		if (unlikely(time <= *last_time))
			time = *last_time + 1;
		*last_time = time;
	}
	return time;
}

static __always_inline __u64 *entry_at(const struct ring_place *place)
{
	return (void *)(place->ring + 1) + (place->position & (settings.ring_size - 1));
}

/* The size is set only now: a load of the word that holds it would wait for that store. */
static __always_inline void seal(const struct ring_place *place, __u64 *entry, __u64 *last_time)
{
	struct weir_record *record = (void *)(entry + 1);

	record->size = place->size - WEIR_RING_SEAL_SIZE;
	record->time = read_clock(last_time);
	/* x86 keeps stores in order. */
	barrier();
	READ_ONCE(*entry) = place->position ^ settings.ring_secret;
}

/* Fills a place that is reserved. `room` is a constant: how much can be read at `record`. */
static __always_inline void fill(const struct ring_place *place, const struct weir_record *record,
				 __u64 room, __u64 *last_time)
{
	__u64 *entry = entry_at(place);
	__u64 size = place->size - WEIR_RING_SEAL_SIZE;

	barrier_var(size);
	if (size <= room)
		bpf_probe_read_kernel(entry + 1, size, record);
	seal(place, entry, last_time);
}

static __always_inline void fill_small(const struct ring_place *place,
				       const struct weir_record *record, __u64 *last_time)
{
	__u64 *entry = entry_at(place);
	__u64 size = place->size - WEIR_RING_SEAL_SIZE;

	barrier_var(size);
#pragma unroll
	for (__u64 word = 0; word < SMALL_RECORD / sizeof(__u64); word++) {
		if (word * sizeof(__u64) >= sizeof(*record) && word * sizeof(__u64) >= size)
			break;
		entry[1 + word] = ((const __u64 *)record)[word];
	}
	seal(place, entry, last_time);
}

/* Finds a place within the share and reserves it. */
static __always_inline bool claim(struct ring_place *place, __u32 cpu, __u64 size,
				  enum ring_share share)
{
#pragma nounroll
	for (int tries = 0; tries < RESERVE_TRIES; tries++) {
		if (!find_place(place, cpu, size) || !fits(place, share))
			return false;
		if (reserve(place))
			return true;
	}
	return false;
}

/* What store_in_ring comes down to for most records. On false, nothing has happened. */
static __always_inline bool store_quickly(struct thread *thread, struct weir_record *record,
					  __u64 size, __u32 cpu)
{
	struct ring_place place;

	if (unlikely(size > SMALL_RECORD || !find_place(&place, cpu, size) ||
		     !fits(&place, SHARE_UNPARKED) || wakes_reader(&place) || !reserve(&place)))
		return false;
	fill_small(&place, record, &thread->last_time);
	return true;
}

enum store_result {
	STORE_LOST,
	STORE_DONE,
	STORE_SPILL, /* the ring has no room; the thread will park, so the spill may be used */
};

/*
 * For events that the current thread makes itself. `share` limits a thread that cannot wait. Sets
 * thread->park_need when the ring is filling up. The caller has set record->cpu.
 */
static __always_inline enum store_result store_in_ring(struct thread *thread,
						       struct weir_record *record, __u64 size,
						       __u64 room, enum ring_share share)
{
	struct ring_place place;

	if (!find_place(&place, record->cpu, size))
		return STORE_LOST;
	if (unlikely(!fits(&place, SHARE_UNPARKED))) {
		if (can_park(bpf_get_current_task_btf(), thread))
			need_park(thread, WEIR_PARK_FULL);
		else if (!fits(&place, share))
			return STORE_LOST;
	}
	if (likely(claim(&place, record->cpu, size, SHARE_ALL))) {
		fill(&place, record, room, &thread->last_time);
		if (wakes_reader(&place))
			wake_reader();
		return STORE_DONE;
	}
	if (!can_park(bpf_get_current_task_btf(), thread))
		return STORE_LOST;
	need_park(thread, WEIR_PARK_FULL);
	return STORE_SPILL;
}

static __always_inline bool spill_is_roomy(__u64 size)
{
	return bpf_ringbuf_query(&spill, BPF_RB_AVAIL_DATA) + size <= WEIR_SPILL_SHARED;
}

static __always_inline bool store_in_spill(struct weir_record *record, __u64 size, __u64 room,
					   __u64 *last_time)
{
	struct bpf_dynptr entry;

	if (bpf_ringbuf_reserve_dynptr(&spill, size, 0, &entry)) {
		bpf_ringbuf_discard_dynptr(&entry, BPF_RB_NO_WAKEUP);
		return false;
	}
	record->time = read_clock(last_time);
	record->size = size;
	/* Linux 6.1 has forgotten the bounds by now. */
	barrier_var(size);
	if (size <= room)
		bpf_dynptr_write(&entry, 0, record, size, 0);
	bpf_ringbuf_submit_dynptr(&entry, BPF_RB_NO_WAKEUP);
	if (control.reader_idle)
		wake_reader();
	return true;
}

/* Returns whether the current thread, which is filling its ring, will be parked for that. */
__noinline int slow_current_thread(void)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct thread *thread = settings.way && !settings.drops ? thread_of(task) : NULL;

	if (!thread || !can_park(task, thread))
		return false;
	need_park(thread, WEIR_PARK_FULL);
	return true;
}

/* For events that cannot wait. `quiet` keeps the reader asleep, for events that it caused. */
static __always_inline bool store_counted(struct weir_record *record, __u64 size, __u64 room,
					  bool quiet)
{
	struct ring_place place;

	record->cpu = bpf_get_smp_processor_id();
	if (!claim(&place, record->cpu, size, SHARE_COUNTED)) {
		slow_current_thread();
		/* The threads that have filled the ring are parked, or soon will be. */
		return settings.way && !settings.drops && spill_is_roomy(size) &&
		       store_in_spill(record, size, room, NULL);
	}
	fill(&place, record, room, NULL);
	if (!quiet && wakes_reader(&place))
		wake_reader();
	if (!fits(&place, SHARE_UNPARKED))
		slow_current_thread();
	return true;
}

enum {
	NOTE_SIZE = 144
};

/* Room for any record of a thread's life: its start, an exec, a signal, its end. */
union note {
	struct weir_record header;
	__u64 words[NOTE_SIZE / sizeof(__u64)];
};

static __always_inline void *start_note(union note *note, const struct thread *subject,
					enum weir_record_type type, __u32 size)
{
	__builtin_memset(note, 0, sizeof(*note));
	note->header.type = type;
	note->header.body_words = size / sizeof(__u64);
	note->header.pid = subject->pid;
	note->header.tid = subject->tid;
	return note;
}

/*
 * Such records are rare and the stream leans on them, so any thread's may use the spill. `thread`
 * is the current one. Returns whether the record is safe.
 */
static __always_inline bool store_rare(struct thread *thread, struct weir_record *record,
				       __u64 size, __u64 room)
{
	record->cpu = bpf_get_smp_processor_id();
	enum store_result result = store_in_ring(thread, record, size, room, SHARE_ALL);

	return result == STORE_DONE || ((result == STORE_SPILL || spill_is_roomy(size)) &&
					store_in_spill(record, size, room, &thread->last_time));
}

__noinline int store_own_note(struct thread *thread, union note *note, __u64 size)
{
	if (!thread || !note || size > sizeof(*note))
		return false;
	barrier_var(size);
	return store_rare(thread, &note->header, size, sizeof(*note));
}

/* The same for one that has no row in the ledger. */
static __always_inline void store_note(struct thread *thread, union note *note, __u64 size)
{
	if (!store_own_note(thread, note, size))
		__sync_fetch_and_add(&control.lost_notes, 1);
}

/* For a record about another thread than the current one. */
__noinline int store_stranger_note(union note *note, __u64 size)
{
	if (!note || size > sizeof(*note))
		return false;
	barrier_var(size);
	return store_counted(&note->header, size, sizeof(*note), false);
}
