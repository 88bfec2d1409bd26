#include "records.h"

#include <errno.h>
#include <sys/syscall.h>

#include "base/clock.h"
#include "event/io_uring.h"
#include "filter/filter.h"
#include "filter/flight.h"
#include "record/rule.h"

enum {
	SHELL = 7,
	CHILD = 8,
	OTHER = 9,
	MALLOC = 1,
	RING = 2
};

struct fixture {
	struct weir_buffer input, output, outline;
	struct weir_sink *chain;
	struct weir_matcher *matcher;
	struct weir_selection selection;
	struct weir_detail detail;
};

static void release(struct fixture *fixture)
{
	weir_sink_destroy(fixture->chain);
	weir_matcher_destroy(fixture->matcher);
	weir_buffer_release(&fixture->selection.ids);
	weir_buffer_release(&fixture->input);
	weir_buffer_release(&fixture->output);
	weir_buffer_release(&fixture->outline);
}

#define FIXTURE(name)                                      \
	WEIR_CLEANUP(release) struct fixture name = { 0 }; \
	begin(&(name))

static void begin(struct fixture *fixture)
{
	fixture->chain = collector_create(&fixture->output);
	assert_ok(weir_matcher_create(&fixture->matcher));
	add_run(&fixture->input, 0);
	add_event(&fixture->input, WEIR_EVENT_SYSCALL, WEIR_EVENT_KIND_SYSCALL, "syscall");
	add_event(&fixture->input, MALLOC, WEIR_EVENT_KIND_CALL, "call:malloc");
	add_process(&fixture->input, 1, SHELL, 0, "sh");
}

struct item_collector {
	struct weir_consumer consumer;
	struct weir_buffer *stream;
};

/* Keeps an item as its record, under the item's type. */
static struct weir_error *collect_item(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct weir_buffer *stream = ((struct item_collector *)consumer)->stream;

	if (item->type >= WEIR_ITEM_UNFINISHED)
		return NULL;
	add(stream, item->record);
	((struct weir_record *)(stream->data + stream->size - item->record->size))->type =
		item->type;
	return NULL;
}

/* Replaces the chain by a model with the fixture's selection. */
static void add_filter(struct fixture *fixture)
{
	struct weir_model *model;

	assert_ok(weir_model_create(&model));
	struct item_collector *collector = weir_model_add_consumer(
		model, sizeof(*collector), (struct weir_consumer){ collect_item });

	collector->stream = &fixture->output;
	weir_sink_destroy(fixture->chain);
	fixture->chain = &model->sink;
	weir_detail_init(&fixture->detail);
	assert_ok(weir_filter_add(model, &fixture->selection, &fixture->detail));
}

static void keep_time(struct fixture *fixture, uint64_t since, uint64_t until)
{
	fixture->selection.since = since;
	fixture->selection.until = until;
	fixture->selection.has_until = true;
	add_filter(fixture);
}

/* Runs the chain, and names what came out, such as "thread@1 enter@2". */
static const char *outline(struct fixture *fixture)
{
	static const char *const names[UINT8_MAX + 1] = {
		[WEIR_RECORD_ENTER] = "enter",	  [WEIR_RECORD_EXIT] = "exit",
		[WEIR_RECORD_THREAD] = "thread",  [WEIR_RECORD_EXEC] = "exec",
		[WEIR_RECORD_THREAD_END] = "end", [WEIR_RECORD_HIT] = "hit",
		[WEIR_RECORD_NAME] = "name",	  [WEIR_RECORD_MAPPING] = "mapping",
		[WEIR_RECORD_NOTICE] = "notice",  [WEIR_RECORD_GATE] = "gate",
	};

	feed(fixture->chain, &fixture->input);
	assert_ok(fixture->chain->finish(fixture->chain));
	weir_for_each_record(record, &fixture->output) {
		if (names[record->type])
			weir_buffer_printf(&fixture->outline, "%s%s@%llu",
					   fixture->outline.size ? " " : "", names[record->type],
					   record->time);
	}
	return fixture->outline.data;
}

