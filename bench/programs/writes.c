/* Writes one variable as often as its argument says, and prints how many nanoseconds that took. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

volatile long counter;

int main(int count, char **words)
{
	struct timespec start;
	struct timespec end;

	clock_gettime(CLOCK_MONOTONIC, &start);
	for (long left = atol(words[1]); left > 0; left--)
		counter = left;
	clock_gettime(CLOCK_MONOTONIC, &end);
	printf("took %ld\n",
	       (end.tv_sec - start.tv_sec) * 1000000000 + end.tv_nsec - start.tv_nsec);
	return 0;
}
