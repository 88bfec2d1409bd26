/*
 * phases ROUNDS MILLISECONDS: computes and takes page faults inside gated() and outside it, in
 * turn. Every other round leaves by longjmp. Prints the CPU time inside, in nanoseconds.
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

#include "mark.h"

enum {
	PAGES = 50,
	PAGE_SIZE = 4096,
	MILLISECOND = 1000000
};

static jmp_buf back;
static long time_inside;
static long duration;

static long now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
	return time.tv_sec * 1000 * MILLISECOND + time.tv_nsec;
}

static inline __attribute__((always_inline)) long work(void)
{
	long start = now();
	volatile char *pages = mmap(NULL, PAGES * PAGE_SIZE, PROT_READ | PROT_WRITE,
				    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	for (int page = 0; page < PAGES; page++)
		pages[page * PAGE_SIZE] = 1;
	munmap((void *)pages, PAGES * PAGE_SIZE);
	while (now() - start < duration) {
		for (volatile int count = 0; count < 20000; count++)
			;
	}
	return now() - start;
}

FUNCTION void inside(void)
{
	time_inside += work();
}

FUNCTION void outside(void)
{
	work();
}

FUNCTION void gated(int round)
{
	inside();
	if (round % 2)
		longjmp(back, 1);
}

int main(int count, char **words)
{
	duration = atol(words[2]) * MILLISECOND;
	outside();
	for (volatile int round = 0; round < atoi(words[1]); round++) {
		if (!setjmp(back))
			gated(round);
		outside();
	}
	printf("%ld\n", time_inside);
	return 0;
}