static void add_call(struct fixture *fixture, uint64_t start, uint64_t end, int number,
		     int64_t result)
{
	add_enter(&fixture->input, start, SHELL, number);
	add_exit(&fixture->input, end, SHELL, number, result);
}

static void add_malloc(struct fixture *fixture, uint64_t time, uint64_t size)
{
	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	const struct weir_hit hit = { HEADER(HIT, struct weir_hit, time, SHELL), MALLOC };
	const uint64_t arguments[WEIR_ARGUMENT_COUNT] = { size };

	weir_builder_start(&built, &hit.header, sizeof(hit));
	weir_builder_add(&built, WEIR_PIECE_FIELDS, 0, arguments, sizeof(arguments));
	add(&fixture->input, weir_builder_record(&built));
}

static void keep_events(struct fixture *fixture, const char *spec)
{
	assert_ok(weir_matcher_add(fixture->matcher, spec));
	fixture->selection.matcher = fixture->matcher;
	add_filter(fixture);
}

static void events_are_chosen_by_name_and_condition(void **state)
{
	FIXTURE(fixture);

	add_call(&fixture, 2, 3, SYS_read, 0);
	add_call(&fixture, 4, 5, SYS_write, 0);
	add_malloc(&fixture, 6, 10);
	add_malloc(&fixture, 7, 2000);
	assert_ok(weir_matcher_add(fixture.matcher, "call:* if arg0 > 1K"));
	keep_events(&fixture, "syscall:write,close");
	assert_string_equal(outline(&fixture), "thread@1 enter@4 exit@5 hit@7");
}

static void a_condition_on_the_result_holds_the_enter_back(void **state)
{
	FIXTURE(fixture);

	add_call(&fixture, 2, 3, SYS_read, -2);
	add_call(&fixture, 4, 50, SYS_read, 0);
	add_enter(&fixture.input, 60, SHELL, SYS_read);
	add_process(&fixture.input, 61, OTHER, 0, "other");
	add_exit(&fixture.input, 90, SHELL, SYS_read, -2);
	add_enter(&fixture.input, 91, SHELL, SYS_exit);
	keep_events(&fixture, "syscall if errno == 2 && duration > 10");
	assert_string_equal(outline(&fixture), "thread@1 thread@61 enter@60 exit@90");
}

static void events_without_the_facts_fail_a_common_condition(void **state)
{
	FIXTURE(fixture);

	add_call(&fixture, 2, 3, SYS_read, 0);
	add_malloc(&fixture, 4, 1);
	assert_ok(weir_matcher_require(fixture.matcher, "errno == 0"));
	fixture.selection.matcher = fixture.matcher;
	add_filter(&fixture);
	assert_string_equal(outline(&fixture), "thread@1 enter@2 exit@3");
}

static void a_new_name_outlives_the_record_that_brought_it(void **state)
{
	FIXTURE(fixture);
	const struct weir_exit exit = { HEADER(EXIT, struct weir_exit, 3, SHELL), { SYS_prctl } };

	add_call(&fixture, 1, 1, SYS_read, 0);
	add_enter(&fixture.input, 2, SHELL, SYS_prctl);
	add_named(&fixture.input, &exit.header, "worker");
	add_call(&fixture, 4, 5, SYS_read, 0);
	keep_events(&fixture, "syscall:read if comm == \"worker\"");
	assert_string_equal(outline(&fixture), "thread@1 name@3 enter@4 exit@5");
}

