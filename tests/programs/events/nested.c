/* Calls that nest, a tail call, and code that looks at return addresses. */
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define KEPT __attribute__((noipa))

int main(void);

KEPT long leaf(long number, const long *factor)
{
	if (number < 0)
		return -number;
	return number * *factor;
}

KEPT long inner(long number)
{
	static const long factor = 3;

	return leaf(number, &factor) + number;
}

KEPT long outer(long number)
{
	return inner(inner(number));
}

static int is_in_main(const void *address)
{
	return (unsigned long)address - (unsigned long)main < 100;
}

KEPT void *caller(long number)
{
	if (number < 0)
		return NULL;
	return __builtin_return_address(0);
}

#ifdef CRASH
static void walk(int signal)
{
	void *frames[8];

	for (int count = backtrace(frames, 8); count--;) {
		if (is_in_main(frames[count])) {
			dprintf(1, "walked to main\n");
			break;
		}
	}
	_exit(0);
}
#endif

int main(void)
{
	outer(1);
	dprintf(1, "%d\n", is_in_main(caller(1)));
#ifdef CRASH
	signal(SIGSEGV, walk);
	leaf(1, NULL);
#endif
	return 0;
}
