/* Starts so many threads that sleep, says so, and sleeps too. */
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *sleep_for_ever(void *nothing)
{
	for (;;)
		pause();
}

int main(int argc, char **argv)
{
	pthread_attr_t small;
	pthread_t thread;

	pthread_attr_init(&small);
	pthread_attr_setstacksize(&small, PTHREAD_STACK_MIN);
	for (long left = strtol(argv[1], NULL, 10); left > 0; left--) {
		if (pthread_create(&thread, &small, sleep_for_ever, NULL))
			return EXIT_FAILURE;
	}
	dprintf(STDOUT_FILENO, "ready\n");
	sleep_for_ever(NULL);
}
