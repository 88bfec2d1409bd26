/* A library to be loaded with dlopen, or with PROGRAM a program of its own. */
volatile int plugin_total = 5;

int plugged(int amount)
{
	return plugin_total += amount;
}

#ifdef PROGRAM
#include <unistd.h>

void start(void)
{
	plugged(0);
	plugged(-9);
	_exit(0);
}
#endif