static void specs_that_fit_no_event_are_refused(void **state)
{
	static const char *const cases[][2] = {
		{ "cycles", "'cycles' fits none of the recorded events: syscall, call:malloc" },
		{ "flock", "did you mean 'syscall:flock'?" },
		{ "flock if duration > 1s", "did you mean 'syscall:flock if duration > 1s'?" },
		{ "call:maloc", "did you mean 'call:malloc'?" },
		{ "call:malloc if $rdi", "uses registers" },
		{ "call:malloc if old", "old" },
	};

	for (size_t index = 0; index < WEIR_COUNT(cases); index++) {
		FIXTURE(fixture);
		struct weir_error *error = NULL;

		keep_events(&fixture, cases[index][0]);
		weir_for_each_record(record, &fixture.input)
			error = error ?: fixture.chain->write(fixture.chain, record);
		assert_error_says(error, cases[index][1]);
	}
}

static void what_is_left_out_counts_as_filtered(void **state)
{
	FIXTURE(fixture);
	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	const struct weir_ledger ledger = { HEADER(LEDGER, struct weir_ledger, 9, 0) };
	const struct weir_ledger_row row = { .produced = 5, .delivered = 3, .filtered = 2 };

	add_call(&fixture, 2, 3, SYS_read, 0);
	add_call(&fixture, 4, 5, SYS_write, 0);
	add_call(&fixture, 6, 7, SYS_write, 0);
	weir_builder_start(&built, &ledger.header, sizeof(ledger));
	weir_builder_add(&built, WEIR_PIECE_LEDGER_ROW, WEIR_EVENT_SYSCALL, &row, sizeof(row));
	add(&fixture.input, weir_builder_record(&built));
	keep_events(&fixture, "syscall:read");
	outline(&fixture);

	const struct weir_ledger_row expected = { .produced = 5, .delivered = 1, .filtered = 4 };
	assert_memory_equal(fixture.output.data + fixture.output.size - sizeof(row), &expected,
			    sizeof(row));
}

static void a_time_range_starts_with_what_is_still_going_on(void **state)
{
	FIXTURE(fixture);
	const struct weir_gate_edge gate = { HEADER(GATE, struct weir_gate_edge, 6, SHELL),
					     .raised = true, .depth = 1 };

	add_process(&fixture.input, 2, CHILD, SHELL, "gone");
	add_end(&fixture.input, 3, CHILD, 0);
	add_call(&fixture, 4, 5, SYS_read, 0);
	add(&fixture.input, &gate.header);
	add_call(&fixture, 7, 15, SYS_read, 0);
	add_call(&fixture, 21, 22, SYS_read, 0);
	keep_time(&fixture, 10, 20);
	assert_string_equal(outline(&fixture), "thread@1 gate@6 enter@7 exit@15");
}

static void a_picture_gets_the_end_of_what_is_going_on_at_the_end_of_its_range(void **state)
{
	for (int late = 0; late <= 1; late++) {
		FIXTURE(fixture);

		add_hit(&fixture.input, 12, SHELL, MALLOC, 0, 0, 0);
		add_call(&fixture, 15, 30, SYS_read, 0);
		add_hit(&fixture.input, 31, SHELL, MALLOC, WEIR_HIT_RETURN, 0, 19);
		add_call(&fixture, 32, 33, SYS_read, 0);
		fixture.selection.keeps_late_ends = late;
		keep_time(&fixture, 10, 20);
		assert_string_equal(outline(&fixture),
				    late ? "thread@1 hit@12 enter@15 exit@30 hit@31"
					 : "thread@1 hit@12 enter@15");
	}
}

static void a_process_comes_with_the_mappings_that_it_inherits(void **state)
{
	const struct weir_mapping mapping = { HEADER(MAPPING, struct weir_mapping, 2, SHELL) };
	const uint32_t wanted = CHILD;

	for (int descendants = 0; descendants <= 1; descendants++) {
		FIXTURE(fixture);

		add(&fixture.input, &mapping.header);
		add_call(&fixture, 3, 4, SYS_read, 0);
		add_process(&fixture.input, 5, CHILD, SHELL, "child");
		add_process(&fixture.input, 6, OTHER, CHILD, "grandchild");
		add_end(&fixture.input, 7, OTHER, 0);
		add_process(&fixture.input, 8, OTHER, SHELL, "same pid");
		weir_buffer_append(&fixture.selection.ids, &wanted, sizeof(wanted));
		fixture.selection.descendants = descendants;
		add_filter(&fixture);
		assert_string_equal(outline(&fixture), descendants
							       ? "thread@5 mapping@5 thread@6 end@7"
							       : "thread@5 mapping@5");
	}
}

