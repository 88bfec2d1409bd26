#include "capture/process/borrow.h"

#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/xattr.h>

#include "capture/process/proc.h"

enum {
	/* pidfd_open() takes any thread with this flag, since Linux 6.9. */
	ANY_THREAD = O_EXCL,
	PROTOCOL_NAME_SIZE = 32,
};

/* Unix and netlink sockets send no packets that a class or a priority could apply to. */
static bool is_network_socket(pid_t tid, int fd)
{
	const char *path = WEIR_PROC_PATH(tid, "fd/%d", fd);
	char name[PROTOCOL_NAME_SIZE + 1] = {};

	return getxattr(path, "system.sockprotoname", name, PROTOCOL_NAME_SIZE) > 0 &&
	       strncmp(name, "UNIX", strlen("UNIX")) != 0 && strcmp(name, "NETLINK") != 0;
}

/* Keeps the lines such as "7:net_cls,net_prio:/path". */
static bool read_network_cgroups(pid_t tid, struct weir_buffer *kept)
{
	WEIR_AUTO_BUFFER struct weir_buffer lines = {};

	if (!weir_proc_read(tid, "cgroup", &lines))
		return false;
	for (char *rest = lines.data, *line; (line = strsep(&rest, "\n"));) {
		strsep(&line, ":");
		const char *controllers = strsep(&line, ":");

		if (line && (strstr(controllers, "net_cls") || strstr(controllers, "net_prio")))
			weir_buffer_printf(kept, "%s\n", line);
	}
	return !kept->failed;
}

/* A version 1 hierarchy has a line in every thread's file, or in none. */
static bool shares_network_cgroups(pid_t tid)
{
	WEIR_AUTO_BUFFER struct weir_buffer ours = {};
	WEIR_AUTO_BUFFER struct weir_buffer theirs = {};

	if (!read_network_cgroups(getpid(), &ours) || !ours.size)
		return !ours.failed;
	return read_network_cgroups(tid, &theirs) && theirs.size == ours.size &&
	       !memcmp(theirs.data, ours.data, ours.size);
}

/* The kernel gives a socket the net_cls class and the net_prio index of whoever receives it. */
int weir_borrow_descriptor(pid_t tid, int fd)
{
	if (is_network_socket(tid, fd) && !shares_network_cgroups(tid))
		return -1;
	WEIR_AUTO_CLOSE int pidfd = syscall(SYS_pidfd_open, tid, ANY_THREAD);

	if (pidfd < 0)
		pidfd = syscall(SYS_pidfd_open, weir_proc_number(tid, "status", "Tgid"), 0);
	return syscall(SYS_pidfd_getfd, pidfd, fd, 0);
}
