/* A thread that watches itself, with no ptrace, and steers its events without a syscall. */
#include "unit.h"

#include <poll.h>
#include <signal.h>

#include "capture/event/source.h"
#include "tracer/pipeline.h"

enum {
	SECOND_EVENT = 2
};

static volatile int unwritten;
static volatile int watched;
static struct weir_perf_source *source;
static volatile int signal_count;
static volatile int last_sender;

static void note_signal(int signal)
{
	signal_count++;
	last_sender = weir_perf_source_sender(source, gettid());
}

static struct weir_pipeline *create_watch(const char *condition)
{
	WEIR_AUTO_BUFFER struct weir_buffer events = { 0 };
	struct weir_pipeline *pipeline;

	if (geteuid())
		skip();
	weir_buffer_printf(&events, "watch:%p/4,watch:%p/4 if %s", &unwritten, &watched, condition);
	assert_ok(weir_pipeline_create(&pipeline));
	weir_detail_select_none(weir_pipeline_detail(pipeline));
	assert_ok(weir_pipeline_set(pipeline, "overflow", "drop"));
	assert_ok(weir_pipeline_set(pipeline, "event", events.data));
	return pipeline;
}

static void attach_to_this_thread(struct weir_pipeline *pipeline)
{
	assert_ok(weir_pipeline_attach(pipeline, &(pid_t){ gettid() }, 1));
	source = weir_pipeline_source(pipeline);
}

/* Ends the pipeline. `values` ends with a 0. */
static void assert_hits(struct weir_pipeline *pipeline, const int *values)
{
	const struct weir_record *record;

	weir_pipeline_stop(pipeline);
	do {
		assert_ok(weir_pipeline_next(pipeline, &record));
		if (!record)
			poll(&(struct pollfd){ weir_pipeline_fd(pipeline), POLLIN }, 1, -1);
		else if (record->type == WEIR_RECORD_HIT)
			assert_int_equal(((const struct weir_hit *)record)->value, *values++);
	} while (!record || record->type != WEIR_RECORD_LEDGER);
	assert_int_equal(*values, 0);
	weir_pipeline_destroy(pipeline);
}

static void a_manual_gate_nests(void **state)
{
	struct weir_pipeline *pipeline = create_watch("1");

	assert_ok(weir_event_set_add_manual_gate(weir_pipeline_events(pipeline), "section"));
	attach_to_this_thread(pipeline);
	volatile int32_t *gate = weir_perf_source_gate(source, 0, gettid());

	++*weir_perf_source_gate(source, 0, gettid() + 1);
	watched = 1;
	++*gate;
	watched = 2;
	++*gate;
	--*gate;
	watched = 3;
	--*gate;
	watched = 4;
	assert_hits(pipeline, (int[]){ 2, 3, 0 });
}

static void a_signal_names_its_event_which_can_be_armed_again(void **state)
{
	struct weir_pipeline *pipeline = create_watch("value % 10 == 0");

	sigaction(SIGTRAP, &(struct sigaction){ .sa_handler = note_signal }, NULL);
	assert_ok(weir_pipeline_set(pipeline, "signal", "TRAP"));
	assert_ok(weir_pipeline_set(pipeline, "limit", "1"));
	attach_to_this_thread(pipeline);
	for (int value = 1; value < 60; value++) {
		if (value == 35)
			assert_ok(weir_perf_source_rearm(source, SECOND_EVENT, 1));
		watched = value;
	}
	assert_int_equal(signal_count, 2);
	assert_int_equal(last_sender, SECOND_EVENT);
	assert_error_says(weir_perf_source_rearm(source, SECOND_EVENT + 1, 1), "has no limit");
	assert_hits(pipeline, (int[]){ 10, 40, 0 });
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_manual_gate_nests),
		cmocka_unit_test(a_signal_names_its_event_which_can_be_armed_again),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
