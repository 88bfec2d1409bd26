/* The spans that exports are made from, and the cases that are hard to record on purpose. */
#include <inttypes.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>

#include "records.h"

#include "output/encoding/printable.h"
#include "output/encoding/protobuf.h"
#include "output/exports.h"
#include "output/html/aggregator.h"
#include "output/spans/spans.h"

enum {
	SAMPLES = 1,
	FAULTS,
	OUTER,
	INNER,
	WAKING,
	SWITCH,
};

static void start_run(struct weir_buffer *stream)
{
	add_run(stream, 0);
	add_event(stream, SAMPLES, WEIR_EVENT_KIND_SAMPLE, "cpu-clock");
	add_event(stream, FAULTS, WEIR_EVENT_KIND_SAMPLE, "page-faults");
	add_event(stream, OUTER, WEIR_EVENT_KIND_CALL, "outer");
	add_event(stream, INNER, WEIR_EVENT_KIND_CALL, "inner");
	add_event(stream, WAKING, WEIR_EVENT_KIND_TRACEPOINT, "sched:sched_waking");
	add_event(stream, SWITCH, WEIR_EVENT_KIND_TRACEPOINT, "sched:sched_switch");
	add_process(stream, 0, 7, 0, "seven");
	add_process(stream, 0, 8, 7, "eight");
}

static void add_gate(struct weir_buffer *stream, uint64_t time, uint16_t gate, uint32_t depth)
{
	struct weir_gate_edge edge = { HEADER(GATE, struct weir_gate_edge, time, 7), gate,
				       .depth = depth };

	add(stream, &edge.header);
}

static void add_sample(struct weir_buffer *stream, uint32_t event, const uint32_t *ids,
		       size_t depth)
{
	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	struct weir_hit hit = { HEADER(HIT, struct weir_hit, 1, 7), event, .value = 1 };

	weir_builder_start(&built, &hit.header, sizeof(hit));
	weir_builder_add(&built, WEIR_PIECE_STACK, 0, ids, depth * sizeof(*ids));
	add(stream, weir_builder_record(&built));
}

struct lister {
	struct weir_spans spans;
	struct weir_buffer *list;
};

static struct weir_error *list_span(struct weir_spans *spans, const struct weir_span *span)
{
	struct weir_buffer *list = ((struct lister *)spans)->list;

	weir_buffer_printf(list, "%s %s %" PRIu64 "-%" PRIu64 "%s%s", span->lane->comm, span->name,
			   span->start, span->end, span->failed ? " failed" : "",
			   span->unfinished ? "?" : "");
	if (span->wakeup.id)
		weir_buffer_printf(list, " #%" PRIu64, span->wakeup.id);
	weir_buffer_printf(list, ", ");
	return NULL;
}

static char *list_spans(const struct weir_buffer *stream)
{
	static const struct weir_spans_ops ops = { list_span };
	struct weir_buffer list = { 0 };
	MODEL(model);
	struct lister *lister = weir_spans_add(model, sizeof(*lister),
					       (struct weir_consumer){ weir_spans_take }, &ops);

	lister->list = &list;
	feed_all(sink, stream);
	return list.data;
}

static void assert_spans(const struct weir_buffer *stream, const char *expected)
{
	WEIR_AUTO_FREE char *list = list_spans(stream);

	assert_string_equal(list, expected);
}

static void a_call_whose_exit_was_lost_ends_at_the_next(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 };

	start_run(&stream);
	add_enter(&stream, 10, 7, SYS_read);
	add_enter(&stream, 20, 7, SYS_write);
	add_exit(&stream, 25, 7, SYS_write, -1);
	add_enter(&stream, 30, 7, SYS_exit_group);
	add_end(&stream, 40, 7, 0);
	assert_spans(&stream, "seven read 10-20?, seven write 20-25 failed, "
			      "seven exit_group 30-40?, seven exit 40-40, ");
}

