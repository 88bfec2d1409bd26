/*
 * The merge's order, as a property. Threads write to shared rings and to the queue as the kernel
 * half does, and dawdle at random between the steps, which is when a real producer is interrupted.
 */
#include "unit.h"

#include <sched.h>

#include "base/clock.h"
#include "capture/stream/lookahead.h"
#include "record/builder.h"

enum {
	TRIALS = 40,
	RECORDS = 1500,
	MOST_PRODUCERS = 8,
	MOST_RINGS = 5,
	SMALLEST_RING = 1024,
	MOST_PADDING_WORDS = 16,
	SECRET = 0x5eed,
};

struct producer {
	struct trial *trial;
	uint32_t tid;
	unsigned int seed;
	pthread_t thread;
	uint64_t last_time;
	/* The reader's. */
	uint64_t seen;
	const struct weir_record *foreseen;
	uint64_t silent_until; /* as a look ahead has found */
};

struct trial {
	struct weir_merge merge;
	struct weir_lookahead lookahead;
	struct weir_queue queue;
	struct weir_ring_head *rings[MOST_RINGS];
	size_t ring_count;
	size_t ring_size;
	struct producer producers[MOST_PRODUCERS];
	size_t producer_count;
};

struct padded_exit {
	struct weir_exit exit;
	uint64_t padding[MOST_PADDING_WORDS];
};

static void dawdle(unsigned int *seed)
{
	if (rand_r(seed) % 64 == 0)
		nanosleep(&(struct timespec){ .tv_nsec = 1 }, NULL);
}

/* The one place that knows the layout of a ring. Returns false if it has no room. */
static bool store_in_ring(struct producer *producer, struct weir_record *record)
{
	const struct trial *trial = producer->trial;
	struct weir_ring_head *ring = trial->rings[rand_r(&producer->seed) % trial->ring_count];
	__u64 consumer = __atomic_load_n(&ring->consumer, __ATOMIC_ACQUIRE);
	__u64 position = __atomic_load_n(&ring->producer, __ATOMIC_ACQUIRE);
	__u64 end = position + WEIR_RING_SEAL_SIZE + record->size;
	uint64_t *seal = (uint64_t *)(ring + 1) + position % trial->ring_size / sizeof(*seal);

	if (end - consumer > trial->ring_size ||
	    !__sync_bool_compare_and_swap(&ring->producer, position, end))
		return false;
	dawdle(&producer->seed);
	record->time = weir_now();
	dawdle(&producer->seed);
	memcpy(seal + 1, record, record->size);
	__atomic_store_n(seal, position ^ SECRET, __ATOMIC_RELEASE);
	producer->last_time = record->time;
	return true;
}

static void *produce(void *argument)
{
	struct producer *producer = argument;

	for (int number = 0; number < RECORDS; number++) {
		struct padded_exit record = { {
			WEIR_RECORD_HEADER(WEIR_RECORD_EXIT, struct weir_exit, 0),
			.result = number,
		} };

		record.exit.header.tid = producer->tid;
		record.exit.header.size +=
			rand_r(&producer->seed) % MOST_PADDING_WORDS * sizeof(uint64_t);
		while (weir_now() <= producer->last_time)
			;
		if (producer->tid == 0)
			weir_queue_push(&producer->trial->queue, &record.exit.header);
		while (producer->tid != 0 && !store_in_ring(producer, &record.exit.header))
			nanosleep(&(struct timespec){ .tv_nsec = 1 }, NULL);
	}
	return NULL;
}

static void start_trial(struct trial *trial, unsigned int *seed)
{
	trial->ring_count = 1 + rand_r(seed) % MOST_RINGS;
	trial->ring_size = (size_t)SMALLEST_RING << rand_r(seed) % 8;
	trial->producer_count = 2 + rand_r(seed) % (MOST_PRODUCERS - 1);
	assert_ok(weir_queue_init(&trial->queue));
	trial->merge.queue = &trial->queue;
	for (size_t i = 0; i < trial->ring_count; i++) {
		size_t size = sizeof(*trial->rings[i]) + trial->ring_size + WEIR_RING_OVERHANG;

		trial->rings[i] = memset(aligned_alloc(WEIR_CACHE_LINE, size), 0, size);
		weir_merge_add_ring(&trial->merge,
				    weir_ring_at(trial->rings[i], trial->ring_size, SECRET));
	}
	for (size_t i = 0; i < trial->producer_count; i++) {
		struct producer *producer = &trial->producers[i];

		*producer = (struct producer){ trial, i, rand_r(seed) };
		assert_int_equal(pthread_create(&producer->thread, NULL, produce, producer), 0);
	}
}

static void end_trial(struct trial *trial)
{
	for (size_t i = 0; i < trial->producer_count; i++)
		pthread_join(trial->producers[i].thread, NULL);
	assert_ok(weir_merge_start_round(&trial->merge));
	assert_false(weir_merge_start_slice(&trial->merge, 1));
	weir_merge_end_round(&trial->merge);
	assert_int_equal(weir_merge_fullest(&trial->merge), 0);
	weir_merge_release(&trial->merge);
	weir_queue_release(&trial->queue);
	for (size_t i = 0; i < trial->ring_count; i++)
		free(trial->rings[i]);
}

/* Returns how many records the round had. */
static size_t check_round(struct trial *trial, unsigned int *seed)
{
	uint64_t last_time = trial->merge.time;
	size_t count = 0;

	assert_ok(weir_merge_start_round(&trial->merge));
	weir_merge_start_slice(&trial->merge, SIZE_MAX);
	for (const struct weir_record *record; (record = weir_merge_next(&trial->merge)); count++) {
		struct producer *producer = &trial->producers[record->tid];

		assert_in_range(record->time, last_time, trial->merge.time - 1);
		last_time = record->time;
		assert_int_equal(((const struct weir_exit *)record)->result, producer->seen++);
		if (producer->foreseen)
			assert_ptr_equal(record, WEIR_TAKE(producer->foreseen));
		assert_true(record->time >= producer->silent_until);
		if (rand_r(seed) % 16 == 0) {
			producer->foreseen =
				weir_lookahead_find_call(&trial->lookahead, &trial->merge, record);
			if (!producer->foreseen)
				producer->silent_until = trial->merge.time;
		}
		dawdle(seed);
	}
	weir_merge_end_round(&trial->merge);
	return count;
}

static void each_record_comes_once_in_the_order_of_time_and_can_be_foreseen(void **state)
{
	for (unsigned int number = 0; number < TRIALS; number++) {
		static struct trial trial;
		unsigned int seed = number;

		trial = (struct trial){ 0 };
		start_trial(&trial, &seed);
		for (size_t seen = 0; seen < trial.producer_count * RECORDS;) {
			size_t count = check_round(&trial, &seed);

			if (!count)
				sched_yield();
			seen += count;
		}
		end_trial(&trial);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_record_comes_once_in_the_order_of_time_and_can_be_foreseen),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
