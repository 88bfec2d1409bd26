#include "unit.h"

#include "base/buffer.h"
#include "base/map.h"
#include "base/reader.h"
#include "base/suggest.h"
#include "base/units.h"

static void map_finds_every_key_after_removals(void **state)
{
	enum {
		KEYS = 5000
	};
	struct weir_map map = { 0 };

	for (uintptr_t key = 0; key < KEYS; key++)
		assert_true(weir_map_put(&map, key * 7, (void *)(key + 1)));
	for (uintptr_t key = 0; key < KEYS; key += 2)
		assert_ptr_equal(weir_map_remove(&map, key * 7), key + 1);
	for (uintptr_t key = 0; key < KEYS; key++)
		assert_ptr_equal(weir_map_get(&map, key * 7), key % 2 ? key + 1 : 0);
	assert_int_equal(map.count, KEYS / 2);
	weir_map_release(&map, NULL);
}

static void buffer_grows_for_long_text(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer buffer = { 0 };

	weir_buffer_append_text(&buffer, "a");
	weir_buffer_printf(&buffer, "%1000d", 7);
	assert_int_equal(buffer.size, 1001);
	assert_string_equal(buffer.data + 999, " 7");
}

static void reader_gives_zeros_past_the_end(void **state)
{
	struct weir_reader reader = weir_reader_over("\1\2\3", 3);

	assert_int_equal(weir_reader_uint(&reader, 2), 0x201);
	assert_false(reader.failed);
	assert_int_equal(weir_reader_uint(&reader, 2), 0);
	assert_true(reader.failed);
}

static void sizes_and_times_take_units(void **state)
{
	uint64_t value;

	assert_ok(weir_parse_size("256K", &value));
	assert_int_equal(value, 262144);
	assert_ok(weir_parse_size("1.5mib", &value));
	assert_int_equal(value, 1572864);
	assert_ok(weir_parse_time("0.25s", &value));
	assert_int_equal(value, 250000000);
	assert_error_says(weir_parse_size("-1", &value), "'-1' is not a size");
	assert_error_says(weir_parse_size("99999999999G", &value), "not a size");
	assert_error_says(weir_parse_time("3 days", &value), "not a time");
	assert_error_says(weir_parse_count("7x", 0, 9, &value), "from 0 to 9");
}

static void suggestion_is_the_nearest_name_or_none(void **state)
{
	struct weir_suggestion near = { .wanted = "opnat" };
	struct weir_suggestion far = { .wanted = "zzzzzz" };
	const char *names[] = { "open", "openat", "read" };

	for (size_t index = 0; index < WEIR_COUNT(names); index++) {
		weir_suggestion_offer(&near, names[index]);
		weir_suggestion_offer(&far, names[index]);
	}
	assert_string_equal(near.best, "openat");
	assert_null(far.best);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(map_finds_every_key_after_removals),
		cmocka_unit_test(buffer_grows_for_long_text),
		cmocka_unit_test(reader_gives_zeros_past_the_end),
		cmocka_unit_test(sizes_and_times_take_units),
		cmocka_unit_test(suggestion_is_the_nearest_name_or_none),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
