/* Does one thing COUNT times, and prints the microseconds for each: signals|threads|execs COUNT. */
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void handle(int signal)
{
}

static void *end_at_once(void *nothing)
{
	return NULL;
}

static int take_signal(void)
{
	return raise(SIGUSR1);
}

static int start_thread(void)
{
	pthread_t thread;

	return pthread_create(&thread, NULL, end_at_once, NULL) || pthread_join(thread, NULL);
}

static int run_program(void)
{
	char *const words[] = { "/bin/true", NULL };
	pid_t child;

	return posix_spawn(&child, words[0], NULL, NULL, words, environ) ||
	       waitpid(child, NULL, 0) != child;
}

static double microseconds(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

int main(int count, char **words)
{
	if (count != 3)
		return EXIT_FAILURE;
	int (*once)(void) = !strcmp(words[1], "signals")   ? take_signal
			    : !strcmp(words[1], "threads") ? start_thread
							   : run_program;
	long rounds = strtol(words[2], NULL, 10);
	double start = microseconds();

	signal(SIGUSR1, handle);
	for (long round = 0; round < rounds; round++) {
		if (once())
			return EXIT_FAILURE;
	}
	printf("%f\n", (microseconds() - start) / (double)rounds);
	return EXIT_SUCCESS;
}
