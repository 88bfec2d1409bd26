#include "capture/parking/output_reader.h"

#include <fcntl.h>
#include <linux/major.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "capture/process/proc.h"

enum {
	PTMX_MINOR = 2,
	NAME_SIZE = 32,
};

static bool is_other_end(pid_t pid, DIR *fds, int fd, const struct stat *output)
{
	char name[NAME_SIZE];
	struct stat file;
	struct stat link;

	snprintf(name, sizeof(name), "%d", fd);
	if (fstatat(dirfd(fds), name, &file, 0))
		return false;
	/* The mode of the link says how the file was opened. */
	if (S_ISFIFO(output->st_mode))
		return file.st_dev == output->st_dev && file.st_ino == output->st_ino &&
		       !fstatat(dirfd(fds), name, &link, AT_SYMLINK_NOFOLLOW) &&
		       link.st_mode & S_IRUSR;
	snprintf(name, sizeof(name), "fdinfo/%d", fd);
	return S_ISCHR(file.st_mode) && file.st_rdev == makedev(TTYAUX_MAJOR, PTMX_MINOR) &&
	       weir_proc_number(pid, name, "tty-index") == minor(output->st_rdev);
}

bool weir_reads_output(pid_t pid, int output_fd)
{
	struct stat output;

	if (fstat(output_fd, &output) ||
	    !(S_ISFIFO(output.st_mode) ||
	      (S_ISCHR(output.st_mode) && major(output.st_rdev) == UNIX98_PTY_SLAVE_MAJOR)))
		return false;
	WEIR_CLEANUP(closedir_at) DIR *fds = weir_proc_list(pid, "fd");

	for (int fd; (fd = weir_proc_next_id(fds)) >= 0;) {
		if (is_other_end(pid, fds, fd, &output))
			return true;
	}
	return false;
}
