#include "unit.h"

#include <errno.h>
#include <event-parse.h>
#include <fnmatch.h>
#include <sys/user.h>

#include "base/buffer.h"
#include "evaluate.h"
#include "event/condition_parser.h"
#include "record/event.h"

static const struct weir_vocabulary everything = { "test", ~0U };

static enum weir_verdict judge(const char *text, const struct weir_vocabulary *vocabulary,
			       const struct weir_facts *facts)
{
	struct weir_condition condition;

	assert_ok(weir_condition_parse(text, 0, vocabulary, &condition));
	return weir_condition_evaluate(&condition, facts, NULL);
}

static void assert_holds(const char *text, const struct weir_vocabulary *vocabulary,
			 const struct weir_facts *facts)
{
	WEIR_AUTO_BUFFER struct weir_buffer opposite = { 0 };

	weir_buffer_printf(&opposite, "!(%s)", text);
	if (judge(text, vocabulary, facts) != WEIR_VERDICT_TRUE ||
	    judge(opposite.data, vocabulary, facts) != WEIR_VERDICT_FALSE)
		fail_msg("expected '%s' to hold", text);
}

static void assert_refused(const char *text, const char *message)
{
	struct weir_vocabulary vocabulary = { "call:f",
					      weir_vocabulary_groups(WEIR_EVENT_KIND_CALL) };
	struct weir_condition condition;

	assert_error_says(weir_condition_parse(text, 0, &vocabulary, &condition), message);
}

static void assert_value(const char *text, long value, const struct weir_facts *facts)
{
	WEIR_AUTO_BUFFER struct weir_buffer equation = { 0 };

	weir_buffer_printf(&equation, "(%s) == %ld", text, value);
	assert_holds(equation.data, &everything, facts);
}

#define ASSERT_AS_IN_C(expression) assert_value(#expression, expression, &facts)
#pragma GCC diagnostic ignored "-Wparentheses"

static void operators_agree_with_the_compiler(void **state)
{
	static const long values[] = { -1000, -7, -1, 1, 2, 63, 0x7fffffff };

	for (size_t pair = 0; pair < WEIR_COUNT(values) * WEIR_COUNT(values); pair++) {
		long arg0 = values[pair / WEIR_COUNT(values)];
		long arg1 = values[pair % WEIR_COUNT(values)];
		struct weir_facts facts = { .args = { arg0, arg1 } };

		ASSERT_AS_IN_C(arg0 + arg1 * 3 - 4 - arg0);
		ASSERT_AS_IN_C(arg0 / arg1 * 1000 + arg0 % arg1);
		ASSERT_AS_IN_C(arg0 >> 2 ^ (arg1 & 255) << 3 | 5 & ~arg0);
		ASSERT_AS_IN_C((arg0 < arg1) + 2 * (arg0 <= arg1) + 4 * (arg0 > -arg1));
		ASSERT_AS_IN_C(arg0 >= arg1 || arg0 != 1 && !(arg1 - 2));
		ASSERT_AS_IN_C(arg0 > 0 ? arg1 : arg1 < 0 ? 7 : 010);
		ASSERT_AS_IN_C((unsigned long)arg0 > 100);
		ASSERT_AS_IN_C((unsigned long)arg0 / 3 >> 4);
		ASSERT_AS_IN_C((short)arg0 + (unsigned char)arg1 + 'a');
	}
}

static void units_and_constants_have_their_values(void **state)
{
	struct weir_facts facts = { .duration = 10000001, .args = { 0xffffff9c } };

	weir_facts_set_syscall_result(&facts, -ENOENT);
	facts.registers[offsetof(struct user_regs_struct, rdi) / sizeof(long)] = 0xffffffff;
	assert_holds("1M == 1048576 && 1.5K == 1536 && 2us == 2000 && 1s == 1000ms", &everything,
		     &facts);
	assert_holds("duration > 10ms && ret == -1 && errno == ENOENT", &everything, &facts);
	assert_holds("(int)arg0 == -100 && SIGKILL == 9", &everything, &facts);
	assert_holds("$rdi == 0xffffffff && $edi == -1", &everything, &facts);
}

