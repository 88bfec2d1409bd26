/* How many parked threads are kicked at once. */
#include "unit.h"

#include "capture/parking/ration.h"

static void a_few_threads_never_wait_for_a_batch(void **state)
{
	struct weir_ration ration = { .next_at = UINT64_MAX, .crowded = true };

	assert_true(weir_ration_take(&ration, (struct weir_parked){ 16, 1000 }, 1) >= 16);
}

static void a_crowd_waits_while_the_rings_are_full(void **state)
{
	struct weir_ration ration = { 0 };

	assert_int_equal(weir_ration_take(&ration, (struct weir_parked){ 1000, 1 }, 1), 0);
}

static void batches_grow_until_a_thread_parks_again(void **state)
{
	struct weir_ration ration = { 0 };
	struct weir_parked parked = { 2000 };
	size_t first = weir_ration_take(&ration, parked, 1);
	size_t last = first;

	for (int batch = 0; batch < 10; batch++) {
		assert_int_equal(weir_ration_take(&ration, parked, ration.next_at - 1), 0);
		size_t size = weir_ration_take(&ration, parked, ration.next_at);

		assert_true(size > last);
		last = size;
	}
	ration.crowded = true;
	assert_int_equal(weir_ration_take(&ration, parked, ration.next_at), first);
	assert_int_not_equal(first, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_few_threads_never_wait_for_a_batch),
		cmocka_unit_test(a_crowd_waits_while_the_rings_are_full),
		cmocka_unit_test(batches_grow_until_a_thread_parks_again),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
