/*
 * A small strace whose reader is slow. The command waits for it, so nothing is lost.
 *
 *   cc small-strace.c $(pkg-config --cflags --libs weir) -o small-strace
 *   ./small-strace ls /
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <weir.h>

static struct weir_tracer *tracer;

static long check(long result)
{
	if (result >= 0)
		return result;
	fprintf(stderr, "small-strace: %s\n", weir_tracer_error(tracer));
	weir_tracer_destroy(tracer);
	exit(EXIT_FAILURE);
}

static void print_record(void)
{
	size_t size = check(weir_tracer_format(tracer, WEIR_FORM_TEXT, NULL, 0)) + 1;
	char *text = malloc(size);

	if (!text)
		abort();
	check(weir_tracer_format(tracer, WEIR_FORM_TEXT, text, size));
	fputs(text, stderr);
	free(text);
}

int main(int count, char **words)
{
	int64_t status = EXIT_FAILURE;
	uint64_t delivered, lost;

	tracer = weir_tracer_create();
	check(weir_tracer_set(tracer, "buffer", "64K"));
	check(weir_tracer_set(tracer, "follow", "no"));
	check(weir_tracer_spawn(tracer, words + (count > 0)));

	while (check(weir_tracer_next(tracer, -1))) {
		print_record();
		/* A command that was killed has a "signal" in place of the "status". */
		if (strcmp(weir_tracer_type(tracer), "exit") == 0)
			weir_tracer_get_integer(tracer, "status", &status);
		usleep(100);
	}

	check(weir_tracer_count(tracer, "syscall", "delivered", &delivered));
	check(weir_tracer_count(tracer, "syscall", "lost", &lost));
	fprintf(stderr, "%" PRIu64 " calls, %" PRIu64 " lost\n", delivered, lost);
	weir_tracer_destroy(tracer);
	return (int)status;
}
