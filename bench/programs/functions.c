/* Calls one small function many times, and prints the nanoseconds that each call took. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define KEPT __attribute__((noipa))

KEPT long nothing(long number)
{
	return number;
}

/* It starts with a push, which the kernel emulates. */
KEPT long pushes(long number)
{
	return nothing(number) + number;
}

/* It starts by making room on the stack, for which the kernel must step. */
KEPT long subtracts(long number)
{
	return nothing(number) + 1;
}

KEPT long leaf(long number)
{
	if (number < 0)
		return -number * number;
	return number * 3;
}

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1e9 + time.tv_nsec;
}

int main(int count, char **words)
{
	long (*function)(long) = !strcmp(words[1], "pushes") ? pushes
				 : !strcmp(words[1], "leaf") ? leaf
							     : subtracts;
	long calls = atol(words[2]);
	double start = now();

	for (long number = 0; number < calls; number++)
		function(number);
	printf("each: %f\n", (now() - start) / calls);
	return 0;
}
