/* strays FLAGS: clones a child that ends with 42, and then makes a call with a bad pointer. */
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	int ends[2];
	char nothing;

	if (argc != 2 || pipe(ends))
		return EXIT_FAILURE;
	if (!syscall(SYS_clone, atol(argv[1]), 0, 0, 0, 0)) {
		signal(SIGUSR1, SIG_IGN);
		raise(SIGUSR1);
		_exit(chdir("child") ? 42 : EXIT_FAILURE);
	}
	close(ends[1]);
	return read(ends[0], &nothing, 1) || !syscall(SYS_chdir, 4096);
}
