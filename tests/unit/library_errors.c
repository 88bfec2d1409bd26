/* Bad input to the library gets an errno and a message, and leaves the tracer usable. */
#include "library.h"

static void calls_that_need_a_target_or_a_record_say_so(void **state)
{
	uint64_t count;
	int64_t value;

	assert_string_equal(weir_tracer_error(tracer), "");
	assert_fails(weir_tracer_next(tracer, -1), EBADFD, "before there is a target");
	assert_fails(weir_tracer_raise(tracer, 0), EBADFD, "before there is a target");
	assert_fails(weir_tracer_sender(tracer, 0, SIGTRAP), EBADFD, "without a target");
	assert_fails(weir_tracer_get_integer(tracer, "pid", &value), EBADFD, "no record");
	assert_fails(weir_tracer_format(tracer, WEIR_FORM_TEXT, NULL, 0), EBADFD, "no record");
	assert_fails(weir_tracer_count(tracer, NULL, "lost", &count), EBADFD, "no ledger yet");
	assert_string_equal(weir_tracer_type(tracer), "");
	assert_traces_a_command();
	assert_int_equal(weir_tracer_next(tracer, -1), 0);
	assert_int_equal(weir_tracer_next(tracer, -1), 0);
	assert_fails(weir_tracer_get_string(tracer, "type", NULL, 0), EBADFD, "no record");
}

static void nothing_is_set_up_once_there_is_a_target(void **state)
{
	const char *too_late = "has a target already";
	int event = OK(weir_tracer_add_event(tracer, "syscall:exit_group"));

	OK(weir_tracer_spawn(tracer, COMMAND("true")));
	assert_fails(weir_tracer_set(tracer, "buffer", "1M"), EBADFD, too_late);
	assert_fails(weir_tracer_add_event(tracer, "cpu-clock"), EBADFD, too_late);
	assert_fails(weir_tracer_notify(tracer, event, SIGIO), EBADFD, too_late);
	assert_fails(weir_tracer_add_gate(tracer, "a", "b", 0), EBADFD, too_late);
	assert_fails(weir_tracer_add_function_gate(tracer, "a", 0), EBADFD, too_late);
	assert_fails(weir_tracer_add_manual_gate(tracer, 0), EBADFD, too_late);
	assert_fails(weir_tracer_guard(tracer, 0, event), EBADFD, too_late);
	assert_fails(weir_tracer_spawn(tracer, COMMAND("true")), EBADFD, too_late);
	assert_fails(weir_tracer_attach(tracer, 0), EBADFD, too_late);
	assert_fails(weir_tracer_open(tracer, SAMPLE_RECORDING), EBADFD, too_late);
	assert_fails(weir_tracer_arm(tracer, event, 1), EBADFD, "was not armed before");
	assert_fails(weir_tracer_lower(tracer, 0), EINVAL, "no manual gate");
	assert_fails(weir_tracer_sender(tracer, 0, SIGIO), ENOENT, "no event has sent");
	find(NULL);
	assert_int_equal(counted("syscall", "delivered"), 1);
}

static void bad_options_are_named(void **state)
{
	assert_fails(weir_tracer_set(tracer, "bufer", "1M"), ENOENT, "did you mean 'buffer'");
	assert_fails(weir_tracer_set(tracer, "debug", "bpf"), ENOENT, "no option 'debug'");
	assert_fails(weir_tracer_set(tracer, "buffer", "1K"), EINVAL, "from 16K");
	assert_fails(weir_tracer_set(tracer, "follow", "perhaps"), EINVAL, "follow: 'perhaps'");
	assert_fails(weir_tracer_set(tracer, "decode-fds", "x"), EINVAL, "none, path or all");
	assert_fails(weir_tracer_set(tracer, "string-limit", "-1"), EINVAL, "'-1'");
	assert_fails(weir_tracer_set(tracer, "buffer", NULL), EINVAL, "NULL");
	assert_fails(weir_tracer_set(tracer, NULL, "1"), EINVAL, "NULL");
	assert_traces_a_command();
}