static void division_by_zero_is_a_fault_unless_skipped(void **state)
{
	struct weir_facts facts = { .args = { 0, INT64_MIN } };

	assert_int_equal(judge("1 / arg0 || 1", &everything, &facts), WEIR_VERDICT_FAULT);
	assert_int_equal(judge("!(1 % arg0)", &everything, &facts), WEIR_VERDICT_FAULT);
	assert_holds("arg0 == 0 || 1 / arg0", &everything, &facts);
	assert_holds("arg1 / -1 == arg1", &everything, &facts);
}

static void watched_values_keep_their_type(void **state)
{
	struct weir_vocabulary watch = { "watch", WEIR_FACTS_VALUE, 2, WEIR_EVENT_SIGNED };
	struct weir_facts facts = { .value = 0xfffc, .old = 1 };
	const double doubles[] = { -2.5, 0.125 };
	const float single = 0.1F;

	assert_holds("value == -4 && value < old", &watch, &facts);
	watch.value_flags = 0;
	assert_holds("value == 65532 && value > -1", &watch, &facts);
	watch = (struct weir_vocabulary){ "watch", WEIR_FACTS_VALUE, 8, WEIR_EVENT_FLOAT };
	memcpy(&facts.value, &doubles[0], sizeof(double));
	memcpy(&facts.old, &doubles[1], sizeof(double));
	assert_holds("value < -2 && -3 < value && value < old && old == 1.25e-1", &watch, &facts);
	watch.value_size = sizeof(single);
	memcpy(&facts.value, &single, sizeof(single));
	assert_holds("value == 0.1 && value > 0", &watch, &facts);
}

static void tracepoint_fields_and_text_are_compared(void **state)
{
	static const char format[] =
		"name: demo\nID: 1\nformat:\n"
		"\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n\n"
		"\tfield:int pid;\toffset:8;\tsize:4;\tsigned:1;\n"
		"\tfield:__data_loc char[] path;\toffset:12;\tsize:4;\tsigned:0;\n"
		"\tfield:unsigned short pair[2];\toffset:16;\tsize:4;\tsigned:0;\n\n"
		"print fmt: \"%d\", REC->pid\n";
	const struct {
		int header[2], pid, path;
		short pair[2];
		char text[20];
	} fields = { { 0 }, -3, 20 | 19 << 16, { 5, 6 }, "/usr/lib/something" };
	struct weir_vocabulary vocabulary = everything;
	struct weir_facts facts = { .pid = 9, .comm = "eight678" };
	struct tep_handle *handle = tep_alloc();

	assert_int_equal(
		tep_parse_format(handle, &vocabulary.tracepoint, format, strlen(format), "x"), 0);
	memcpy(facts.fields, &fields, sizeof(fields));
	assert_holds("pid == -3 && pair[1] == 6", &vocabulary, &facts);
	assert_holds("path == \"/usr/lib/something\" && path != \"/usr/lib\"", &vocabulary, &facts);
	assert_holds("1 + ('eight678' == comm) == 2 && comm != \"eight67\"", &vocabulary, &facts);
	tep_free(handle);
}

static void errors_point_at_the_column(void **state)
{
	assert_refused("arg0 > ", "column 8: expected a name");
	assert_refused("arg0 = 1", "column 6: '=' does not compare");
	assert_refused("(arg0 > 1", "column 10: expected ')'");
	assert_refused("arg0 1", "column 6: expected an operator");
	assert_refused("1 + durration",
		       "column 5: call:f has no 'durration'; did you mean 'duration'?");
	assert_refused("value > 1", "has no 'value'; it has arg0");
	assert_refused("arg0 > 10parsecs", "column 8: '10parsecs' is not a number");
	assert_refused("arg0 > 99999999999999999999", "does not fit");
	assert_refused("pid == \"x\"", "column 8: only a text");
	assert_refused("arg0 > 1.5", "column 8: a floating-point");
	assert_refused("comm == \"x", "column 9: this quotation mark");
	assert_refused("comm == \"a name that is too long\"", "at most 15 bytes");
}

