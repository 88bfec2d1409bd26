/* descent DEPTH: that many calls of one function, all in progress at once. */
#include <stdlib.h>

#include "mark.h"

static volatile long returns;

FUNCTION void descend(long depth)
{
	if (depth > 1)
		descend(depth - 1);
	returns++;
}

int main(int count, char **words)
{
	descend(atol(words[1]));
	return 0;
}
