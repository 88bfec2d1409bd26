/* So many threads hang in one cycle, each on the next one's mutex. Prints a line when all hold
 * theirs. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t *locks;
static pthread_barrier_t all;
static long count;

static void *take_two(void *own)
{
	long index = (pthread_mutex_t *)own - locks;

	pthread_mutex_lock(own);
	pthread_barrier_wait(&all);
	pthread_mutex_lock(&locks[(index + 1) % count]);
	return NULL;
}

int main(int argc, char **argv)
{
	pthread_t thread;

	count = strtol(argv[1], NULL, 10);
	locks = calloc(count, sizeof(*locks));
	pthread_barrier_init(&all, NULL, count + 1);
	for (long i = 0; i < count; i++) {
		if (pthread_create(&thread, NULL, take_two, &locks[i]))
			return 1;
	}
	pthread_barrier_wait(&all);
	puts("");
	fflush(stdout);
	return pause();
}
