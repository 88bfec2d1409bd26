#include "records.h"

#include <sys/mman.h>

#include "base/clock.h"
#include "record/event.h"
#include "store/chunk.h"
#include "store/recording.h"
#include "store/writer.h"

enum {
	START = 1000
};

#define FUTURE_TYPE 200
#define FUTURE_KIND 200

static uint64_t random_number(uint64_t *seed)
{
	*seed ^= *seed << 13;
	*seed ^= *seed >> 7;
	*seed ^= *seed << 17;
	return *seed;
}

/* Small, repeated and huge values are all likely. */
static uint64_t random_value(uint64_t *seed)
{
	uint64_t value = random_number(seed) >> (random_number(seed) % 64);

	return random_number(seed) % 3 ? value % 4 : value;
}

static void add_random_record(struct weir_buffer *stream, uint64_t *seed)
{
	static const struct weir_record headers[] = {
		HEADER(ENTER, struct weir_enter, 0, 0),
		HEADER(EXIT, struct weir_exit, 0, 0),
		HEADER(HIT, struct weir_hit, 0, 0),
		HEADER(DETACH, struct weir_record, 0, 0),
	};
	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	struct weir_enter body = {
		.header = headers[random_number(seed) % WEIR_COUNT(headers)],
		.call = { (__s32)random_value(seed), random_number(seed) % WEIR_ABI_COUNT, 0,
			  random_value(seed) % WEIR_CALL_INCOMPLETE },
	};

	body.header.cpu = random_value(seed);
	body.header.time = random_value(seed);
	body.header.pid = random_value(seed);
	body.header.tid = random_value(seed);
	for (size_t index = 0; index < WEIR_ARGUMENT_COUNT; index++)
		body.args[index] = random_value(seed);
	weir_builder_start(&built, &body.header, body.header.size);
	for (size_t left = random_number(seed) % 3; left; left--)
		weir_builder_add(&built, random_number(seed) % WEIR_PIECE_PRIVATE,
				 random_value(seed), &body, random_number(seed) % sizeof(body));
	add(stream, weir_builder_record(&built));
}

static struct weir_buffer record_stream(const struct weir_buffer *stream, bool finished)
{
	struct weir_stream output = { .fd = -1 };
	WEIR_CLEANUP(weir_sink_destroy_at) struct weir_sink *sink = NULL;

	assert_ok(weir_recording_sink_create(&output, &sink));
	feed(sink, stream);
	if (finished)
		assert_ok(sink->finish(sink));
	return output.buffer;
}

static struct weir_error *read_back(const struct weir_buffer *file, struct weir_buffer *stream)
{
	WEIR_AUTO_CLOSE int fd = memfd_create("recording", 0);
	WEIR_CLEANUP(weir_recording_close_at) struct weir_recording *recording = NULL;

	assert_int_equal(pwrite(fd, file->data, file->size, 0), file->size);
	stream->size = 0;
	WEIR_TRY(weir_recording_open(fd, "x.weir", &recording));
	for (const struct weir_record *record;; add(stream, record)) {
		WEIR_TRY(weir_recording_next(recording, &record));
		if (!record)
			return NULL;
	}
}

static bool says(const struct weir_buffer *stream, const char *text)
{
	return memmem(stream->data, stream->size, text, strlen(text)) != NULL;
}

/* Each call is in a chunk of its own, and ends in the next one. */
static void add_straddling_calls(struct weir_buffer *stream, int count)
{
	add_run(stream, START);
	for (int call = 0; call < count; call++) {
		uint64_t time = START + call * WEIR_SECOND;

		add_enter(stream, time, 7, call);
		add_tick(stream, time, true);
		add_exit(stream, time + WEIR_SECOND, 7, call, call);
	}
}

static size_t chunk_offset(const struct weir_buffer *file, size_t index)
{
	size_t offset = sizeof(struct weir_file_header);

	for (struct weir_chunk_header header; index; index--) {
		memcpy(&header, file->data + offset, sizeof(header));
		offset += sizeof(header) + header.stored_size;
	}
	return offset;
}

static void any_records_come_back_the_same(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 }, again = { 0 };
	uint64_t seed = 1;

	add_run(&stream, START);
	for (int count = 0; count < 50000; count++)
		add_random_record(&stream, &seed);
	WEIR_AUTO_BUFFER struct weir_buffer file = record_stream(&stream, true);
	assert_true(chunk_offset(&file, 4) < file.size);
	assert_ok(read_back(&file, &again));
	assert_int_equal(again.size, stream.size);
	assert_memory_equal(again.data, stream.data, stream.size);
}

