/*
 * A debugger's fast conditional breakpoint. This program ptraces its child. weir uses no ptrace: it
 * tests a register in the kernel, so the debugger wakes only for a true hit.
 *
 *   cc conditional-breakpoint.c $(pkg-config --cflags --libs weir) -o conditional-breakpoint
 *   sudo ./conditional-breakpoint
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weir.h>

static struct weir_tracer *tracer;

static long check(long result)
{
	if (result >= 0)
		return result;
	fprintf(stderr, "conditional-breakpoint: %s\n", weir_tracer_error(tracer));
	weir_tracer_destroy(tracer);
	exit(EXIT_FAILURE);
}

static void visit(long item, long pass)
{
	static volatile long sum;

	sum = sum + item + pass;
}

static void run_debuggee(void)
{
	/* The pointer keeps the compiler from inlining the function. */
	void (*volatile call)(long, long) = visit;

	if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) < 0)
		_exit(EXIT_FAILURE);
	raise(SIGSTOP);
	for (long pass = 1; pass <= 3; pass++) {
		for (long item = 0; item < 5000; item++)
			call(item, pass);
	}
	_exit(EXIT_SUCCESS);
}

int main(void)
{
	struct user_regs_struct registers;
	int status, stops = 0;
	pid_t child = fork();

	if (child == 0)
		run_debuggee();
	if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFSTOPPED(status))
		return EXIT_FAILURE;
	ptrace(PTRACE_SETOPTIONS, child, NULL, PTRACE_O_EXITKILL);

	tracer = weir_tracer_create();
	check(weir_tracer_set(tracer, "overflow", "drop"));
	int breakpoint = (int)check(weir_tracer_add_event(tracer, "break:visit if $rdi == 4242"));
	check(weir_tracer_notify(tracer, breakpoint, SIGTRAP));
	check(weir_tracer_arm(tracer, breakpoint, 1));
	check(weir_tracer_attach(tracer, child));

	ptrace(PTRACE_CONT, child, NULL, NULL);
	while (waitpid(child, &status, 0) == child && WIFSTOPPED(status)) {
		long pass_on = WSTOPSIG(status);

		stops++;
		if (weir_tracer_sender(tracer, child, WSTOPSIG(status)) == breakpoint) {
			ptrace(PTRACE_GETREGS, child, NULL, &registers);
			printf("stopped in visit(%llu, %llu)\n", registers.rdi, registers.rsi);
			pass_on = 0;
			/* Once more, for the second pass. The third finds it switched off. */
			if (stops == 1)
				check(weir_tracer_arm(tracer, breakpoint, 1));
		}
		ptrace(PTRACE_CONT, child, NULL, pass_on);
	}
	printf("%d stops in all\n", stops);
	weir_tracer_destroy(tracer);
	return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
