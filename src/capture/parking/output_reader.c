#include "capture/parking/output_reader.h"

#include <fcntl.h>
#include <linux/major.h>
#include <sys/socket.h>

#include "capture/process/proc.h"
#include "capture/process/socket.h"
#include "capture/process/status.h"

enum {
	PTMX_MINOR = 2,
	NAME_SIZE = 32,
	LONGEST_CHAIN = 64,
};

struct output {
	struct statx file;
	uint64_t peer; /* of a socket */
};

/* Returns whether it has another end. */
static bool describe_output(pid_t pid, int fd, struct output *output)
{
	struct weir_socket socket = {};

	output->peer = 0;
	if (fd < 0 || !weir_status_of_descriptor(pid, fd, &output->file))
		return false;
	if (S_ISSOCK(output->file.stx_mode) && weir_socket_describe(pid, fd, true, &socket) &&
	    socket.family == AF_UNIX)
		output->peer = socket.local.peer_inode;
	return output->peer || S_ISFIFO(output->file.stx_mode) ||
	       (S_ISCHR(output->file.stx_mode) &&
		output->file.stx_rdev_major == UNIX98_PTY_SLAVE_MAJOR);
}

static bool is_other_end(pid_t pid, DIR *fds, int fd, const struct output *output)
{
	char name[NAME_SIZE];
	struct statx file;
	struct stat link;

	if (!weir_status_of_descriptor(pid, fd, &file) ||
	    (file.stx_mode ^ output->file.stx_mode) & S_IFMT)
		return false;
	if (S_ISSOCK(file.stx_mode))
		return file.stx_ino == output->peer;
	if (S_ISCHR(file.stx_mode)) {
		snprintf(name, sizeof(name), "fdinfo/%d", fd);
		return file.stx_rdev_major == TTYAUX_MAJOR && file.stx_rdev_minor == PTMX_MINOR &&
		       weir_proc_number(pid, name, "tty-index") == output->file.stx_rdev_minor;
	}
	snprintf(name, sizeof(name), "%d", fd);
	/* The mode of the link says how the file was opened. */
	return file.stx_ino == output->file.stx_ino &&
	       file.stx_dev_major == output->file.stx_dev_major &&
	       file.stx_dev_minor == output->file.stx_dev_minor &&
	       !fstatat(dirfd(fds), name, &link, AT_SYMLINK_NOFOLLOW) && link.st_mode & S_IRUSR;
}

static bool has_other_end(pid_t pid, const struct output *output)
{
	WEIR_CLEANUP(closedir_at) DIR *fds = weir_proc_list(pid, "fd");

	for (int fd; (fd = weir_proc_next_id(fds)) >= 0;) {
		if (is_other_end(pid, fds, fd, output))
			return true;
	}
	return false;
}

bool weir_reads_output(pid_t pid, int output_fd)
{
	struct output output;

	return describe_output(getpid(), output_fd, &output) && has_other_end(pid, &output);
}

static bool is_listed(const struct weir_buffer *pids, pid_t wanted)
{
	weir_for_each_item(pid_t, pid, pids) {
		if (*pid == wanted)
			return true;
	}
	return false;
}

static void add_readers(pid_t writer, int fd, const struct weir_buffer *suspects,
			struct weir_buffer *readers)
{
	struct output output;

	if (!describe_output(writer, fd, &output))
		return;
	weir_for_each_item(pid_t, pid, suspects) {
		if (*pid != getpid() && !is_listed(readers, *pid) && has_other_end(*pid, &output))
			weir_buffer_append(readers, pid, sizeof(*pid));
	}
}

void weir_find_output_readers(int output_fd, const struct weir_buffer *suspects,
			      struct weir_buffer *readers)
{
	add_readers(getpid(), output_fd, suspects, readers);
	for (size_t i = 0; i < WEIR_MIN(WEIR_BUFFER_COUNT(readers, pid_t), LONGEST_CHAIN); i++)
		add_readers(WEIR_BUFFER_ITEMS(readers, pid_t)[i], STDOUT_FILENO, suspects, readers);
}
