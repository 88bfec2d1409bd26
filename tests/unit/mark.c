/* The states of a park, and the marks that hold them. */
#include "unit.h"

#include "bpf/mark.h"

enum {
	TID = 4194303, /* the largest */
	OTHER_TID = 77,
};

static enum weir_park_state after(const enum weir_park_event *events, size_t count)
{
	enum weir_park_state state = WEIR_RUNNING;

	for (size_t i = 0; i < count && state != WEIR_NO_STEP; i++)
		state = weir_park_step(state, events[i]);
	return state;
}

#define AFTER(...)                                                    \
	after((const enum weir_park_event[]){ __VA_ARGS__ },          \
	      sizeof((const enum weir_park_event[]){ __VA_ARGS__ }) / \
		      sizeof(enum weir_park_event))

static void a_park_goes_through_each_state_in_order(void **state)
{
	assert_int_equal(AFTER(WEIR_ASK), WEIR_ASKED);
	assert_int_equal(AFTER(WEIR_ASK, WEIR_CLAIM), WEIR_TAKING);
	assert_int_equal(AFTER(WEIR_ASK, WEIR_CLAIM, WEIR_STOP), WEIR_STOPPED);
	assert_int_equal(AFTER(WEIR_ASK, WEIR_CLAIM, WEIR_STOP, WEIR_LIST), WEIR_PARKED);
	assert_int_equal(AFTER(WEIR_ASK, WEIR_CLAIM, WEIR_STOP, WEIR_LIST, WEIR_KICK), WEIR_KICKED);
	assert_int_equal(AFTER(WEIR_ASK, WEIR_STOP), WEIR_NO_STEP);
	assert_int_equal(AFTER(WEIR_ASK, WEIR_CLAIM, WEIR_STOP, WEIR_KICK), WEIR_NO_STEP);
}

static void of_a_withdrawal_and_a_claim_only_the_first_counts(void **state)
{
	assert_int_equal(AFTER(WEIR_ASK, WEIR_WITHDRAW), WEIR_RUNNING);
	assert_int_equal(AFTER(WEIR_ASK, WEIR_WITHDRAW, WEIR_CLAIM), WEIR_NO_STEP);
	assert_int_equal(AFTER(WEIR_ASK, WEIR_CLAIM, WEIR_WITHDRAW), WEIR_NO_STEP);
	assert_int_equal(AFTER(WEIR_ASK, WEIR_CLAIM, WEIR_CLAIM), WEIR_NO_STEP);
}

static void a_repair_can_be_parked_but_cannot_end_a_park(void **state)
{
	assert_int_equal(AFTER(WEIR_ASK, WEIR_CLAIM, WEIR_REPAIR, WEIR_REPAIR), WEIR_REPAIRING);
	assert_int_equal(AFTER(WEIR_ASK, WEIR_CLAIM, WEIR_REPAIR, WEIR_STOP), WEIR_STOPPED);
	assert_int_equal(weir_park_step(WEIR_KICKED, WEIR_REPAIR), WEIR_REPAIRING);
	assert_int_equal(weir_park_step(WEIR_STOPPED, WEIR_REPAIR), WEIR_NO_STEP);
	assert_int_equal(weir_park_step(WEIR_PARKED, WEIR_REPAIR), WEIR_NO_STEP);
}

static void a_thread_can_die_in_any_state_and_asks_only_once(void **state)
{
	for (enum weir_park_state from = WEIR_ASKED; from < WEIR_NO_STEP; from++) {
		assert_int_equal(weir_park_step(from, WEIR_RELEASE), WEIR_RUNNING);
		assert_int_equal(weir_park_step(from, WEIR_ASK), WEIR_NO_STEP);
	}
}

static void a_mark_obeys_only_its_own_thread(void **state)
{
	struct weir_mark mark = {};

	assert_true(weir_mark_step(&mark, TID, WEIR_ASK));
	assert_int_equal(weir_mark_tid(&mark), TID);
	assert_false(weir_mark_step(&mark, OTHER_TID, WEIR_CLAIM));
	assert_false(weir_mark_step(&mark, OTHER_TID, WEIR_RELEASE));
	assert_int_equal(weir_mark_state(&mark, TID), WEIR_ASKED);
	assert_int_equal(weir_mark_state(&mark, OTHER_TID), WEIR_RUNNING);
	assert_true(weir_mark_step(&mark, TID, WEIR_RELEASE));
	assert_true(weir_mark_step(&mark, OTHER_TID, WEIR_ASK));
}

static void threads_that_want_one_place_all_get_marks(void **state)
{
	WEIR_AUTO_FREE struct weir_marks *marks = calloc(1, sizeof(*marks));

	for (uint32_t tid = OTHER_TID; tid < TID; tid += WEIR_MAX_MARKS) {
		uint32_t probe = 0;

		assert_null(weir_marks_find(marks, tid));
		while (!weir_mark_step(&marks->slots[weir_mark_place(tid, probe)], tid, WEIR_ASK))
			assert_true(++probe < WEIR_MARK_PROBES);
		assert_ptr_equal(weir_marks_find(marks, tid),
				 &marks->slots[weir_mark_place(tid, probe)]);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_park_goes_through_each_state_in_order),
		cmocka_unit_test(of_a_withdrawal_and_a_claim_only_the_first_counts),
		cmocka_unit_test(a_repair_can_be_parked_but_cannot_end_a_park),
		cmocka_unit_test(a_thread_can_die_in_any_state_and_asks_only_once),
		cmocka_unit_test(a_mark_obeys_only_its_own_thread),
		cmocka_unit_test(threads_that_want_one_place_all_get_marks),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