static void the_flight_recorder_saves_the_time_before_each_trigger(void **state)
{
	FIXTURE(fixture);
	const struct weir_flight_options options = { .duration = 10, .trigger = fixture.matcher };
	struct weir_flight *flight;

	add_call(&fixture, 2, 3, SYS_read, 0);
	add_tick(&fixture.input, 4, true);
	add_call(&fixture, 20, 21, SYS_read, 0);
	add_malloc(&fixture, 25, 1);
	add_call(&fixture, 30, 31, SYS_read, 0);
	add_call(&fixture, 40, 95, SYS_read, 0);
	assert_ok(weir_matcher_add(fixture.matcher, "call:malloc"));
	assert_ok(weir_flight_insert(&options, &fixture.chain, &flight));
	assert_string_equal(outline(&fixture),
			    "thread@1 notice@4 enter@20 exit@21 hit@25 enter@40 notice@40 exit@95");
}

static void the_flight_recorder_keeps_about_its_size(void **state)
{
	FIXTURE(fixture);
	const struct weir_flight_options options = { .size = 16 << 10 };
	const size_t calls = 100000;
	struct weir_flight *flight;
	uint64_t time = 1;

	/* Each call has two bytes that no compressor can save. */
	for (size_t call = 0; call < calls; call++, time += 1 + call * call * call % 65521)
		add_call(&fixture, time, time, SYS_read, 0);
	assert_ok(weir_flight_insert(&options, &fixture.chain, &flight));
	outline(&fixture);
	assert_in_range(count_type(&fixture.output, WEIR_RECORD_EXIT), options.size / 8,
			options.size / 2);
	assert_memory_equal(fixture.output.data + fixture.output.size - sizeof(struct weir_exit),
			    fixture.input.data + fixture.input.size - sizeof(struct weir_exit),
			    sizeof(struct weir_exit));
}

static void announce_ring(struct fixture *fixture)
{
	WEIR_CLEANUP(weir_tracepoint_release) struct weir_tracepoint ring = { 0 };
	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	const struct weir_event_info info = { HEADER(EVENT, struct weir_event_info, 0, 0), RING,
					      WEIR_EVENT_KIND_IO_URING };

	assert_ok(weir_io_uring_describe(&ring));
	weir_builder_start(&built, &info.header, sizeof(info));
	weir_builder_add_text(&built, WEIR_TEXT_NAME, "io_uring");
	weir_builder_add_text(&built, WEIR_TEXT_FORMAT, ring.format);
	fixture->input.size = 0;
	add_run(&fixture->input, 0);
	add(&fixture->input, weir_builder_record(&built));
}

static void add_operation(struct fixture *fixture, uint64_t time, const char *name, int result)
{
	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	const struct weir_hit hit = { HEADER(HIT, struct weir_hit, time, SHELL), RING,
				      WEIR_HIT_RETURN, .value = result };
	struct weir_io_uring_fields fields = { 0 };

	snprintf(fields.op, sizeof(fields.op), "%s", name);
	weir_builder_start(&built, &hit.header, sizeof(hit));
	weir_builder_add(&built, WEIR_PIECE_FIELDS, 0, &fields, sizeof(fields));
	add(&fixture->input, weir_builder_record(&built));
}

