/* Spends its time in a deep and changing stack, built without frame pointers. */
#include <stdlib.h>

__attribute__((noinline)) static long fibonacci(long number)
{
	volatile long kept = number;

	return number < 2 ? number : fibonacci(number - 1) + fibonacci(kept - 2);
}

int main(int count, char **words)
{
	return fibonacci(atol(words[1])) < 0;
}
