#include "unit.h"

#include <linux/hw_breakpoint.h>

#include "event/pmu.h"
#include "event/set.h"
#include "syscall/signals.h"

static struct perf_event_attr attributes_of(const char *text)
{
	WEIR_CLEANUP(weir_event_set_release) struct weir_event_set set = { 0 };

	assert_ok(weir_event_set_option(&set, "event", text));
	assert_ok(weir_event_set_resolve(&set, &(struct weir_event_target){ 0 }));
	assert_int_equal(weir_event_set_size(&set), 1);
	return weir_event_set_at(&set, 0)->attributes;
}

/* The numbers are those of perf_event_open(2). */
static void hardware_events_compile_to_the_attributes_that_perf_uses(void **state)
{
	static const struct {
		const char *text;
		uint32_t type;
		uint64_t config;
	} cases[] = {
		{ "cycles", 0, 0 },	    { "instructions", 0, 1 },
		{ "cache-misses", 0, 3 },   { "branches", 0, 4 },
		{ "ref-cycles", 0, 9 },	    { "L1-dcache-load-misses", 3, 0x10000 },
		{ "LLC-stores", 3, 0x102 }, { "dTLB-prefetch-misses", 3, 0x10203 },
		{ "r1a8", 4, 0x1a8 },
	};

	for (size_t index = 0; index < WEIR_COUNT(cases); index++) {
		struct perf_event_attr attributes = attributes_of(cases[index].text);

		assert_int_equal(attributes.type, cases[index].type);
		assert_int_equal(attributes.config, cases[index].config);
		assert_true(attributes.freq && attributes.sample_freq == 999);
	}
}

static void terms_and_modifiers_reach_the_attributes(void **state)
{
	struct perf_event_attr attributes = attributes_of("cycles/period=100000/upp");

	assert_true(!attributes.freq && attributes.sample_period == 100000);
	assert_true(attributes.exclude_kernel && !attributes.exclude_user);
	assert_int_equal(attributes.precise_ip, 2);
	attributes = attributes_of("page-faults:k");
	assert_true(attributes.exclude_user && !attributes.freq && attributes.sample_period == 1);
	attributes = attributes_of("mem:0x4040/8:w");
	assert_true(attributes.type == PERF_TYPE_BREAKPOINT && attributes.bp_addr == 0x4040);
	assert_true(attributes.bp_len == 8 && attributes.bp_type == HW_BREAKPOINT_W);
	assert_int_equal(attributes_of("mem:0x4040").bp_type, HW_BREAKPOINT_RW);
}

static void a_term_of_a_pmu_is_spread_over_its_bits(void **state)
{
	struct perf_event_attr attributes = { 0 };

	assert_true(weir_pmu_deposit("config:0-7,32-35", 0xabc, &attributes));
	assert_true(weir_pmu_deposit("config1:4", 1, &attributes));
	assert_true(attributes.config == 0xa000000bc && attributes.config1 == 0x10);
	assert_false(weir_pmu_deposit("config:0-7", 0x100, &attributes));
}

static void a_list_splits_only_between_events(void **state)
{
	static const char *const names[] = { "cycles/period=9,config=0/", "syscall:read,write",
					     "cs", "call:f(int, char)", "mem:8/8:w" };
	WEIR_CLEANUP(weir_event_set_release) struct weir_event_set set = { 0 };

	assert_ok(weir_event_set_option(
		&set, "event",
		"cycles/period=9,config=0/,syscall:read,write,cs,call:f(int, char),mem:8/8:w if cpu == 1"));
	assert_error_says(weir_event_set_option(&set, "event", "cs,nonsense"), "unknown event");
	assert_int_equal(weir_event_set_size(&set), WEIR_COUNT(names));
	for (size_t index = 0; index < WEIR_COUNT(names); index++) {
		assert_string_equal(weir_event_set_at(&set, index)->name, names[index]);
		assert_true(weir_event_set_at(&set, index)->condition_start);
	}
}

static void a_signal_to_send_has_every_name_that_a_trace_shows(void **state)
{
	assert_int_equal(weir_signal_by_name("trap"), 5);
	assert_int_equal(weir_signal_by_name("SIGIO"), 29);
	assert_int_equal(weir_signal_by_name("POLL"), 29);
	assert_int_equal(weir_signal_by_name("SIGRT_2"), 34);
	assert_int_equal(weir_signal_by_name("64"), 64);
	assert_int_equal(weir_signal_by_name("65"), 0);
	assert_int_equal(weir_signal_by_name("SIGNAL"), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(hardware_events_compile_to_the_attributes_that_perf_uses),
		cmocka_unit_test(terms_and_modifiers_reach_the_attributes),
		cmocka_unit_test(a_term_of_a_pmu_is_spread_over_its_bits),
		cmocka_unit_test(a_list_splits_only_between_events),
		cmocka_unit_test(a_signal_to_send_has_every_name_that_a_trace_shows),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
