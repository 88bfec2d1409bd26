/*
 * Watches its own variable, and gets SIGTRAP only when a bad value is written.
 *
 *   cc -g watch-variable.c $(pkg-config --cflags --libs weir) -o watch-variable
 *   sudo ./watch-variable
 */
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weir.h>

static struct weir_tracer *tracer;
static int overdrawn;
static volatile int balance = 1000;
static volatile sig_atomic_t traps, bad_balance;

static long check(long result)
{
	if (result >= 0)
		return result;
	fprintf(stderr, "watch-variable: %s\n", weir_tracer_error(tracer));
	weir_tracer_destroy(tracer);
	exit(EXIT_FAILURE);
}

static void on_trap(int signal, siginfo_t *info, void *context)
{
	(void)context;
	traps = traps + 1;
	if (info->si_code == SI_KERNEL && weir_tracer_sender(tracer, 0, signal) == overdrawn)
		bad_balance = balance;
}

__attribute__((noinline)) static void withdraw(int amount)
{
	balance = balance - amount;
}

int main(void)
{
	struct sigaction action = { .sa_sigaction = on_trap, .sa_flags = SA_SIGINFO };
	char text[4096];
	uint64_t filtered;

	sigaction(SIGTRAP, &action, NULL);
	tracer = weir_tracer_create();
	overdrawn = (int)check(weir_tracer_add_event(tracer, "watch:balance if value < 0"));
	check(weir_tracer_notify(tracer, overdrawn, SIGTRAP));
	check(weir_tracer_attach(tracer, 0));

	for (int i = 0; i < 999; i++)
		withdraw(1);
	withdraw(5);
	withdraw(-100);
	printf("%d SIGTRAP, at a balance of %d\n", traps, bad_balance);

	weir_tracer_stop(tracer);
	while (check(weir_tracer_next(tracer, -1))) {
		if (strcmp(weir_tracer_type(tracer), "watch") != 0)
			continue;
		check(weir_tracer_format(tracer, WEIR_FORM_TEXT, text, sizeof(text)));
		fputs(text, stdout);
	}
	check(weir_tracer_count(tracer, "watch:balance", "filtered", &filtered));
	printf("%" PRIu64 " good writes made no signal\n", filtered);
	weir_tracer_destroy(tracer);
	return EXIT_SUCCESS;
}
