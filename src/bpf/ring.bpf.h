/* Storing a finished record: in this CPU's ring, or else in the spill. */
#pragma once

#include "bpf/thread.bpf.h"

/*
 * Separate maps, since each update of an array of maps waits for an RCU grace period, which would
 * double the time that weir takes to start. Only the first settings.ring_count are created.
 */
/* clang-format off */
#define FOR_EACH_RING(X) \
	X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
/* clang-format on */

struct ring_map {
	__uint(type, BPF_MAP_TYPE_RINGBUF);
};

#define DEFINE_RING(index) struct ring_map ring##index SEC(".maps");
FOR_EACH_RING(DEFINE_RING)
struct ring_map spill SEC(".maps");

static __always_inline void *ring_of(__u32 cpu)
{
	__u32 wanted = cpu % WEIR_MAX_RINGS;

#define CHOOSE_RING(index)                                           \
	if (wanted == (index) || settings.ring_count == (index) + 1) \
		return &ring##index;
	FOR_EACH_RING(CHOOSE_RING)
	return &ring0;
}

/* How much of a ring a record may fill when its thread cannot wait, in eighths. */
enum ring_share {
	SHARE_COUNTED = 6, /* samples and tracepoints leave room for lossless events */
	SHARE_ENTER = 7,   /* an enter leaves room for exits, so that calls are lost whole */
	SHARE_ALL = 8,
};

enum {
	RING_ENTRY_HEADER = 8
};

/*
 * Copies `size` bytes of the record to the ring, and stamps it. The clock is read after reserving:
 * the merge relies on that. Times of one thread never repeat, so its order survives the sort.
 */
static __always_inline bool ring_put(void *ring, struct weir_record *record, __u64 size, __u64 room,
				     __u64 *last_time, bool wake)
{
	struct bpf_dynptr entry;

	if (unlikely(bpf_ringbuf_reserve_dynptr(ring, size, 0, &entry))) {
		bpf_ringbuf_discard_dynptr(&entry, BPF_RB_NO_WAKEUP);
		return false;
	}
	__u64 time = bpf_ktime_get_ns();
	if (last_time) {
		if (unlikely(time <= *last_time))
			time = *last_time + 1;
		*last_time = time;
	}
	record->time = time;
	record->size = size;
	/* Linux 6.1 has forgotten the bounds by now. */
	barrier_var(size);
	if (size <= room)
		bpf_dynptr_write(&entry, 0, record, size, 0);
	bpf_ringbuf_submit_dynptr(&entry, wake ? BPF_RB_FORCE_WAKEUP : BPF_RB_NO_WAKEUP);
	return true;
}

static __always_inline bool should_wake(__u64 used, __u64 size)
{
	if (unlikely(control.reader_idle)) {
		control.reader_idle = 0;
		return true;
	}
	return used < settings.wake_level && used + size + RING_ENTRY_HEADER >= settings.wake_level;
}

/* For events that cannot wait. `quiet` keeps the reader asleep, for events that it caused. */
static __always_inline bool store_counted(struct weir_record *record, __u64 size, __u64 room,
					  bool quiet)
{
	__u32 cpu = bpf_get_smp_processor_id();
	void *ring = ring_of(cpu);
	__u64 used = bpf_ringbuf_query(ring, BPF_RB_AVAIL_DATA);

	record->cpu = cpu;
	return used + size <= settings.ring_size / SHARE_ALL * SHARE_COUNTED &&
	       ring_put(ring, record, size, room, NULL, !quiet && should_wake(used, size));
}

enum store_result {
	STORE_LOST,
	STORE_DONE,
	STORE_SPILL, /* the ring has no room; the thread will park, so the spill may be used */
};

/*
 * For events that the current thread makes itself. Sets thread->park_need when the ring is filling
 * up. The caller has set record->cpu.
 */
static __always_inline enum store_result store_in_ring(struct thread *thread,
						       struct weir_record *record, __u64 size,
						       __u64 room, enum ring_share share)
{
	void *ring = ring_of(record->cpu);
	__u64 used = bpf_ringbuf_query(ring, BPF_RB_AVAIL_DATA);
	__u32 eighth = settings.ring_size / SHARE_ALL;

	if (unlikely(used + size > settings.ring_size / 2)) {
		if (can_park(bpf_get_current_task_btf(), thread)) {
			if (used + size > eighth * SHARE_COUNTED)
				thread->park_need = PARK_SURELY;
			else if (thread->park_need == PARK_NOT)
				thread->park_need = PARK_IF_HARMLESS;
		} else if (used + size > eighth * share) {
			return STORE_LOST;
		}
	}
	if (likely(ring_put(ring, record, size, room, &thread->last_time, should_wake(used, size))))
		return STORE_DONE;
	if (!can_park(bpf_get_current_task_btf(), thread))
		return STORE_LOST;
	thread->park_need = PARK_SURELY;
	return STORE_SPILL;
}

static __always_inline bool spill_is_roomy(__u64 size)
{
	return bpf_ringbuf_query(&spill, BPF_RB_AVAIL_DATA) + size <= WEIR_SPILL_SHARED;
}

static __always_inline bool store_in_spill(struct thread *thread, struct weir_record *record,
					   __u64 size, __u64 room)
{
	return ring_put(&spill, record, size, room, &thread->last_time, should_wake(0, 0));
}

enum {
	NOTE_SIZE = 80
};

/* Room for any record of a thread's life: its start, an exec, a signal, its end. */
union note {
	struct weir_record header;
	__u64 words[NOTE_SIZE / sizeof(__u64)];
};

/* Such records are rare and the stream leans on them, so any thread's may use the spill. */
__noinline int store_note(struct thread *thread, union note *note, __u64 size)
{
	if (!thread || !note || size > sizeof(*note))
		return 0;
	barrier_var(size);
	note->header.cpu = bpf_get_smp_processor_id();
	enum store_result result =
		store_in_ring(thread, &note->header, size, sizeof(*note), SHARE_ALL);
	if (result == STORE_DONE)
		return 0;
	if ((result == STORE_LOST && !spill_is_roomy(size)) ||
	    !store_in_spill(thread, &note->header, size, sizeof(*note)))
		__sync_fetch_and_add(&control.lost_notes, 1);
	return 0;
}