static void function_calls_nest_even_when_a_return_is_missing(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 };

	start_run(&stream);
	add_hit(&stream, 10, 7, OUTER, 0, 0, 0);
	add_hit(&stream, 20, 7, OUTER, 0, 0, 0);
	add_hit(&stream, 30, 7, INNER, 0, 0, 0);
	add_hit(&stream, 40, 7, OUTER, WEIR_HIT_RETURN, 0, 20);
	add_hit(&stream, 50, 7, INNER, WEIR_HIT_RETURN, 0, 5);
	add_hit(&stream, 60, 7, OUTER, WEIR_HIT_RETURN, 0, 50);
	assert_spans(
		&stream,
		"seven inner 30-40?, seven outer 20-40, seven inner 45-50, seven outer 10-60, ");
}

static void add_goroutine_hit(struct weir_buffer *stream, uint64_t time, uint32_t tid,
			      uint64_t argument, uint64_t duration)
{
	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	const struct weir_hit hit = { HEADER(HIT, struct weir_hit, time, tid), OUTER,
				      WEIR_HIT_GOROUTINE | (duration ? WEIR_HIT_RETURN : 0),
				      .other = duration };

	weir_builder_start(&built, &hit.header, sizeof(hit));
	weir_builder_add(&built, WEIR_PIECE_FIELDS, 0, &argument, sizeof(argument));
	add_in_process(stream, weir_builder_record(&built), 7);
}

static void goroutines_return_in_any_order_and_on_any_thread(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 };

	start_run(&stream);
	add_goroutine_hit(&stream, 10, 7, 1, 0);
	add_goroutine_hit(&stream, 11, 7, 2, 0);
	add_goroutine_hit(&stream, 20, 7, 2, 0);
	add_goroutine_hit(&stream, 21, 7, 3, 0);
	add_goroutine_hit(&stream, 40, 7, 1, 28);
	add_goroutine_hit(&stream, 50, 9, 2, 38);
	add_goroutine_hit(&stream, 60, 7, 2, 39);
	add_tick(&stream, 70, true);
	add(&stream, &(struct weir_ledger){ HEADER(LEDGER, struct weir_ledger, 80, 0) }.header);
	WEIR_AUTO_FREE char *list = list_spans(&stream);
	const char *expected = "seven outer 12-40,  outer 12-50, seven outer 21-60, ";

	assert_memory_equal(list, expected, strlen(expected));
	assert_string_equal(strstr(list + strlen(expected), "outer"), "outer 21-80?, ");
}

static void a_goroutines_call_returns_when_its_process_ends(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 };

	start_run(&stream);
	add_goroutine_hit(&stream, 10, 7, 1, 0);
	add_end(&stream, 40, 7, 0);
	assert_spans(&stream, "seven outer 10-40, seven exit 40-40, ");
}

/* Recordings of format version 1 can have this order. */
static void a_return_after_its_threads_end_is_no_second_call(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 };

	start_run(&stream);
	add_hit(&stream, 10, 7, OUTER, 0, 0, 0);
	add_end(&stream, 40, 7, 0);
	add_hit(&stream, 41, 7, OUTER, WEIR_HIT_RETURN | WEIR_HIT_UNWOUND, 0, 31);
	assert_spans(&stream, "seven outer 10-40, seven exit 40-40, ");
}

static void gates_overlap_and_recurse(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 };

	start_run(&stream);
	add_gate(&stream, 10, 0, 1);
	add_gate(&stream, 20, 0, 2);
	add_gate(&stream, 30, 1, 1);
	add_gate(&stream, 40, 0, 1);
	add_gate(&stream, 50, 0, 0);
	add_gate(&stream, 60, 0, 0);
	assert_spans(&stream, "seven gate 10-50, seven gate 30-60?, ");
}

static void an_exec_by_a_thread_returns_in_the_leader(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 };

	start_run(&stream);
	add_enter(&stream, 10, 7, SYS_pause);
	add_in_process(
		&stream,
		&(struct weir_enter){ HEADER(ENTER, struct weir_enter, 20, 8), { SYS_execve } }
			 .header,
		7);
	add_named(&stream, &(struct weir_exec){ HEADER(EXEC, struct weir_exec, 30, 7), 8 }.header,
		  "new");
	add_exit(&stream, 40, 7, SYS_execve, 0);
	assert_spans(&stream, "seven pause 10-30?, new exec 30-30,  execve 20-40, ");
}

