/*
 * Profiles only its own critical section. The gate nests, and moving it takes no syscall.
 *
 *   cc -g profile-section.c $(pkg-config --cflags --libs weir) -o profile-section
 *   sudo ./profile-section
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weir.h>

static struct weir_tracer *tracer;
static int gate;

static long check(long result)
{
	if (result >= 0)
		return result;
	fprintf(stderr, "profile-section: %s\n", weir_tracer_error(tracer));
	weir_tracer_destroy(tracer);
	exit(EXIT_FAILURE);
}

/* Each takes longer than the time between two samples, so none can fall between them all. */
#define WORK(name)                                                   \
	__attribute__((noinline)) static void name(void)             \
	{                                                            \
		static volatile unsigned int steps;                  \
		for (steps = 0; steps < 10000000; steps = steps + 1) \
			;                                            \
	}
WORK(prepare)
WORK(write_journal)
WORK(update_index)

/* Also called on its own, so it raises the gate itself. */
static void log_change(void)
{
	check(weir_tracer_raise(tracer, gate));
	write_journal();
	check(weir_tracer_lower(tracer, gate));
}

static void commit(void)
{
	check(weir_tracer_raise(tracer, gate));
	log_change();
	update_index(); /* the gate is still open */
	check(weir_tracer_lower(tracer, gate));
}

int main(void)
{
	const char *const functions[] = { "prepare", "write_journal", "update_index" };
	int samples[] = { 0, 0, 0 };
	char function[256];
	uint64_t gated;

	tracer = weir_tracer_create();
	check(weir_tracer_add_event(tracer, "cpu-clock"));
	gate = (int)check(weir_tracer_add_manual_gate(tracer, 0));
	check(weir_tracer_attach(tracer, 0));

	for (int round = 0; round < 10; round++) {
		prepare();
		commit();
	}

	weir_tracer_stop(tracer);
	while (check(weir_tracer_next(tracer, -1))) {
		if (weir_tracer_get_string(tracer, "stack.0.function", function, sizeof(function)) <
		    0)
			continue;
		for (int i = 0; i < 3; i++)
			samples[i] += strcmp(function, functions[i]) == 0;
	}
	for (int i = 0; i < 3; i++)
		printf("%6d samples in %s\n", samples[i], functions[i]);
	check(weir_tracer_count(tracer, "cpu-clock", "gated", &gated));
	printf("%6" PRIu64 " samples left out by the gate\n", gated);
	weir_tracer_destroy(tracer);
	return EXIT_SUCCESS;
}
