#include "cli/inherited.h"

#include <fcntl.h>

#include "capture/process/proc.h"

/* All of weir's own are closed at an exec. */
void inherited_close(int output)
{
	WEIR_AUTO_CLOSE int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);

	for (int fd = STDIN_FILENO; fd < STDERR_FILENO; fd++) {
		if (fd != output)
			dup2(nothing, fd);
	}
	weir_proc_for_each_id(fd, "/proc/self/fd") {
		if (fd > STDERR_FILENO && fd != output && !fcntl(fd, F_GETFD))
			close(fd);
	}
}
