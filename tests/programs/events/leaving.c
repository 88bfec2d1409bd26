/* Leaves two functions by the way that its argument names, without a return. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "mark.h"

static const char *way;

FUNCTION void inner(void)
{
	if (!strcmp(way, "exec"))
		execl("/bin/true", "true", NULL);
	if (!strcmp(way, "exit"))
		exit(0);
	pthread_exit(NULL);
}

FUNCTION void *outer(void *unused)
{
	inner();
	return unused;
}

int main(int count, char **arguments)
{
	pthread_t thread;

	way = arguments[count - 1];
	if (strcmp(way, "pthread_exit") != 0)
		outer(NULL);
	return pthread_create(&thread, NULL, outer, NULL) || pthread_join(thread, NULL);
}
