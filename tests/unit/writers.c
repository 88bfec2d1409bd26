/* The decoders, the text and JSON writers and their filters, on made-up records. */
#include "records.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "analysis/counts.h"
#include "base/clock.h"
#include "filter/filter.h"
#include "output/json/json.h"
#include "output/json/value.h"
#include "output/table/answer.h"
#include "output/text/format.h"
#include "output/text/text.h"
#include "record/file.h"
#include "record/subcall.h"

enum {
	ADDRESS = 0x1000
};

struct fixture {
	struct weir_detail detail;
	struct weir_display display;
	struct weir_selection selection;
	const struct weir_count_options *counts;
	struct weir_buffer records;
	struct weir_buffer last; /* the newest record, which can still get pieces */
	struct weir_stream stream;
	uint64_t time;
};

static int set_up(void **state)
{
	struct fixture *fixture = calloc(1, sizeof(*fixture));

	weir_detail_init(&fixture->detail);
	fixture->display = weir_display_defaults(&fixture->detail);
	fixture->display.column = 0;
	fixture->stream.fd = -1;
	*state = fixture;
	return 0;
}

static int tear_down(void **state)
{
	struct fixture *fixture = *state;

	weir_buffer_release(&fixture->records);
	weir_buffer_release(&fixture->last);
	weir_buffer_release(&fixture->stream.buffer);
	weir_buffer_release(&fixture->selection.paths);
	free(fixture);
	return 0;
}

static void settle(struct fixture *fixture)
{
	if (fixture->last.size)
		add(&fixture->records, weir_builder_record(&fixture->last));
	fixture->last.size = 0;
}

static void begin(struct fixture *fixture, const struct weir_record *record)
{
	settle(fixture);
	weir_builder_copy(&fixture->last, record);
}

/* Records are a millisecond apart. */
#define RECORD(fixture, name, structure, tid, ...)                                             \
	begin(fixture,                                                                         \
	      &(structure){ HEADER(name, structure, (fixture)->time += WEIR_MILLISECOND, tid), \
			    __VA_ARGS__ }                                                      \
		       .header)