static void io_uring_has_the_facts_that_it_had_live(void **state)
{
	static const char *const cases[][2] = {
		{ "io_uring if op == \"READ\"", "hit@2 hit@3" },
		{ "io_uring if ret < 0", "hit@3 hit@4" },
		{ "io_uring if ret == -1", "hit@3 hit@4" },
		{ "io_uring if errno == ENOENT", "hit@4" },
	};

	for (size_t index = 0; index < WEIR_COUNT(cases); index++) {
		FIXTURE(fixture);

		announce_ring(&fixture);
		add_operation(&fixture, 2, "READ", 10);
		add_operation(&fixture, 3, "READ", -EBADF);
		add_operation(&fixture, 4, "OPENAT", -ENOENT);
		keep_events(&fixture, cases[index][0]);
		assert_string_equal(outline(&fixture) ?: "", cases[index][1]);
	}
}

static void a_call_that_was_unwound_has_a_duration_but_no_result(void **state)
{
	FIXTURE(fixture);

	add_hit(&fixture.input, 2, SHELL, MALLOC, WEIR_HIT_RETURN, 0, 1);
	add_hit(&fixture.input, 3, SHELL, MALLOC, WEIR_HIT_RETURN | WEIR_HIT_UNWOUND, 0, 1);
	add_hit(&fixture.input, 4, SHELL, MALLOC, WEIR_HIT_RETURN | WEIR_HIT_UNWOUND, 0, 99);
	assert_ok(weir_matcher_add(fixture.matcher, "call:malloc if duration > 10"));
	keep_events(&fixture, "call:malloc if ret == 0");
	assert_string_equal(outline(&fixture), "thread@1 hit@2 hit@4");
}

static void an_operation_counts_whether_or_not_it_has_completed(void **state)
{
	FIXTURE(fixture);
	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	const struct weir_ledger ledger = { HEADER(LEDGER, struct weir_ledger, 9, 0) };
	const struct weir_ledger_row row = { .produced = 3, .delivered = 3 };

	announce_ring(&fixture);
	add_hit(&fixture.input, 2, SHELL, RING, 0, 0, 0);
	add_operation(&fixture, 3, "READ", 0);
	add_operation(&fixture, 4, "READ", 0);
	weir_builder_start(&built, &ledger.header, sizeof(ledger));
	weir_builder_add(&built, WEIR_PIECE_LEDGER_ROW, RING, &row, sizeof(row));
	add(&fixture.input, weir_builder_record(&built));
	keep_time(&fixture, 4, UINT64_MAX);
	assert_string_equal(outline(&fixture), "hit@4");

	const struct weir_ledger_row expected = { .produced = 3, .delivered = 1, .filtered = 2 };
	assert_memory_equal(fixture.output.data + fixture.output.size - sizeof(row), &expected,
			    sizeof(row));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(events_are_chosen_by_name_and_condition),
		cmocka_unit_test(a_condition_on_the_result_holds_the_enter_back),
		cmocka_unit_test(events_without_the_facts_fail_a_common_condition),
		cmocka_unit_test(a_new_name_outlives_the_record_that_brought_it),
		cmocka_unit_test(specs_that_fit_no_event_are_refused),
		cmocka_unit_test(what_is_left_out_counts_as_filtered),
		cmocka_unit_test(a_time_range_starts_with_what_is_still_going_on),
		cmocka_unit_test(
			a_picture_gets_the_end_of_what_is_going_on_at_the_end_of_its_range),
		cmocka_unit_test(a_process_comes_with_the_mappings_that_it_inherits),
		cmocka_unit_test(the_flight_recorder_saves_the_time_before_each_trigger),
		cmocka_unit_test(the_flight_recorder_keeps_about_its_size),
		cmocka_unit_test(io_uring_has_the_facts_that_it_had_live),
		cmocka_unit_test(a_call_that_was_unwound_has_a_duration_but_no_result),
		cmocka_unit_test(an_operation_counts_whether_or_not_it_has_completed),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
