/* Calls a function N times, and prints how many nanoseconds that took. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

__attribute__((noinline, noclone)) long called(long number)
{
	__asm__ volatile("");
	return number + 1;
}

int main(int count, char **words)
{
	long calls = count > 1 ? atol(words[1]) : 0;
	struct timespec start;
	struct timespec end;

	clock_gettime(CLOCK_MONOTONIC, &start);
	for (long number = 0; number < calls; number++)
		called(number);
	clock_gettime(CLOCK_MONOTONIC, &end);
	printf("%ld\n", (end.tv_sec - start.tv_sec) * 1000000000 + end.tv_nsec - start.tv_nsec);
	return 0;
}