static void size_is_bounded(void **state)
{
	static const char *const cases[][2] = {
		{ "(", "nested too deeply" },	{ "!", "nested too deeply" },
		{ "1+(", "nested too deeply" }, { "1?1:", "nested too deeply" },
		{ "1+", "too long" },
	};

	for (size_t index = 0; index < WEIR_COUNT(cases); index++) {
		WEIR_AUTO_BUFFER struct weir_buffer text = { 0 };

		for (int count = 0; count < 100000; count++)
			weir_buffer_append_text(&text, cases[index][0]);
		weir_buffer_printf(&text, "1");
		assert_refused(text.data, cases[index][1]);
	}
}

static void spell(char *text, const char *alphabet, unsigned number)
{
	for (size_t base = strlen(alphabet); number; number = (number - 1) / base)
		*text++ = alphabet[(number - 1) % base];
	*text = '\0';
}

static void assert_glob(const char *pattern, const char *text)
{
	struct weir_facts facts = {};
	char condition[64];

	snprintf(facts.comm, sizeof(facts.comm), "%s", text);
	snprintf(condition, sizeof(condition), "comm ~ \"%s\"", pattern);
	if (judge(condition, &everything, &facts) != !fnmatch(pattern, text, 0))
		fail_msg("'%s' and fnmatch disagree on '%s'", condition, text);
}

static void globs_agree_with_fnmatch(void **state)
{
	static const char *const sets[] = {
		"[a-b]", "[!a]*", "*[]/]", "[[:alpha:]]?", "a[", "\1*"
	};
	char pattern[16];
	char text[16];

	for (unsigned t = 0; t < 121; t++) {
		spell(text, "ab/", t);
		for (unsigned p = 0; p < 341; p++) {
			spell(pattern, "ab*?", p);
			assert_glob(pattern, text);
		}
		for (size_t i = 0; i < WEIR_COUNT(sets); i++)
			assert_glob(sets[i], text);
	}
	assert_glob("\1*", "\1a");
	assert_glob("a[", "a[");
	assert_refused("pid ~ \"a\"", "~ takes a text");
}

static void a_wildcard_takes_a_whole_character(void **state)
{
	static const struct {
		const char *condition, *text;
		bool is_true;
	} cases[] = {
		{ "comm ~ \"caf?\"", "café", true },
		{ "comm ~ \"caf??\"", "café", false },
		{ "comm ~ \"*??\"", "日", false },
		{ "comm ~ \"*??.txt\"", "日.txt", false },
		{ "comm ~ \"*[!a]?.c\"", "🙂.c", false },
		{ "comm ~ \"*??.txt\"", "é日本.txt", true },
		{ "comm ~ \"*本\"", "日本本", true },
		{ "comm ~ \"?本?\"", "日本🙂", true },
		{ "comm ~ \"[!a]t[!a]\"", "été", true },
		{ "comm ~ \"[a-z]t*\"", "été", false },
		{ "comm ~ \"????\"", "a\251\351b", true }, /* Latin-1 */
		{ "comm ~ \"*?\"", "a\251", true },
	};

	for (size_t i = 0; i < WEIR_COUNT(cases); i++) {
		struct weir_facts facts = {};

		snprintf(facts.comm, sizeof(facts.comm), "%s", cases[i].text);
		if (judge(cases[i].condition, &everything, &facts) != cases[i].is_true)
			fail_msg("'%s' is wrong on '%s'", cases[i].condition, cases[i].text);
	}
	assert_refused("comm ~ \"[éa]\"", "only ASCII");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(operators_agree_with_the_compiler),
		cmocka_unit_test(units_and_constants_have_their_values),
		cmocka_unit_test(division_by_zero_is_a_fault_unless_skipped),
		cmocka_unit_test(watched_values_keep_their_type),
		cmocka_unit_test(tracepoint_fields_and_text_are_compared),
		cmocka_unit_test(globs_agree_with_fnmatch),
		cmocka_unit_test(a_wildcard_takes_a_whole_character),
		cmocka_unit_test(errors_point_at_the_column),
		cmocka_unit_test(size_is_bounded),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
