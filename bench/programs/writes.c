/* Writes one variable as often as its argument says. */
#include <stdlib.h>

volatile long counter;

int main(int count, char **words)
{
	for (long left = atol(words[1]); left > 0; left--)
		counter = left;
	return 0;
}
