/* A child that is killed, one whose thread outlives its leader, and one whose thread execs. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
	BURN_NANOSECONDS = 50 * 1000 * 1000
};

static void *burn(void *leader)
{
	struct timespec used = { 0 };

	pthread_join((pthread_t)leader, NULL);
	while (used.tv_nsec < BURN_NANOSECONDS) {
		for (volatile int spin = 0; spin < BURN_NANOSECONDS / 100; spin++)
			;
		clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
	}
	exit(5);
}

static void *run(void *words)
{
	execvp(*(char **)words, words);
	exit(1);
}

int main(int count, char **words)
{
	pthread_t thread;

	if (!fork())
		raise(SIGKILL);
	wait(NULL);
	if (!fork()) {
		pthread_create(&thread, NULL, burn, (void *)pthread_self());
		pthread_exit(NULL);
	}
	wait(NULL);
	if (!fork()) {
		pthread_create(&thread, NULL, run, words + 1);
		pause();
	}
	wait(NULL);
	return 3;
}