static void a_wakeup_ends_where_the_woken_thread_runs(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 };

	start_run(&stream);
	add_enter(&stream, 5, 8, SYS_read);
	add_hit(&stream, 10, 7, WAKING, 0, 8, 0);
	add_exit(&stream, 20, 8, SYS_read, 1);
	add_hit(&stream, 30, 7, WAKING, 0, 8, 0);
	add_hit(&stream, 40, 99, SWITCH, 0, 8, 99);
	assert_spans(&stream, "seven sched:sched_waking 10-10 #1, eight woken 20-20 #1, "
			      "eight read 5-20, seven sched:sched_waking 30-30 #2, "
			      "eight woken 40-40 #2, eight sched:sched_switch 40-40, ");
}

static void an_interrupted_thread_is_not_the_waker(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 };

	start_run(&stream);
	add_hit(&stream, 10, 7, WAKING, WEIR_HIT_INTERRUPT, 8, 0);
	add_end(&stream, 20, 8, 0);
	assert_spans(&stream, "eight sched:sched_waking 10-10, eight exit 20-20, ");
}

/* Returns the text, which the caller frees. */
static char *fold(const struct weir_buffer *records)
{
	struct weir_stream stream = { .fd = -1 };
	MODEL(model);

	assert_ok(weir_folded_add(model, NULL, &stream));
	feed(sink, records);
	assert_ok(sink->finish(sink));
	weir_buffer_append_char(&stream.buffer, 0);
	return stream.buffer.data;
}

static void folded_stacks_merge_by_name_and_escape_it(void **state)
{
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 };

	start_run(&stream);
	add_frame(&stream, 1, "main");
	add_frame(&stream, 2, "a;b\n");
	add_frame(&stream, 3, "a;b\n");
	add_enter(&stream, 1, 7, SYS_read);
	add_exit(&stream, 1, 7, SYS_read, 0);
	add_sample(&stream, SAMPLES, (uint32_t[]){ 2, 1 }, 2);
	add_sample(&stream, SAMPLES, (uint32_t[]){ 3, 1 }, 2);
	add_sample(&stream, SAMPLES, (uint32_t[]){ 1 }, 1);
	WEIR_AUTO_FREE char *one = fold(&stream);
	assert_string_equal(one, "seven;main 1\nseven;main;a:b\\x0a 2\n");

	add_sample(&stream, FAULTS, (uint32_t[]){ 1 }, 1);
	WEIR_AUTO_FREE char *two = fold(&stream);
	assert_string_equal(two, "cpu-clock;seven;main 1\ncpu-clock;seven;main;a:b\\x0a 2\n"
				 "page-faults;seven;main 1\n");
}

static void a_full_profile_is_written_out_and_loses_nothing(void **state)
{
	const uint32_t names = 400;
	WEIR_AUTO_BUFFER struct weir_buffer stream = { 0 };
	uint64_t lines = 0, total = 0;

	start_run(&stream);
	for (uint32_t id = 1; id <= names; id++)
		add_frame(&stream, id, (char[]){ 'a' + id / 26, 'a' + id % 26, 0 });
	for (uint32_t index = 0; index <= names * names; index++)
		add_sample(&stream, SAMPLES,
			   (uint32_t[]){ index % names + 1, index / names % names + 1 }, 2);
	WEIR_AUTO_FREE char *text = fold(&stream);
	for (char *next = text; (next = strchr(next, ' ')); lines++)
		total += strtoull(next, &next, 10);
	assert_int_equal(total, names * names + 1);
	/* The last stack is the first again, which had been written by then. */
	assert_int_equal(lines, total);
}