#define ENTER(fixture, tid, name, ...) \
	RECORD(fixture, ENTER, struct weir_enter, tid, { SYS_##name }, { __VA_ARGS__ })
#define EXIT(fixture, tid, value) RECORD(fixture, EXIT, struct weir_exit, tid, .result = (value))
#define START(fixture, tid) RECORD(fixture, THREAD, struct weir_thread_start, tid, 0)
#define END(fixture, tid, value) \
	RECORD(fixture, THREAD_END, struct weir_thread_end, tid, .status = (value))
#define MEMORY(fixture, text) \
	weir_builder_add(&(fixture)->last, WEIR_PIECE_MEMORY, ADDRESS, text, sizeof(text))

static void add_file(struct fixture *fixture, int fd, const char *path)
{
	WEIR_AUTO_BUFFER struct weir_buffer file = { 0 };

	weir_buffer_append(&file, &(struct weir_file){ .mode = S_IFREG }, sizeof(struct weir_file));
	weir_buffer_append_text(&file, path);
	weir_builder_add(&fixture->last, WEIR_PIECE_FILE, fd, file.data, file.size);
}

static const char *terminated(struct weir_buffer *buffer)
{
	weir_buffer_append_char(buffer, '\0');
	return buffer->data;
}

static const char *show(struct fixture *fixture, bool json)
{
	MODEL(model);

	settle(fixture);
	fixture->stream.buffer.size = 0;
	const struct weir_answer_options counting = { &fixture->stream, json, true, true,
						      fixture->counts };

	assert_ok(json ? weir_json_add(model, &fixture->display, &fixture->stream, NULL)
		       : weir_text_add(model, &fixture->display, &fixture->stream));
	if (fixture->counts)
		assert_ok(weir_answer_add(model, &weir_counts_analysis, counting));
	assert_ok(weir_filter_add(model, &fixture->selection, &fixture->detail));
	feed_all(sink, &fixture->records);
	return terminated(&fixture->stream.buffer);
}

#define assert_text(fixture, expected) assert_string_equal(show(fixture, false), expected)
#define assert_json_has(fixture, expected)                                                      \
	do {                                                                                    \
		if (!strstr(show(fixture, true), expected))                                     \
			fail_msg("expected %s in %s", expected, (fixture)->stream.buffer.data); \
	} while (0)

static void add_crossing_calls(struct fixture *fixture)
{
	START(fixture, 7);
	START(fixture, 8);
	ENTER(fixture, 7, read, 3, ADDRESS, 9);
	ENTER(fixture, 8, close, 4);
	EXIT(fixture, 8, -EBADF);
	EXIT(fixture, 7, 2);
	MEMORY(fixture, "hi");
}

static void a_call_that_is_crossed_is_unfinished_and_resumed(void **state)
{
	struct fixture *fixture = *state;

	add_crossing_calls(fixture);
	END(fixture, 8, 3 << 8);
	ENTER(fixture, 7, exit_group, 0);
	END(fixture, 7, 0);
	assert_text(fixture, "[pid     7] read(3,  <unfinished ...>\n"
			     "[pid     8] close(4) = -1 EBADF (Bad file descriptor)\n"
			     "[pid     7] <... read resumed>\"hi\", 9) = 2\n"
			     "[pid     8] +++ exited with 3 +++\n"
			     "exit_group(0) = ?\n"
			     "+++ exited with 0 +++\n");
}

static void a_status_holds_each_call_until_it_returns(void **state)
{
	struct fixture *fixture = *state;

	add_crossing_calls(fixture);
	fixture->selection.hidden_statuses = WEIR_STATUS_FAILED;
	assert_text(fixture, "[pid     7] read(3, \"hi\", 9) = 2\n");
	fixture->selection.hidden_statuses = WEIR_STATUS_SUCCESSFUL;
	assert_text(fixture, "[pid     8] close(4) = -1 EBADF (Bad file descriptor)\n");
}

static void a_killed_call_has_no_result(void **state)
{
	struct fixture *fixture = *state;

	ENTER(fixture, 7, read, 3, ADDRESS, 9);
	END(fixture, 7, SIGSEGV | 0x80);
	assert_text(fixture, "read(3,  <unfinished ...>) = ?\n"
			     "+++ killed by SIGSEGV (core dumped) +++\n");
	assert_json_has(fixture, "\"name\":\"read\",\"args\":{\"fd\":3}}\n{\"type\":\"exit\"");
}

static void execve_of_a_thread_goes_on_under_the_leader(void **state)
{
	struct fixture *fixture = *state;

	START(fixture, 7);
	ENTER(fixture, 8, execve, ADDRESS);
	weir_builder_record(&fixture->last)->pid = 7;
	MEMORY(fixture, "/x");
	RECORD(fixture, EXEC, struct weir_exec, 7, 8);
	EXIT(fixture, 7, 0);
	assert_text(fixture, "[pid     8] execve(\"/x\", NULL, NULL <pid changed to 7 ...>\n"
			     "+++ superseded by execve in pid 8 +++\n"
			     "<... execve resumed>) = 0\n");
	assert_json_has(fixture,
			"\"tid\":7,\"comm\":\"\",\"duration\":2000000,\"name\":\"execve\"");
}

static void losses_and_parks_show_where_they_happened(void **state)
{
	struct fixture *fixture = *state;

	ENTER(fixture, 7, close, 1);
	RECORD(fixture, LOST, struct weir_lost, 0, 12);
	ENTER(fixture, 7, close, 2);
	EXIT(fixture, 7, 0);
	RECORD(fixture, PARK, struct weir_park, 7, 1500000);
	ENTER(fixture, 7, close, 3);
	begin(fixture, &(struct weir_record)HEADER(DETACH, struct weir_record, 0, 7));
	assert_text(fixture, "close(1 <unfinished ...>\n"
			     "+++ lost 12 syscall events +++\n"
			     "close(2) = 0\n"
			     "--- parked by weir for 0.001500 s ---\n"
			     "close(3 <detached ...>\n");
	assert_json_has(fixture,
			"{\"type\":\"lost\",\"time\":2000000,\"event\":\"syscall\",\"count\":12}");
}

static void times_follow_the_clock_of_the_run(void **state)
{
	struct fixture *fixture = *state;

	RECORD(fixture, RUN, struct weir_run, 0, 86399 * WEIR_SECOND, .utc_offset = -3600);
	ENTER(fixture, 7, close, 1);
	EXIT(fixture, 7, 0);
	END(fixture, 7, 0);
	fixture->display.clock = WEIR_CLOCK_TIME;
	fixture->display.clock_digits = 3;
	fixture->display.relative = (struct weir_shown_time){ true, 6 };
	fixture->display.duration = (struct weir_shown_time){ true, 9 };
	assert_text(fixture, "22:59:59.001 (+     0.000000) close(1) = 0 <0.001000000>\n"
			     "22:59:59.003 (+     0.002000) +++ exited with 0 +++\n");
}

static void colour_does_not_move_the_results(void **state)
{
	struct fixture *fixture = *state;

	ENTER(fixture, 7, close, 1);
	EXIT(fixture, 7, 0);
	fixture->display.column = 12;
	fixture->display.colour = true;
	assert_text(fixture, "\033[1mclose\033[0m(1)    = 0\n");
}

static void a_path_selects_calls_by_name_and_by_descriptor(void **state)
{
	struct fixture *fixture = *state;

	for (int fd = 3; fd < 5; fd++) {
		ENTER(fixture, 7, openat, AT_FDCWD, ADDRESS);
		weir_builder_add(&fixture->last, WEIR_PIECE_MEMORY, ADDRESS, fd == 3 ? "/a" : "/b",
				 3);
		EXIT(fixture, 7, fd);
		ENTER(fixture, 7, close, fd);
		add_file(fixture, fd, fd == 3 ? "/a" : "/ab");
		EXIT(fixture, 7, 0);
	}
	fixture->detail.fds = WEIR_FD_PATH;
	weir_buffer_append(&fixture->selection.paths, "/a", sizeof("/a"));
	assert_text(fixture, "openat(AT_FDCWD, \"/a\", O_RDONLY) = 3\nclose(3) = 0\n");
}

static void memory_that_was_not_captured_is_an_address(void **state)
{
	struct fixture *fixture = *state;

	ENTER(fixture, 7, write, 1, ADDRESS, UINT64_MAX);
	EXIT(fixture, 7, -EFAULT);
	assert_text(fixture, "write(1, 0x1000, 18446744073709551615) = -1 EFAULT (Bad address)\n");
	assert_json_has(fixture, "{\"fd\":1,\"buf_address\":\"0x1000\","
				 "\"count_big\":\"18446744073709551615\"},"
				 "\"ret\":-1,\"errno\":\"EFAULT\"}");
}

static void a_greater_limit_shows_what_was_captured(void **state)
{
	struct fixture *fixture = *state;

	ENTER(fixture, 7, write, 1, ADDRESS, 20);
	MEMORY(fixture, "short");
	EXIT(fixture, 7, 20);
	assert_text(fixture, "write(1, \"short\\0\"..., 20) = 20\n");
}

static void json_has_arguments_as_structure(void **state)
{
	struct fixture *fixture = *state;

	ENTER(fixture, 7, openat, AT_FDCWD, ADDRESS, O_WRONLY | O_CREAT | 1 << 30, 0644);
	MEMORY(fixture, "/x");
	EXIT(fixture, 7, 3);
	add_file(fixture, 3, "/x");
	ENTER(fixture, 7, write, 1, ADDRESS, 5);
	MEMORY(fixture, "hello");
	EXIT(fixture, 7, 5);
	fixture->detail.string_limit = 2;
	fixture->detail.fds = fixture->display.fds = WEIR_FD_PATH;
	assert_json_has(fixture, "{\"dirfd\":-100,\"path\":\"/x\","
				 "\"flags\":[\"O_WRONLY\",\"O_CREAT\",\"0x40000000\"],"
				 "\"mode\":\"0644\"},\"ret\":3,\"ret_path\":\"/x\"}");
	assert_json_has(fixture, "\"buf\":\"he\",\"buf_cut\":true,\"count\":5}");
}

static void json_announces_a_blocked_call_once(void **state)
{
	struct fixture *fixture = *state;

	ENTER(fixture, 7, close, 1);
	RECORD(fixture, TICK, struct weir_tick, 0, false);
	EXIT(fixture, 7, 0);
	assert_null(strstr(show(fixture, true), "syscall_enter"));
	ENTER(fixture, 7, close, 2);
	RECORD(fixture, TICK, struct weir_tick, 0, true);
	RECORD(fixture, TICK, struct weir_tick, 0, true);
	EXIT(fixture, 7, 0);
	const char *announced = strstr(show(fixture, true), "syscall_enter");

	assert_non_null(announced);
	assert_null(strstr(announced + 1, "syscall_enter"));
}

static void json_strings_are_utf8_and_keep_every_byte(void **state)
{
	static const char *const cases[][2] = {
		{ "a\"\\\n\033\177", "a\\\"\\\\\\n\\u001b\\u007f" },
		{ "\xc3\xa9\xf0\x9f\x90\x9f", "\xc3\xa9\xf0\x9f\x90\x9f" },
		{ "\xc2\x9b\xe2\x80\xa8", "\\u009b\\u2028" },
		{ "\xff\xc3", "\\uefff\\uefc3" },
		{ "\xc0\x80", "\\uefc0\\uef80" },
		{ "\xed\xa0\x80", "\\uefed\\uefa0\\uef80" },
		{ "\xf4\x90\x80\x80", "\\ueff4\\uef90\\uef80\\uef80" },
		{ "\xee\xbf\xbf", "\\uefee\\uefbf\\uefbf" },
	};

	for (size_t i = 0; i < WEIR_COUNT(cases); i++) {
		WEIR_AUTO_BUFFER struct weir_buffer out = { 0 };

		weir_json_escape(&out, cases[i][0], strlen(cases[i][0]));
		assert_string_equal(terminated(&out), cases[i][1]);
	}
}

static void counts_are_in_the_table_of_strace(void **state)
{
	struct fixture *fixture = *state;
	struct weir_count_options counts = weir_count_defaults;

	add_crossing_calls(fixture);
	counts.wall_clock = true;
	fixture->counts = &counts;
	assert_text(fixture, "% time     seconds  usecs/call     calls    errors syscall\n"
			     "------ ----------- ----------- --------- --------- ----------------\n"
			     " 75.00    0.003000        3000         1           read\n"
			     " 25.00    0.001000        1000         1         1 close\n"
			     "------ ----------- ----------- --------- --------- ----------------\n"
			     "100.00    0.004000        2000         2         1 total\n");
}

static void one_call_can_be_formatted_alone(void **state)
{
	struct fixture *fixture = *state;
	const struct weir_exit exit = { HEADER(EXIT, struct weir_exit, 0, 7) };
	const char *expected = "close(1) = 0\n";
	struct weir_text_formatter *formatter;
	MODEL(model);

	ENTER(fixture, 7, close, 1);
	settle(fixture);
	assert_ok(weir_text_add(model, &fixture->display, &fixture->stream));
	assert_ok(weir_text_formatter_create(model, &fixture->display, true, &formatter));
	feed(sink, &fixture->records);
	const struct weir_buffer *line = weir_text_format(
		formatter, &(struct weir_item){ WEIR_RECORD_EXIT, false, &exit.header,
						weir_model_thread(model, 7) });

	assert_int_equal(line->size, strlen(expected));
	assert_memory_equal(line->data, expected, line->size);
	weir_text_formatter_destroy(formatter);
}

/* Every row of both ABIs, with pointers and counts that all lead into one small piece. */
static void every_call_stays_in_bounds_and_on_its_line(void **state)
{
	static const uint64_t registers[] = { ADDRESS, 1, 2, UINT32_MAX };
	struct fixture *fixture = *state;
	uint64_t memory[64];
	size_t calls = 0, lines = 0;

	for (size_t i = 0; i < WEIR_COUNT(memory); i++)
		memory[i] = i % 2 ? i : ADDRESS;
	for (int call = 0; call < WEIR_ABI_COUNT * WEIR_SYSCALL_NUMBERS; call++) {
		for (unsigned int turn = 0; turn < 16; turn++, calls++) {
			uint64_t first = registers[turn % 4], second = registers[turn / 4];

			RECORD(fixture, ENTER, struct weir_enter, 7, { call / 2, call % 2 },
			       { first, second, first, second, first, second });
			weir_builder_add(&fixture->last, WEIR_PIECE_MEMORY, ADDRESS, memory,
					 sizeof(memory));
			EXIT(fixture, 7, second);
			weir_builder_add(&fixture->last, WEIR_PIECE_MEMORY, ADDRESS, memory,
					 sizeof(memory));
		}
	}
	fixture->display.quiet = WEIR_QUIET_ALL;
	for (const char *next = show(fixture, false); (next = strchr(next, '\n')); next++)
		lines++;
	assert_int_equal(lines, calls);
}

/* As both back ends do it. */
static void add_i386_call(struct fixture *fixture, int number)
{
	struct weir_enter enter = { HEADER(ENTER, struct weir_enter, 0, 7),
				    { number, WEIR_ABI_I386 },
				    { 1, 2, 3, 4, 5, 6 } };
	const struct weir_subcall subcall = weir_subcall_find(number, enter.args);

	if (subcall.number) {
		weir_subcall_unpack(&subcall, (const __u32[WEIR_SUBCALL_WORDS]){ 0 }, enter.args);
		enter.call.number = subcall.number;
	}
	begin(fixture, &enter.header);
	EXIT(fixture, 7, -ENOSYS);
}

static void a_program_cannot_pass_the_number_of_a_subcall(void **state)
{
	struct fixture *fixture = *state;
	WEIR_AUTO_BUFFER struct weir_buffer expected = { 0 };

	fixture->display.numbers = true;
	fixture->display.quiet = WEIR_QUIET_PERSONALITY;
	for (int number = WEIR_SUBCALL_FIRST - 1; number <= WEIR_SUBCALL_LAST + 1; number++) {
		add_i386_call(fixture, number);
		weir_buffer_printf(&expected,
				   "[%4d] syscall_%#x(0x1, 0x2, 0x3, 0x4, 0x5, 0x6) = -1 ENOSYS "
				   "(Function not implemented)\n",
				   number, number);
	}
	assert_text(fixture, expected.data);
}

static void seccomp_knows_no_subcall(void **state)
{
	const uint32_t seccomp_code = 1, i386 = 0x40000003;
	const uint32_t info[] = { SIGSYS, 0, seccomp_code, 0, 0, 0, WEIR_SUBCALL_SOCKET + 1, i386 };
	struct weir_signal signal = { HEADER(SIGNAL, struct weir_signal, 0, 7) };
	struct fixture *fixture = *state;

	memcpy(signal.info, info, sizeof(info));
	begin(fixture, &signal.header);
	assert_text(fixture, "--- SIGSYS {si_signo=SIGSYS, si_code=SYS_SECCOMP, si_call_addr=NULL, "
			     "si_syscall=961, si_arch=AUDIT_ARCH_I386} ---\n");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(a_call_that_is_crossed_is_unfinished_and_resumed,
						set_up, tear_down),
		cmocka_unit_test_setup_teardown(a_status_holds_each_call_until_it_returns, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(a_killed_call_has_no_result, set_up, tear_down),
		cmocka_unit_test_setup_teardown(execve_of_a_thread_goes_on_under_the_leader, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(losses_and_parks_show_where_they_happened, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(times_follow_the_clock_of_the_run, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(colour_does_not_move_the_results, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(a_path_selects_calls_by_name_and_by_descriptor,
						set_up, tear_down),
		cmocka_unit_test_setup_teardown(memory_that_was_not_captured_is_an_address, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(a_greater_limit_shows_what_was_captured, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(json_has_arguments_as_structure, set_up, tear_down),
		cmocka_unit_test_setup_teardown(json_announces_a_blocked_call_once, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(json_strings_are_utf8_and_keep_every_byte, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(counts_are_in_the_table_of_strace, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(one_call_can_be_formatted_alone, set_up, tear_down),
		cmocka_unit_test_setup_teardown(every_call_stays_in_bounds_and_on_its_line, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(a_program_cannot_pass_the_number_of_a_subcall,
						set_up, tear_down),
		cmocka_unit_test_setup_teardown(seccomp_knows_no_subcall, set_up, tear_down),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
