/* The program behind the sample recordings: a little of each kind of event. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
	SPINS = 3000 * 1000
};

volatile int stock = 10;

__attribute__((noinline)) static int sell(int count)
{
	for (volatile int spin = 0; spin < SPINS; spin++)
		;
	return stock -= count;
}

__attribute__((noinline)) static void open_shop(void)
{
	int fd = creat("sales.new", 0600);

	dprintf(fd, "%d left\n", sell(3));
	dprintf(fd, "%d left\n", sell(-1));
	close(fd);
	nanosleep(&(struct timespec){ .tv_nsec = 50 * 1000 * 1000 }, NULL);
	rename("sales.new", "sales");
	if (access("prices", R_OK) != 0 && !fork())
		_exit(2);
	wait(NULL);
}

int main(void)
{
	open_shop();
	return 0;
}
