/* Calls probe() with each three numbers of its standard input, and with their position. */
#include <stdio.h>

#include "mark.h"

FUNCTION long probe(long first, long second, long third, long position)
{
	__asm__ volatile("" : : "r"(position));
	return first ^ second ^ third;
}

int main(void)
{
	long numbers[3];

	for (long position = 0; fread(numbers, sizeof(numbers), 1, stdin); position++)
		probe(numbers[0], numbers[1], numbers[2], position);
	return 0;
}