static void the_page_stops_growing_with_the_events(void **state)
{
	const uint64_t count = 10000000;
	struct weir_block block = { 0 };
	struct weir_aggregator aggregator = { &block };
	uint64_t kept = 0;

	for (uint64_t index = 0; index < count; index++) {
		struct weir_block_span span = {
			.lane = index % 4, .count = 1, .start = index * 100, .end = index * 100 + 50
		};

		kept += !weir_aggregator_absorb(&aggregator, &span, 0);
	}
	assert_int_equal(kept, WEIR_DETAILED_SPANS);
	assert_in_range(block.span_count, 1000, 100000);
	struct weir_block_span slow = { .count = 1, .start = count * 100, .end = count * 101 };
	assert_false(weir_aggregator_absorb(&aggregator, &slow, 0));
	weir_aggregator_release(&aggregator);
	weir_block_release(&block);
}

static void only_printable_utf8_stays_as_it_is(void **state)
{
	static const char text[] = "a\xc3\xa9\xe2\x82\xac\x7f\xc2\x9b\xc0\xaf\xed\xa0\x80\xe2\x82";
	WEIR_AUTO_BUFFER struct weir_buffer out = { 0 };

	weir_append_printable(&out, text, sizeof(text));
	assert_string_equal(
		out.data,
		"a\xc3\xa9\xe2\x82\xac\\x7f\\xc2\\x9b\\xc0\\xaf\\xed\\xa0\\x80\\xe2\\x82\\x00");
}

static void a_long_message_moves_up_for_its_size(void **state)
{
	static const char content[300] = "first";
	WEIR_AUTO_BUFFER struct weir_buffer out = { 0 };
	size_t message = weir_protobuf_open(&out, 1);

	weir_protobuf_bytes(&out, 2, content, sizeof(content));
	weir_protobuf_close(&out, message);
	assert_int_equal(out.size, 3 + 3 + sizeof(content));
	assert_memory_equal(out.data,
			    "\x0a\xaf\x02\x12\xac\x02"
			    "first",
			    11);
}

static void perf_data_has_a_sample_for_each_operation_of_io_uring(void **state)
{
	const size_t pipe_header_size = 2 * sizeof(uint64_t);
	WEIR_AUTO_BUFFER struct weir_buffer records = { 0 };
	MODEL(model);
	struct weir_stream stream = { .fd = -1 };
	struct perf_event_header header;
	size_t samples = 0;

	add_run(&records, 0);
	add_event(&records, 1, WEIR_EVENT_KIND_IO_URING, "io_uring");
	add_hit(&records, 1, 7, 1, 0, 0, 0);
	add_hit(&records, 2, 7, 1, WEIR_HIT_RETURN, 0, 1);
	assert_ok(weir_perf_add(model, NULL, &stream));
	feed(sink, &records);
	assert_ok(sink->finish(sink));
	for (size_t offset = pipe_header_size; offset < stream.buffer.size; offset += header.size) {
		memcpy(&header, stream.buffer.data + offset, sizeof(header));
		assert_true(header.size >= sizeof(header));
		samples += header.type == PERF_RECORD_SAMPLE;
	}
	assert_int_equal(samples, 2);
	weir_buffer_release(&stream.buffer);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_call_whose_exit_was_lost_ends_at_the_next),
		cmocka_unit_test(function_calls_nest_even_when_a_return_is_missing),
		cmocka_unit_test(goroutines_return_in_any_order_and_on_any_thread),
		cmocka_unit_test(a_goroutines_call_returns_when_its_process_ends),
		cmocka_unit_test(a_return_after_its_threads_end_is_no_second_call),
		cmocka_unit_test(gates_overlap_and_recurse),
		cmocka_unit_test(an_exec_by_a_thread_returns_in_the_leader),
		cmocka_unit_test(a_wakeup_ends_where_the_woken_thread_runs),
		cmocka_unit_test(an_interrupted_thread_is_not_the_waker),
		cmocka_unit_test(folded_stacks_merge_by_name_and_escape_it),
		cmocka_unit_test(a_full_profile_is_written_out_and_loses_nothing),
		cmocka_unit_test(the_page_stops_growing_with_the_events),
		cmocka_unit_test(only_printable_utf8_stays_as_it_is),
		cmocka_unit_test(a_long_message_moves_up_for_its_size),
		cmocka_unit_test(perf_data_has_a_sample_for_each_operation_of_io_uring),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