static void bad_events_and_gates_leave_nothing_behind(void **state)
{
	assert_fails(weir_tracer_add_event(tracer, "cpu-clock,cpu-clok"), EINVAL, "cpu-clok");
	assert_fails(weir_tracer_add_event(tracer, NULL), EINVAL, "missing");
	assert_fails(weir_tracer_add_gate(tracer, "open", "cpu-clok", 0), EINVAL, "cpu-clok");
	assert_fails(weir_tracer_add_gate(tracer, NULL, "close", 0), EINVAL, "missing");
	assert_fails(weir_tracer_add_manual_gate(tracer, 6), EINVAL, "no flag 0x6");
	assert_fails(weir_tracer_notify(tracer, 0, SIGIO), EINVAL, "no event 0");
	assert_fails(weir_tracer_arm(tracer, -1, 1), EINVAL, "no event -1");
	assert_int_equal(weir_tracer_add_event(tracer, "syscall"), 0);
	assert_fails(weir_tracer_notify(tracer, 0, 65), EINVAL, "no signal 65");
	assert_fails(weir_tracer_guard(tracer, 0, 0), EINVAL, "no gate 0");
	assert_traces_a_command();
	assert_true(counted(NULL, "delivered") > 10);
}

static void gates_are_limited(void **state)
{
	for (int gate = 0; gate < 8; gate++)
		assert_int_equal(weir_tracer_add_manual_gate(tracer, 0), gate);
	assert_fails(weir_tracer_add_manual_gate(tracer, 0), EINVAL, "at most 8");
	assert_fails(weir_tracer_attach(tracer, 0), EINVAL, "at most 7");
	assert_fails(weir_tracer_spawn(tracer, COMMAND("true")), EINVAL, "WEIR_GATE_PER_PROCESS");
	assert_fails(weir_tracer_open(tracer, SAMPLE_RECORDING), EBADFD, "live target");
}

static void a_target_that_has_gone_can_be_replaced(void **state)
{
	struct child child = start_child(NULL);
	siginfo_t report;

	close(child.release);
	assert_int_equal(waitid(P_PID, child.pid, &report, WEXITED | WNOWAIT), 0);
	assert_fails(weir_tracer_attach(tracer, child.pid), ESRCH, "has ended");
	assert_exits_with(child.pid, 0);
	assert_fails(weir_tracer_attach(tracer, child.pid), ESRCH, "no such process");
	assert_fails(weir_tracer_attach(tracer, -1), EINVAL, "no pid");
	assert_fails(weir_tracer_spawn(tracer, COMMAND("no-such-command")), ENOENT, "in PATH");
	assert_fails(weir_tracer_spawn(tracer, (char *[]){ NULL }), EINVAL, "no words");
	assert_fails(weir_tracer_open(tracer, "no-such-file"), ENOENT, "no-such-file");
	assert_fails(weir_tracer_open(tracer, "/proc/self/exe"), EINVAL, "not a weir recording");
	assert_traces_a_command();
}

static void a_failed_attach_to_itself_does_not_make_the_next_trace_lossy(void **state)
{
	need_root();
	OK(weir_tracer_add_event(tracer, "syscall:exit_group"));
	OK(weir_tracer_set(tracer, "backend", "ptrace"));
	assert_fails(weir_tracer_attach(tracer, 0), EINVAL, "needs the BPF back end");
	assert_traces_a_command();
	assert_string_equal(string("events.0.guarantee"), "lossless");
}

static void an_unknown_function_is_found_out_at_the_start(void **state)
{
	OK(weir_tracer_add_event(tracer, "call:no_such_function"));
	assert_true(weir_tracer_spawn(tracer, COMMAND("true")) < 0);
	assert_non_null(strstr(weir_tracer_error(tracer), "no_such_function"));
}

