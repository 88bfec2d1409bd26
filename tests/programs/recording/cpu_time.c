/*
 * cpu_time MICROSECONDS [COMMAND]: each of eight children works so long, and then a second thread
 * of it runs the command. Prints their pids, and the nanoseconds that the kernel has billed them.
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
	CHILDREN = 8,
	LONGEST_STEP = 100 * 1000, /* in a longer one the thread has not had the CPU */
};

static long now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000000 + time.tv_nsec;
}

/* Reading a CPU clock would make the kernel bring its count up to date. */
static void work(long left)
{
	for (long last = now(), next; left > 0; last = next) {
		next = now();
		left -= next - last < LONGEST_STEP ? next - last : 0;
	}
}

static void *run(void *words)
{
	execvp(*(char **)words, words);
	_exit(1);
}

static long nanoseconds(struct timeval time)
{
	return time.tv_sec * 1000000000 + time.tv_usec * 1000;
}

int main(int argc, char **argv)
{
	for (int count = 0; count < CHILDREN; count++) {
		pid_t child = fork();
		struct rusage usage;
		pthread_t thread;

		if (!child) {
			work(atol(argv[1]) * 1000);
			if (argc > 2 && !pthread_create(&thread, NULL, run, argv + 2))
				pthread_join(thread, NULL);
			_exit(0);
		}
		if (wait4(child, NULL, 0, &usage) != child)
			return 1;
		printf("%d %ld\n", child,
		       nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime));
	}
	return 0;
}
