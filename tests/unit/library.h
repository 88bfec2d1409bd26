/* What the tests of the public library share. */
#pragma once

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weir.h>

#include <cmocka.h>

#define COMMAND(...) ((char *[]){ __VA_ARGS__, NULL })
#define SAMPLE_RECORDING "tests/samples/version1.weir"

/* The tracer of the running test. */
static struct weir_tracer *tracer;

static inline long succeeded(long result, const char *call, int line)
{
	if (result < 0)
		fail_msg("line %d: %s: %s", line, call, weir_tracer_error(tracer));
	return result;
}
#define OK(call) succeeded(call, #call, __LINE__)

#define assert_fails(call, number, words)                                              \
	do {                                                                           \
		assert_int_equal(-(long)(call), number);                               \
		if (!strstr(weir_tracer_error(tracer), words))                         \
			fail_msg("'%s' lacks '%s'", weir_tracer_error(tracer), words); \
	} while (0)

static inline int create_tracer(void **state)
{
	tracer = weir_tracer_create();
	return !tracer;
}

static inline int destroy_tracer(void **state)
{
	weir_tracer_destroy(tracer);
	tracer = NULL;
	return 0;
}

static inline void renew_tracer(void)
{
	destroy_tracer(NULL);
	create_tracer(NULL);
}

#define cmocka_unit_test_with_tracer(test) \
	cmocka_unit_test_setup_teardown(test, create_tracer, destroy_tracer)

static inline void need_root(void)
{
	if (geteuid())
		skip();
}

static inline int64_t integer(const char *key)
{
	int64_t value = 0;

	OK(weir_tracer_get_integer(tracer, key, &value));
	return value;
}

/* Valid until the next call. */
static inline const char *string(const char *key)
{
	static char text[8192];

	OK(weir_tracer_get_string(tracer, key, text, sizeof(text)));
	return text;
}

static inline const char *formatted(enum weir_form form)
{
	static char text[65536];

	OK(weir_tracer_format(tracer, form, text, sizeof(text)));
	return text;
}

static inline uint64_t counted(const char *event, const char *key)
{
	uint64_t count = 0;

	OK(weir_tracer_count(tracer, event, key, &count));
	return count;
}

/* Moves to the next record of this type, or with NULL to the end. */
static inline bool find(const char *type)
{
	while (OK(weir_tracer_next(tracer, -1))) {
		if (type && !strcmp(weir_tracer_type(tracer), type))
			return true;
	}
	return false;
}

static inline bool find_call(const char *type, const char *name)
{
	while (find(type)) {
		if (!strcmp(string("name"), name))
			return true;
	}
	return false;
}

static inline void assert_traces_a_command(void)
{
	OK(weir_tracer_spawn(tracer, COMMAND("sh", "-c", "exit 3")));
	assert_true(find("exit"));
	assert_int_equal(integer("status"), 3);
	assert_true(find("ledger"));
}

/* A child that reads from a pipe, until `release` is closed, and then runs its job. */
struct child {
	pid_t pid;
	int release;
};

static inline struct child start_child(int (*job)(void))
{
	int ends[2];
	int ready[2];
	char byte;

	assert_false(pipe(ends) || pipe(ready));
	pid_t pid = fork();

	assert_true(pid >= 0);
	if (!pid) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
		close(ends[1]);
		close(ready[1]);
		_exit(read(ends[0], &byte, 1) || !job ? 0 : job());
	}
	close(ends[0]);
	close(ready[1]);
	assert_int_equal(read(ready[0], &byte, 1), 0);
	close(ready[0]);
	return (struct child){ pid, ends[1] };
}

static inline void assert_exits_with(pid_t pid, int wanted)
{
	int status;

	assert_int_equal(waitpid(pid, &status, 0), pid);
	assert_int_equal(status, W_EXITCODE(wanted, 0));
}
