/* Calls functions whose arguments and results are of many types. */
#include <limits.h>
#include <setjmp.h>
#include <stddef.h>

#define FRAME __attribute__((noinline))

static jmp_buf way_out;

FRAME short mix(signed char small, double skipped, unsigned long large, void *place)
{
	return small;
}

FRAME void leave(int code)
{
	longjmp(way_out, code);
}

FRAME void outer(void)
{
	mix(-3, 0.5, ULONG_MAX, NULL);
	if (!setjmp(way_out))
		leave(7);
	mix(1, 0, 2, (void *)0x1000);
}

int main(void)
{
	outer();
	return 0;
}
