#include "records.h"

#include <signal.h>
#include <sys/syscall.h>

#include "analysis/histogram.h"
#include "base/clock.h"
#include "output/table/answer.h"

static void assert_answer(const struct weir_analysis_kind *kind, const struct weir_buffer *records,
			  const char *expected)
{
	struct weir_stream stream = { .fd = -1 };
	MODEL(model);

	assert_ok(weir_answer_add(model, kind, (struct weir_answer_options){ &stream }));
	feed_all(sink, records);
	weir_buffer_append_char(&stream.buffer, '\0');
	assert_string_equal(stream.buffer.data, expected);
	weir_buffer_release(&stream.buffer);
}

static void percentiles_are_within_one_percent(void **state)
{
	for (uint64_t scale = 1; scale <= UINT64_MAX / 1000; scale *= 7) {
		WEIR_CLEANUP(weir_histogram_release) struct weir_histogram histogram = { 0 };

		for (uint64_t value = 1; value <= 100; value++)
			assert_true(weir_histogram_add(&histogram, value * scale));
		for (unsigned percent = 1; percent < 100; percent++) {
			uint64_t exact = percent * scale;

			assert_in_range(weir_histogram_percentile(&histogram, percent),
					exact - exact / 100, exact + exact / 100);
		}
		assert_int_equal(weir_histogram_percentile(&histogram, 100), 100 * scale);
	}
}

static void the_summary_puts_the_costliest_call_first(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer records = { 0 };

	add_run(&records, 0);
	for (uint64_t call = 1; call <= 100; call++) {
		add_enter(&records, 0, 7, SYS_read);
		add_exit(&records, call, 7, SYS_read, call % 10 ? 0 : -1);
	}
	add_enter(&records, 0, 7, SYS_poll);
	add_exit(&records, 999600 * WEIR_MICROSECOND, 7, SYS_poll, 0);
	add_enter(&records, 0, 7, SYS_exit);
	assert_answer(&weir_summary_analysis, &records,
		      "    calls   errors    total      p50      p90      p99      max  syscall\n"
		      "        1        0    1.00s    1.00s    1.00s    1.00s    1.00s  poll\n"
		      "      100       10   5.05us     50ns     90ns     99ns    100ns  read\n"
		      "        1        0      0ns        -        -        -        -  exit\n");
}

static void add_sample(struct weir_buffer *records, uint64_t period, const uint32_t *ids,
		       size_t depth)
{
	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	const struct weir_hit hit = { HEADER(HIT, struct weir_hit, 0, 7), 1, .value = period };

	weir_builder_start(&built, &hit.header, sizeof(hit));
	weir_builder_add(&built, WEIR_PIECE_STACK, 0, ids, depth * sizeof(*ids));
	add(records, weir_builder_record(&built));
}

static void samples_weigh_their_period_and_recursion_counts_once(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer records = { 0 };

	add_run(&records, 0);
	add_event(&records, 1, WEIR_EVENT_KIND_SAMPLE, "cycles");
	add_frame(&records, 1, "main");
	add_frame(&records, 2, "fib\033");
	add_frame(&records, 3, "fib\033");
	add_sample(&records, 30, (const uint32_t[]){ 3, 2, 2, 1 }, 4);
	add_sample(&records, 10, (const uint32_t[]){ 1 }, 1);
	assert_answer(&weir_summary_analysis, &records,
		      "    count  event\n"
		      "        2  cycles\n"
		      "\n"
		      "     self    total  samples  hottest functions by cycles\n"
		      "    75.0%    75.0%        1  fib\\33\n"
		      "    25.0%   100.0%        1  main\n");
}

static void a_reused_pid_is_another_process(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer records = { 0 };

	add_run(&records, 0);
	add_process(&records, 0, 7, 0, "sh");
	add_process(&records, 10, 8, 7, "first");
	add_process(&records, 20, 9, 8, "orphan");
	add_end(&records, 30, 8, SIGKILL);
	add_process(&records, 40, 8, 7, "second");
	add_end(&records, 45, 8, 3 << 8);
	add_end(&records, 50, 7, 0);
	assert_answer(&weir_tree_analysis, &records,
		      "    pid    status    start     wall      cpu  command\n"
		      "      7         0      0ns     50ns        -  [sh]\n"
		      "      8   SIGKILL     10ns     20ns        -    [first]\n"
		      "      9   running     20ns     30ns        -      [orphan]\n"
		      "      8         3     40ns      5ns        -    [second]\n");
}

static void every_record_of_io_uring_is_an_operation(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer records = { 0 };

	add_run(&records, 0);
	add_event(&records, 1, WEIR_EVENT_KIND_IO_URING, "io_uring");
	add_hit(&records, 1, 7, 1, 0, 0, 0);
	add_hit(&records, 2, 7, 1, WEIR_HIT_RETURN, 0, 1);
	add_hit(&records, 3, 7, 1, WEIR_HIT_RETURN, 0, 1);
	assert_answer(&weir_summary_analysis, &records,
		      "    count  event\n"
		      "        3  io_uring\n");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(percentiles_are_within_one_percent),
		cmocka_unit_test(the_summary_puts_the_costliest_call_first),
		cmocka_unit_test(samples_weigh_their_period_and_recursion_counts_once),
		cmocka_unit_test(a_reused_pid_is_another_process),
		cmocka_unit_test(every_record_of_io_uring_is_an_operation),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