static void a_busy_stream_is_flushed_twice_a_second(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 }, again = { 0 };

	add_run(&stream, START);
	for (uint64_t time = 0; time <= WEIR_SECOND / 2; time += 20 * WEIR_MILLISECOND) {
		add_enter(&stream, START + time, 7, 0);
		add_tick(&stream, START + time, false);
	}
	WEIR_AUTO_BUFFER struct weir_buffer file = record_stream(&stream, false);
	assert_ok(read_back(&file, &again));
	assert_true(count_type(&again, WEIR_RECORD_ENTER) > 0);
	assert_true(says(&again, "is unfinished"));
}

static void a_file_cut_anywhere_keeps_its_whole_chunks(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 }, again = { 0 };

	add_straddling_calls(&stream, 4);
	WEIR_AUTO_BUFFER struct weir_buffer file = record_stream(&stream, true);
	for (struct weir_buffer cut = file; --cut.size;) {
		size_t whole = 0;

		while (chunk_offset(&file, whole + 1) <= cut.size)
			whole++;
		if (!whole) {
			assert_error_says(read_back(&cut, &again), "is unfinished");
			continue;
		}
		assert_ok(read_back(&cut, &again));
		assert_int_equal(count_type(&again, WEIR_RECORD_ENTER), WEIR_MIN(whole - 1, 4));
		assert_true(says(&again, "is unfinished") && !says(&again, "damaged"));
	}
}

static void any_damaged_byte_costs_one_chunk(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 }, again = { 0 };

	add_straddling_calls(&stream, 4);
	WEIR_AUTO_BUFFER struct weir_buffer file = record_stream(&stream, true);
	for (size_t offset = chunk_offset(&file, 2); offset < chunk_offset(&file, 3); offset++) {
		file.data[offset] ^= 0x10;
		assert_ok(read_back(&file, &again));
		file.data[offset] ^= 0x10;
		assert_true(says(&again, "3 records from 0.000000 s to 2.000000 s are missing"));
		assert_int_equal(count_type(&again, WEIR_RECORD_ENTER), 3);
		/* The exit of the second call must not be taken for that of the first. */
		assert_int_equal(count_type(&again, WEIR_RECORD_EXIT), 2);
	}
}

/* How many stacks there are. Each must come after a definition of its frame. */
static size_t count_named_stacks(const struct weir_buffer *stream)
{
	uint32_t defined = 0;
	size_t count = 0;

	weir_for_each_record(record, stream) {
		const struct weir_piece *stack = weir_record_find(record, WEIR_PIECE_STACK, 0);

		if (record->type == WEIR_RECORD_FRAME)
			defined |= 1 << ((const struct weir_frame *)record)->id;
		if (!stack)
			continue;
		assert_true(defined & 1 << *(const uint32_t *)weir_piece_data(stack));
		count++;
	}
	return count;
}

static void no_damaged_chunk_takes_the_frames_of_another(void **state)
{
	enum {
		CHUNKS = 40
	};
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 }, again = { 0 }, built = { 0 };
	const struct weir_enter enter = { HEADER(ENTER, struct weir_enter, START, 7) };

	add_run(&stream, START);
	add_frame(&stream, 1, "often");
	add_frame(&stream, 2, "seldom");
	add_frame(&stream, 3, "never");
	for (int chunk = 0; chunk < CHUNKS; chunk++) {
		weir_builder_start(&built, &enter.header, sizeof(enter));
		weir_builder_add(&built, WEIR_PIECE_STACK, 0, &(uint32_t){ chunk % 16 ? 1 : 2 },
				 sizeof(uint32_t));
		add(&stream, weir_builder_record(&built));
		add_tick(&stream, START, true);
	}
	WEIR_AUTO_BUFFER struct weir_buffer file = record_stream(&stream, true);
	assert_ok(read_back(&file, &again));
	assert_int_equal(count_type(&again, WEIR_RECORD_FRAME), 4 + 2);
	assert_false(says(&again, "never"));
	for (size_t chunk = 1; chunk <= CHUNKS; chunk++) {
		size_t offset = chunk_offset(&file, chunk) + sizeof(struct weir_chunk_header);

		file.data[offset] ^= 0x10;
		assert_ok(read_back(&file, &again));
		file.data[offset] ^= 0x10;
		assert_int_equal(count_named_stacks(&again), CHUNKS - 1);
	}
}

static void a_damaged_run_record_is_replaced(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 }, again = { 0 };

	add_straddling_calls(&stream, 2);
	WEIR_AUTO_BUFFER struct weir_buffer file = record_stream(&stream, true);
	file.data[chunk_offset(&file, 0)] = 0;
	assert_ok(read_back(&file, &again));
	const struct weir_record *first = (void *)again.data;
	assert_int_equal(first->type, WEIR_RECORD_RUN);
	assert_int_equal(first->time, START);
	assert_int_equal(count_type(&again, WEIR_RECORD_EXIT), 2);
}

