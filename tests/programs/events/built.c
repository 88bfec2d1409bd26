/* Prints each call and write that it makes, for a test that builds it in many ways. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#define KEPT __attribute__((noinline))

volatile long total;

KEPT static long scale(int unused, int factor, long amount)
{
	printf("scale %d %d %ld %ld\n", unused, factor, amount, factor * amount);
	return factor * amount;
}

KEPT __attribute__((ms_abi)) int add(int left, short right)
{
	printf("add %d %d %d\n", left, right, left + right);
	return left + right;
}

KEPT long deposit(long amount)
{
	printf("total %ld %ld\n", total, total + amount);
	total += amount;
	syscall(SYS_getpgid, -amount);
	return total;
}

int main(int argc, char **argv)
{
	for (int round = argc; round < argc + 3; round++) {
		void *volatile block = malloc(1234);

		deposit(scale(round, 3, 40 + round) + add(round, -round * 2));
		syscall(SYS_getpgid, -1);
		free(block);
	}
	return 0;
}