static void an_event_can_be_armed_after_its_target_has_gone(void **state)
{
	need_root();
	int event = OK(weir_tracer_add_event(tracer, "page-faults"));
	int gate = OK(weir_tracer_add_manual_gate(tracer, WEIR_GATE_PER_PROCESS));

	OK(weir_tracer_arm(tracer, event, 1));
	assert_traces_a_command();
	OK(weir_tracer_arm(tracer, event, 1));
	OK(weir_tracer_raise(tracer, gate));
	weir_tracer_stop(tracer);
	assert_int_equal(weir_tracer_next(tracer, -1), 0);
}

static void unknown_keys_and_small_buffers_leave_the_record_in_place(void **state)
{
	const char *const unknown[] = { "",	     "nope",	  "type.",    ".type",
					"type.0",    "command.9", "command.", "command.-1",
					"command.x", "typ" };
	char small[sizeof("header")] = "x";
	uint64_t count;
	int64_t value;

	OK(weir_tracer_open(tracer, SAMPLE_RECORDING));
	assert_true(find("header"));
	for (size_t i = 0; i < sizeof(unknown) / sizeof(*unknown); i++)
		assert_fails(weir_tracer_get_string(tracer, unknown[i], NULL, 0), ENOENT,
			     "header record has no key");
	assert_fails(weir_tracer_get_integer(tracer, "type", &value), EINVAL, "no integer");
	assert_fails(weir_tracer_get_integer(tracer, "start", &value), EINVAL, "no integer");
	assert_fails(weir_tracer_get_integer(tracer, NULL, &value), EINVAL, "NULL");
	assert_fails(weir_tracer_format(tracer, 2, NULL, 0), EINVAL, "no form 2");
	assert_fails(weir_tracer_get_string(tracer, "type", small, 0), ERANGE, "7 are needed");
	assert_string_equal(small, "x");
	assert_fails(weir_tracer_get_string(tracer, "type", small, 6), ERANGE, "7 are needed");
	assert_string_equal(small, "");
	assert_fails(weir_tracer_format(tracer, WEIR_FORM_JSON, small, 7), ERANGE, "too small");
	assert_int_equal(weir_tracer_get_string(tracer, "type", small, 7), 6);
	assert_string_equal(small, "header");
	find(NULL);
	assert_fails(weir_tracer_count(tracer, "nope", "lost", &count), ENOENT, "no event 'nope'");
	assert_fails(weir_tracer_count(tracer, NULL, "event", &count), ENOENT, "no count 'event'");
}

static void a_tracer_that_could_not_be_created_is_out_of_memory(void **state)
{
	assert_string_equal(weir_tracer_error(NULL), "out of memory");
	assert_int_equal(weir_tracer_set(NULL, "buffer", "1M"), -ENOMEM);
	assert_int_equal(weir_tracer_next(NULL, 0), -ENOMEM);
	assert_int_equal(weir_tracer_raise(NULL, 0), -ENOMEM);
	weir_tracer_stop(NULL);
	weir_tracer_destroy(NULL);
}

int main(int count, char **words)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_with_tracer(calls_that_need_a_target_or_a_record_say_so),
		cmocka_unit_test_with_tracer(nothing_is_set_up_once_there_is_a_target),
		cmocka_unit_test_with_tracer(bad_options_are_named),
		cmocka_unit_test_with_tracer(bad_events_and_gates_leave_nothing_behind),
		cmocka_unit_test_with_tracer(gates_are_limited),
		cmocka_unit_test_with_tracer(a_target_that_has_gone_can_be_replaced),
		cmocka_unit_test_with_tracer(
			a_failed_attach_to_itself_does_not_make_the_next_trace_lossy),
		cmocka_unit_test_with_tracer(an_unknown_function_is_found_out_at_the_start),
		cmocka_unit_test_with_tracer(an_event_can_be_armed_after_its_target_has_gone),
		cmocka_unit_test_with_tracer(
			unknown_keys_and_small_buffers_leave_the_record_in_place),
		cmocka_unit_test(a_tracer_that_could_not_be_created_is_out_of_memory),
	};

	if (count > 1)
		cmocka_set_test_filter(words[1]);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