static void what_a_later_version_adds_is_skipped(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 }, again = { 0 }, built = { 0 };
	struct weir_enter future = { HEADER(ENTER, struct weir_enter, START, 7) };

	add_run(&stream, START);
	future.call.abi = WEIR_ABI_COUNT;
	add(&stream, &future.header);
	future.header.type = FUTURE_TYPE;
	weir_builder_start(&built, &future.header, sizeof(future));
	weir_builder_add(&built, FUTURE_KIND, 1, "new", 3);
	add(&stream, weir_builder_record(&built));
	add_enter(&stream, START, 7, 0);

	WEIR_AUTO_BUFFER struct weir_buffer file = record_stream(&stream, true);
	assert_ok(read_back(&file, &again));
	assert_int_equal(count_type(&again, WEIR_RECORD_ENTER), 1);
	assert_int_equal(count_type(&again, FUTURE_TYPE), 0);
	assert_true(says(&again, "skipped 2 records that only a newer weir can read"));
}

static void short_bodies_grow_and_private_pieces_go(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 }, again = { 0 }, built = { 0 };
	const struct weir_record bare = HEADER(HIT, struct weir_record, START, 7);
	const struct weir_hit expected = { HEADER(HIT, struct weir_hit, START, 7) };

	add_run(&stream, START);
	weir_builder_start(&built, &bare, sizeof(bare));
	weir_builder_add(&built, WEIR_PIECE_PRIVATE, 0, "secret", 6);
	add(&stream, weir_builder_record(&built));

	WEIR_AUTO_BUFFER struct weir_buffer file = record_stream(&stream, true);
	assert_ok(read_back(&file, &again));
	assert_int_equal(again.size, sizeof(struct weir_run) + sizeof(expected));
	assert_memory_equal(again.data + sizeof(struct weir_run), &expected, sizeof(expected));
}

static void a_record_above_the_limit_keeps_the_pieces_that_fit(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 }, again = { 0 }, built = { 0 };
	WEIR_AUTO_FREE char *zeros = calloc(1, WEIR_RECORD_LIMIT);
	const struct weir_enter enter = { HEADER(ENTER, struct weir_enter, START, 7) };

	add_run(&stream, START);
	weir_builder_start(&built, &enter.header, sizeof(enter));
	weir_builder_add(&built, WEIR_PIECE_MEMORY, 1, "fits", 4);
	size_t kept = stream.size + built.size;
	weir_builder_add(&built, WEIR_PIECE_MEMORY, 2, zeros, WEIR_RECORD_LIMIT);
	add(&stream, weir_builder_record(&built));

	WEIR_AUTO_BUFFER struct weir_buffer file = record_stream(&stream, true);
	assert_ok(read_back(&file, &again));
	assert_int_equal(again.size, kept);
	const struct weir_enter *shorter = (void *)(again.data + sizeof(struct weir_run));
	assert_int_equal(shorter->call.flags, WEIR_CALL_TRUNCATED);
}

static void no_private_flag_of_a_call_comes_back(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 }, again = { 0 };
	struct weir_enter enter = { HEADER(ENTER, struct weir_enter, START, 7),
				    { .flags = WEIR_CALL_INJECTED | WEIR_CALL_INCOMPLETE |
					       WEIR_CALL_HELD | WEIR_CALL_LATE | WEIR_CALL_EXEC |
					       WEIR_CALL_DEEP_STACK } };

	add_run(&stream, START);
	add(&stream, &enter.header);

	WEIR_AUTO_BUFFER struct weir_buffer file = record_stream(&stream, true);
	assert_ok(read_back(&file, &again));
	memcpy(&enter, again.data + sizeof(struct weir_run), sizeof(enter));
	assert_int_equal(enter.call.flags, WEIR_CALL_INJECTED);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(any_records_come_back_the_same),
		cmocka_unit_test(a_busy_stream_is_flushed_twice_a_second),
		cmocka_unit_test(a_file_cut_anywhere_keeps_its_whole_chunks),
		cmocka_unit_test(any_damaged_byte_costs_one_chunk),
		cmocka_unit_test(no_damaged_chunk_takes_the_frames_of_another),
		cmocka_unit_test(a_damaged_run_record_is_replaced),
		cmocka_unit_test(what_a_later_version_adds_is_skipped),
		cmocka_unit_test(short_bodies_grow_and_private_pieces_go),
		cmocka_unit_test(a_record_above_the_limit_keeps_the_pieces_that_fit),
		cmocka_unit_test(no_private_flag_of_a_call_comes_back),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
