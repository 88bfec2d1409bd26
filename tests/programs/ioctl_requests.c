/* Makes each request that is given, on no descriptor. */
#include <stdlib.h>
#include <sys/ioctl.h>

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++)
		ioctl(-1, strtoul(argv[i], NULL, 0), NULL);
	return 0;
}
